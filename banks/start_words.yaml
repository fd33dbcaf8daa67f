# Lists of English words that `start` uses.

# What a product or its users do, besides the verbs of the request reader.
verbs: >-
  analyse analyze annotate approve archive assign attach book borrow browse buy cancel capture chat choose collect
  comment complete conduct connect customise customize discover draft drag draw earn email evaluate follow interview
  invite join learn leave lend manage measure monitor order organise organize pause pay pick plan play post prepare
  preview produce rate receive recruit remind renew rent reorder reply report request reserve reset scan sell share
  sign submit subscribe suggest summarise summarize survey swap tag transcribe undo view visualise visualize vote
  watch work

# Words that do not tell one part of a project from another.
general_words: >-
  ability app application based capability content core current data detail feature functionality general information
  interface item level list management option page people product project requirement screen service set support
  system thing time tool type use users way work across against between multiple over through under using via within
  without

# After one of these, a word such as "search" is part of a name and not a verb.
noun_endings: >-
  bar builder button command editor engine flag flow form history list log management menu mode page panel screen
  system tab tracker view

# An idea that has only these words is too broad.
empty_words: >-
  anyone anything app application awesome based best better big build building business change changes changing cool
  create digital disrupt disrupts does doing easier easy ever everybody everyone everything future good great happier
  happy help helps idea improve improves innovative kind lets life like lives makes making manage modern need needs
  new next one online people platform powered powerful problems product revolutionise revolutionize revolutionizes
  service site smart software solution solves something sort startup stuff super system thing tool ultimate useful
  users uses using want way website world

# Words that are left out when a phase's item is compared with a feature.
filler: basic build core create enable feature functionality implement initial simple support system

# What may stand around the names of a stack, a host, a date or an exclusion, in a sentence that says nothing else.
setting_words: >-
  backend built call called database deploy deployed frontend hosted include later named scope ship stack support
  using via won written
