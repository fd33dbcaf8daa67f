# Lists of English words that `start` uses.

# What a product or its users do, besides the verbs of the request reader.
verbs: >-
  analyse analyze annotate approve archive assign attach book borrow browse buy cancel capture chat choose collect
  comment complete conduct connect customise customize discover draft drag draw earn email evaluate follow interview
  invite join learn leave lend manage measure monitor order organise organize pause pay pick plan play post prepare
  preview produce rate receive recruit remind renew rent reorder reply report request reserve reset scan sell share
  sign submit subscribe suggest summarise summarize survey swap tag transcribe undo view visualise visualize vote
  watch work

# Verbs that can open a requirement, but that in a pitch are too often something else.
more_verbs: >-
  access aggregate alert carry classify compress crawl deliver develop favorite favourite feel fetch flag have
  highlight identify ingest like maintain offer preprocess present process protect recommend resize scale scrape serve
  spawn stream transform

# Words that stand before a noun and do not name it.
determiners: >-
  a all an any basic both different each every existing five four her his in individual its multiple my new one other
  our out own several simple six some specific ten the their these this those three two up various your

# Words that end a noun phrase.
connectives: >-
  able about across after again against also and anything are as at be because before between but by can cannot could
  do does down during e e.g either etc everything for from has have how i i.e if including into is it like may me more
  must no not of off offline on once online only or over per shall should so something such than that them then they
  through to under until upon us using via was we what when where whether which while who will with within without
  would you

# Nouns that do not tell one part of a project from another.
general_nouns: >-
  ability app application based capability content core current data detail feature functionality general information
  interface item level list management option page people product project requirement screen service set support
  system thing time tool type use users way work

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

# Names that keep their capital inside a sentence, besides those of banks/technologies.yaml.
names: >-
  Android Apple Bluetooth Chrome Discord English Excel Facebook Figma Git Gmail Google Instagram Jira Linux Markdown
  Notion Outlook Reddit Shopify Slack Spotify Stripe Telegram Twitter Windows
