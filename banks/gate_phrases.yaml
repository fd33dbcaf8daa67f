# The English phrases that the gate looks for, as regular expressions. Its single words are in gate_words.yaml.
# Every rule has an example that it must match and one that it must not, and a test checks them.

# Each list is found as whole words, whatever their case.
phrases:
  first_person:
    any_of: ['i|i''m|i''ve|i''d|my|me']
    examples: {matches: 'i lent a book', ignores: 'it lent a book'}
  whole_product:
    any_of:
      - 'make (?:everything|(?:(?:the|our|this|my) )?(?:(?:whole|entire|overall) )?(?:app|application|code ?base|code|project|product|system|site|website|platform|software|repo(?:sitory)?|thing)(?= and | from scratch| in | to be | so |\W*$|[,.;]| better| more| faster| nicer| great| perfect)) (?:(?:much|a lot|way|look|feel|work) )?(?:better|nicer|great|awesome|perfect|good|more \w+|faster|modern)'
      - '(?:fix|resolve|squash) (?:everything|whatever|(?:all|every|any)(?: (?:of|the|our|possible|known|remaining|open|existing|other|kinds?|types?)){0,3} (?:bug|issue|problem)s?)'
      - '(?:improve|rewrite|redesign|refactor|rebuild|overhaul|moderni[sz]e|clean up|optimi[sz]e|polish) (?:everything|(?:(?:the|our|this|my) )?(?:(?:whole|entire|overall) )?(?:app|application|code ?base|code|project|product|system|site|website|platform|software|repo(?:sitory)?|thing)(?= and | from scratch| in | to be | so |\W*$|[,.;]| better| more| faster| nicer| great| perfect))'
      - '(?:general|various|overall) improvements'
    examples: {matches: 'rewrite the app', ignores: 'rewrite the app menu'}
  everything:
    any_of:
      - 'make (?:it|this|things|stuff) (?:(?:much|a lot|way|look|feel|work) )?(?:better|nicer|great|awesome|perfect|good|more \w+|faster|modern)'
      - 'improve (?:it|things|stuff)(?=\W*$| and )'
      - '(?:supports?|handles?|covers?|works? (?:with|for|in|on)) (?:everything|anything|(?:all|every|any)(?: (?:of|the|our|possible|known|remaining|open|existing|other|kinds?|types?)){0,3} (?:(?:edge|corner|use|file)[- ])?(?:case|scenario|situation|format|platform|language|browser|device|database|input|error)s?)'
    examples: {matches: 'handle all edge cases', ignores: 'handle all loans'}
  order_verbs:
    any_of: ['wait|keep|try|retry|skip|stop|fall back|leave|ignore|return|raise|exit|ask|warn']
    examples: {matches: 'wait a second', ignores: 'it is slow'}
  doubt:
    any_of:
      - '(?:is|was) (?:this|that|it|the)(?: [\w>=.`]+){0,4}? (?:intended|intentional|expected|deliberate|by design|on purpose|a bug|correct|normal|desired)(?=[^.]{0,120}\?)'
      - '(?:not (?:\w+ )?(?:sure|certain|clear)|unsure|unclear|(?:don''t|do not) know|wonder(?:ing)?)[^.]{0,40}? (?:a bug|intended|intentional|expected|deliberate|by design|wanted|desired|a feature)'
      - 'is there (?:a|any|some) (?:\w+ )?reason|any reason (?:to|why|for)|there(?: is|''s) a (?:good )?reason'
      - 'am i (?:missing|doing) something|i(?:''m| am| may be| might be) (?:missing|doing) something'
      - '(?:is it|would it be) worth|(?:does|would) (?:it|this|that) make sense'
      - '(?:not (?:\w+ )?(?:sure|certain|clear)|unsure|unclear|(?:don''t|do not) know|wonder(?:ing)?) (?:if|whether) [^.]{1,60}? (?:should|is (?:reasonable|right|correct|worth))'
      - 'have i misunderstood|(?:possible|potential) bug|(?:may|might) be (?:incorrect|wrong|a bug)'
      - 'still investigating'
      - '(?:not (?:\w+ )?(?:sure|certain|clear)|unsure|unclear|(?:don''t|do not) know|wonder(?:ing)?) (?:about this|what to do|what (?:\w+ ){1,4}should|what should|what the (?:best|right|correct))'
    examples: {matches: 'is that intentional?', ignores: 'that is intentional'}
  tentative:
    any_of: ['(?:maybe|perhaps|i guess|probably)\b.{0,60}\b(?:should|could|would)|^(?:it|we) might']
    examples: {matches: 'maybe it should warn', ignores: 'it should warn'}
  weighing:
    any_of:
      - '(?:not (?:\w+ )?(?:sure|certain|clear)|unsure|unclear|(?:don''t|do not) know|wonder(?:ing)?)|maybe|perhaps'
      - '(?:we|one|it|this) (?:could|might)|should (?:we|it|this)|i (?:think|guess|suggest)'
    examples: {matches: 'we could warn', ignores: 'we warn'}
  should:
    any_of: ['should|ought|would be (?:\w+ )?(?:nice|good|better|great)']
    examples: {matches: 'it would be nice', ignores: 'it is nice'}
  condition:
    any_of: ['if|when|whenever|unless|depending|otherwise']
    examples: {matches: 'raise if there is none', ignores: 'raise an error'}
  user_chooses:
    any_of:
      - '(?:accepts?|takes?|supports?|allows?|choose|pick|select|using|with|by|via|in|as|from|for|pass|specify) either'
    examples: {matches: 'accept either a name or an id', ignores: 'either warn or fail'}
  decided:
    any_of:
      - '(?:i|we)(?:''d| would)? prefer|(?:we|i)(?:''ve| have)? (?:decided|chose|agreed)|let''s go with'
      - '(?:either|both) (?:is|are|would be) (?:fine|ok|acceptable)'
    examples: {matches: 'we decided to warn', ignores: 'we could warn'}
  ability:
    any_of: ['able to|can']
    examples: {matches: 'readers can export', ignores: 'readers export'}
  self_evident:
    any_of: ['remove|delete|drop|rename|revert|bump|pin|deprecate|disable|hide|upgrade']
    examples: {matches: 'remove the importer', ignores: 'improve the importer'}
  symptom:
    any_of:
      - 'crash(?:es|ed|ing)?|hangs?|freezes?|raise[sd]?|throws?|thrown|panics?|segfaults?|\w{2,40}error'
      - '\w{0,40}exception|traceback|[45]\d\d|twice|duplicat\w+|leaks?|loses|lost|drops|ignores|times out|timeout'
      - 'does nothing|nothing happens|blank|miss(?:es|ing)|dead|broken links?|off[- ]by[- ]one|overlaps?|cut off|race'
      - 'deadlock|truncat\w+|(?:lint|mypy|type|compiler|deprecation) (?:errors?|warnings?)|(?:failing|flaky) test\w*'
      - '(?:\w{2,6}n''t|not|never|cannot|no longer|fails to|unable to) (?!work|function|behav|handl|support|seem|look|be |really|good|great|right|sure|know|think|very|quite|the |an? )\w+'
    examples: {matches: 'it doesn''t find accents', ignores: 'it doesn''t work'}
  crash:
    any_of:
      - 'crash(?:es|ed|ing)?|hangs?|freezes?|raise[sd]?|throws?|thrown|panics?|segfaults?|\w{2,40}error'
      - '\w{0,40}exception'
    examples: {matches: 'it raises keyerror', ignores: 'it is slow'}
  typo:
    any_of: ['typos?|misspel\w+|spelling']
    examples: {matches: 'fix the typo', ignores: 'fix the type'}
  occasion:
    any_of: ['when(?:ever)?|if|after|unless|(?:work|fails?) (?:with|for|on)']
    examples: {matches: 'it fails with accents', ignores: 'it fails'}
  taste:
    any_of: ['slow|confusing|ugly|bad|poor|weird|odd|strange']
    examples: {matches: 'it is confusing', ignores: 'it is empty'}
  instead:
    any_of:
      - 'instead|rather than|expected|correct (?:value|result|answer)|ought|used to|good:|but not'
      - '\d[^.]{0,80} but [^.]{0,80}\d+'
    examples: {matches: '7 instead of 6', ignores: 'it gives 7'}
  promise:
    any_of: ['should|must|shall|needs? to|ha(?:s|ve) to|make sure|ensure']
    examples: {matches: 'it has to work', ignores: 'it has work'}
  forecast:
    any_of: ['should(?:n''t| not)? be (?:\w+ )?(?:easy|simple|hard|trivial|straightforward)(?! to use| and)']
    examples: {matches: 'this should be easy', ignores: 'it should be easy to use'}
  foreign:
    any_of: ['al|del|della|di|en|la|de|du|est|pas|une|dans|beim?|nicht|ist|im|von|ao|uma|niet|bij|nie|przy|inte']
    examples: {matches: 'error al exportar', ignores: 'export error'}
  english:
    any_of: ['the|and|to|of|is|it|that|should|when|not|with|for|this|be']
    examples: {matches: 'export the shelf', ignores: 'exportar libros'}
  vague:
    any_of:
      - 'correctly|properly|as (?:expected|intended|designed|it should)|appropriately(?!-)|gracefully|smoothly'
      - 'seamlessly?|(?<!how it )(?<!the )works'
      - '(?:(?<=should )|(?<=must )|(?<=shall )|(?<=to )|(?<=still )|(?<=all )|(?<=just ))work'
      - '(?:(?<=is )|(?<=are )|(?<=be ))(?:working|fine|correct|good|great|nice|better|improved|clean|simple|easy|secure|stable|functional|polished|modern|smooth)(?=\W*$|,| and | enough)'
      - '(?<!the )(?<!my )(?<!their )work(?= well| fine|\W*$)'
      - '(?<!\d )(?<!click )(?<!clicks )(?<!press )(?<!presses )ok(?:ay)?(?! button| status| response)'
      - '(?:looks?|feels?) (?:good|nice|right|better|great|fine|professional|modern|clean)'
      - 'no (?:more )?(?:bugs|issues|problems)|bug-free|(?<!fail )(?<!fails )(?<!-)fast(?:er)?(?!-)'
      - 'quick(?:ly|er)?(?= and |\W*$)|quickly|snappy|performant|efficient(?:ly)?|responsive|scalable|robust'
      - 'reliabl[ey]|user[- ]friendly|intuitive(?:ly)?|easy to (?:use|understand)'
      - '(?:good|acceptable|reasonable|better) (?:performance|time|speed|ux|experience)|high[- ]quality'
      - '(?:is|are) (?:happy|satisfied)'
    examples: {matches: 'export works properly', ignores: 'returns 200 ok'}
  tested:
    any_of: ['(?:tests?|suite|ci|`x`) (?:\w+ ){0,2}(?:pass(?:es)?|succeeds?|green)|exits? (?:with )?(?:code )?\d']
    examples: {matches: 'the tests pass', ignores: 'the tests are nice'}
  supporting_work:
    any_of: ['tests?|docs|docstrings?|type hints|document\w*|changelog|release|refactor\w*|clean ?up|set ?up|migrat\w+']
    examples: {matches: 'Update the docs', ignores: 'Add an export'}
  introduces:
    any_of:
      - 'add\w*|creat\w+|new|introduc\w+|implement\w*|defin\w+|writ\w+|extract\w*|scaffold|generat\w+|build|called'
      - 'named|propos\w+|(?:renam|mov|split|replac)\w+ \S+ (?:\S+ )?(?:to|into|with)'
    examples: {matches: 'Create a helper', ignores: 'Fix the helper'}
  trigger:
    any_of: ['when|whenever|if|after|once|upon|every|each|daily|weekly|as soon as|on']
    examples: {matches: 'when a loan is late', ignores: 'a loan is late'}
  nobody_in_particular:
    any_of: ['an?|each|every|it|this|that|they|who|not|no|never|if|when']
    examples: {matches: 'each team', ignores: 'the catalogue'}
  aside_heading:
    any_of:
      - 'alternatives?|options? (?:\w\b|considered)|rejected|background|current|today|before|existing|history'
      - 'examples?|risks?|trade-?offs?|removed|motivation|context|why|problem|actual|versions?|environment|research'
    examples: {matches: 'Alternatives considered', ignores: 'Requirements'}
  grievance:
    any_of: ['but|however|actually|still|yet|now|any ?more|since|(?:al)?though|why|i|my|we|work(?:ing)?']
    examples: {matches: 'but it still fails', ignores: 'guests cannot renew'}
  bug_report:
    any_of: ['bug|fix|defect|regression|should|expect\w*|supposed']
    examples: {matches: 'it is supposed to renew', ignores: 'guests cannot renew'}
  in_passing:
    any_of:
      - 'like|such as|e\.g|for example|similar to|compared?|than|if|whether|when|while|could|might|previously'
      - 'currently|today|originally|considered|evaluated|was|were|later|future|unless'
    examples: {matches: 'a store such as', ignores: 'we store it in'}
  for_others:
    any_of:
      - 'support\w*|compatib\w+|detect\w*|recogni[sz]\w+|document\w*|docs?|mention\w*|examples?|guide|readme'
      - 'import(?:er|ing)?|adapter|plugin|integrat\w+|instrument\w*|benchmark\w*|users? (?:who|of|with)|projects'
      - 'works?|bump|upgrade|update|fix\w*|publish\w*|provider|connector|also'
    examples: {matches: 'Add support for', ignores: 'Store it in'}
  migration:
    any_of: ['migrat\w+|switch\w*|replac\w+|mov(?:e|ing)|port(?:ing)?|convert\w*|rewrit\w+']
    examples: {matches: 'Migrate to uv', ignores: 'Install it with uv'}
  only_a_part:
    any_of: ['unless|except|without|if|when|existing|applied|merged|released|only|just|version|sections?|blocks?']
    examples: {matches: 'Never edit existing files', ignores: 'Never edit these files'}
  exception:
    any_of: ['unless|except|without|if|when|until|where|while|before|after|just|only|merely']
    examples: {matches: 'unless it is asked for', ignores: 'in any module'}
  stated_as_fact:
    any_of:
      - 'exists?|existing|still|already|keeps?|stays?|remains?|returns?|lives?|defined|defines|reused?|unchanged'
      - 'handles?|holds?|provides?|exposes?|takes|accepts|the only'
    examples: {matches: 'The store already exists', ignores: 'A store is wanted'}
  turning_down:
    any_of:
      - 'avoid\w+|in place of|away from|stop|prevent\w*|forbid\w*|disallow\w*|reject\w*|ruled? out|remov\w+|drop\w*'
      - 'deprecat\w+|ban(?:ned)?|unlike|(?:decided|chose) against'
    examples: {matches: 'We ruled out', ignores: 'We chose'}
  not_yet_so:
    any_of:
      - 'new|add\w*|creat\w+|introduc\w+|will|would|if|unless|e\.g|such as|to be|goes|go|later|written|writes?'
      - 'generat\w+|remov\w+|delet\w+|renamed|missing|absent|instead|named|called'
    examples: {matches: 'It will be added', ignores: 'It lives in the store'}
  adds_nothing:
    any_of: ['remove|delete|drop|rename|document|describe|fix']
    examples: {matches: 'remove the upload', ignores: 'add an upload'}
  conduct:
    any_of:
      - 'commit|push|amend|merge|rebase|run|ask|assume|guess|claim|forget|hesitate|worry|need|open|submit|be|have|try'
      - 'say|mention|edit|modify|touch|change|hand-edit|skip|bump|update|fix|remove|delete|longer|more|matter'
    examples: {matches: 'push to main', ignores: 'log passwords'}
  someone_elses:
    any_of:
      - 'my|your|their|user[''’]s|upstream|third-party|standard library|stdlib|downstream'
      - 'the \S+ (?:library|dependency|crate|gem)|if (?:it exists|present|any)'
    examples: {matches: 'Fix my script', ignores: 'Fix the script'}
  unfinished:
    any_of:
      - '(?:is|are)(?: \w+){0,2} (?:stub(?:s|bed)?|placeholders?|no-ops?|unimplemented)|not(?: yet)? implemented'
    examples: {matches: 'It is only a stub', ignores: 'It is implemented'}

# These are used as they are written, with bars between their lines.
patterns:
  routine_criterion:
    any_of:
      - '\b(?:tests?|suite|builds?|lint\w*|vet|checks?|ci|gates?|compiles?|typecheck\w*|mypy|pytest|ruff|clippy|tsc)\b.{0,80}\b(?:pass\w*|green|clean\w*|succeeds?|exits? (?:with )?(?:0|zero))\b'
      - '\bno (?:new )?(?:regressions?|warnings?|lint)|\b(?:changelog|docs|documentation|reviewed|merged|coverage)\b'
      - '\bslices?[- ]\d'
    examples: {matches: 'the tests pass', ignores: 'the list is sorted'}
  state_change:
    any_of: ['\b(?:mov(?:es?|ed)|becomes?|go(?:es)?|transitions?|changes?|starts?|marked|set to)\b|->|→']
    examples: {matches: 'a loan becomes late', ignores: 'a loan is late'}
  way_out:
    any_of:
      - '\bun(?:lock|suspend|fr[eo]|ban|pause)'
      - '\b(?:until|resum|releas|restor|reactivat|reinstat|lift|reset|expire|permanent|while|during|temporar)'
      - '\bfor (?:\d|an? |one|two|five|ten|half|\w+(?:ty|teen) )'
    examples: {matches: 'staff can unlock it', ignores: 'staff can lock it'}
  notification:
    any_of:
      - '(?:an?|the) (?:\w+ ){0,2}(?:e-?mail|notification|alert|reminder|warning) (?:is|(?:must|should|shall|will) be) (?:sent|raised|triggered)(?: to (?:the )?\w+)?\.?'
      - '(?:the )?\w+ (?:is|are|(?:must|should|shall|will) be) (?:notified|alerted|reminded)(?: by \w+)?\.?'
    examples: {matches: 'a reminder is sent to the borrower.', ignores: 'a book is sent to the borrower.'}
  winding_down:
    any_of: ['deprecat|warn|notice|remov|replac|rewrit|migrat|redirect|\buntil\b|\b(?:404|410)\b|\berror\b']
    examples: {matches: 'add a deprecation warning', ignores: 'add a flag'}
  not_asked_now:
    any_of:
      - '\b(?:was|were|had|did|previously|originally|formerly|so far|(?:current|old|existing) behaviou?r|might|maybe|perhaps|alternatively|for example|for instance|in (?:the )?future|eventually|i (?:get|got|see|tried|ran))\b'
      - '^the \w+ (?:required|needed|allowed|returned|kept|stored|used) (?!by|to|for|in)'
      - '^(?:before|after|old|now|option \w+|alternative \w+|pros?|cons?|or)\b ?[:,]|^or |\bfrom \S+(?: \w+)? to \d'
    examples: {matches: 'loans previously lasted a week', ignores: 'loans last a week'}
  test_step:
    any_of: ['^(?:(?:add|write) )?tests? (?:with|for|that|the|\w+ (?:with|when))\b|: [^:]{1,80} [-—] [^:]{1,40}: ']
    examples: {matches: 'add tests for loans', ignores: 'add fines for loans'}
  open_list:
    any_of: ['\b(?:etc\b|and so (?:on|forth)\b|and (?:more|the like|others)\W*$|among others\b)']
    examples: {matches: 'csv, json, etc.', ignores: 'csv and json'}
  result:
    any_of:
      - '\b(?:return|print|export|raise|exit|show|display|output|give|produce|respond|throw|list|write|log|send|reject|accept)s?\b'
    examples: {matches: 'it returns the book', ignores: 'it is about books'}
  shown_elsewhere:
    any_of:
      - '\b(?:like|match(?:es)?|per|follow|according to|implement|(?:as )?(?:shown |described |specified )?(?:in|at)) (?:(?:the|this|my|our|attached|linked|new) ){0,3}(?:(?:screenshot|mock-?up|wireframe|figma|attachment)s?\b|https?://\S+)'
    examples: {matches: 'like the attached mockup', ignores: 'like the old page'}
  crash_output:
    any_of: ['Traceback|(?:Error|Exception|Warning)\b|(?i:\b(?:error|fatal|panicked|panic)\b)']
    examples: {matches: 'KeyError: days', ignores: 'days: 7'}
  measure:
    any_of:
      - '\d ?(?:%|(?:ms|s|x|[kmg]i?b|fps|rps|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|clicks?|steps?)\b)'
      - '(?:under|within|below|than|at most|at least|[<>≤≥]=?) ?(?:\d|(?:a|one|two|three|five|ten|half) )'
    examples: {matches: 'under 200 ms', ignores: 'very fast'}
  named_place:
    any_of:
      - '\b(?!(?:the|an?|this|that|every|each|any|some|all|whole) )[a-z]{2,40} (?:page|screen|command|endpoint|module|form|view|tab|menu|panel|service|table|class|function|method|script|package|component|job)s?\b'
    examples: {matches: 'the loans page', ignores: 'the whole page'}
  by_tool:
    any_of: ['(?i)\b(?:re-?generat|generat(?:e|ing|or)\b|re-?build|re-?run|codegen|re-?vendor|upstream|sync)']
    examples: {matches: 'Regenerate the schema', ignores: 'Edit the schema'}
  edit_before_path:
    any_of:
      - '(?i)\b(?:edit|change|modify|update|patch|fix|rewrite|touch|alter|tweak|extend|refactor|hand-edit)(?: (?:the|file|generated|vendored)){0,4} `?$'
      - '\b(?:add|append|insert|put|write|implement|edit|change|modify|update|patch|fix|rename|set|correct|define)\b(?:(?!\b(?:like|as|defined|found|described|shown|used|listed|declared|according)\b).)* (?:in|to|into|of|under|inside)(?: the)?(?: file| generated| vendored)? `?$'
      - '^in `?$'
    examples: {matches: 'Add an index to `', ignores: 'Print the fields defined in `'}
  prescribes:
    any_of:
      - '(?i)(?:^\W*|[;:,—] ?)(?:we |always |only |please )*(?:use|prefer|write|store|keep)\b'
      - '\b(?:must|shall|always|only|hashed with)\b|^(?:all|every) [\w ]{1,40} uses? '
    examples: {matches: 'Use httpx', ignores: 'Some like httpx'}
  use_before_name:
    any_of:
      - '(?i)\b(?:us(?:e|es|ing)|adopt|introduce|add|install|set up|choose|with|via|in|into|on|to|as|through|by|from(?= an? )|run|write|create|build|expose|provide|be)(?: (?:an?|the|new|our|plain|separate|small|single))* [`\"]?$'
    examples: {matches: 'Store it in ', ignores: 'Unlike '}
  refusal_after_name:
    any_of:
      - '(?i)\W?(?: \w+)? (?:is|are|was|were|has been|must|should|will|may) (?:(?:not|never) (?:be )?(?:used|allowed|permitted|an option|adopted)|no longer|rejected|ruled out|banned|forbidden|prohibited|deprecated|dropped|removed|replaced|too)\b'
    examples: {matches: ' is not allowed', ignores: ' is allowed'}
  replaces_decision:
    any_of:
      - '(?i)\b(?:super[sc]ed|overturn|overrid|overrul|revers|replac|revisit|amend|revok)\w*\b[^.;]{0,60}?\b(?:adrs?|decisions?|decided)(?![a-z])'
      - '\b(?:adr|decision)\b[^.;]{0,60}? (?:is|be) (?:super[sc]eded|overturned|replaced|reversed)|\bsuper[sc]edes\b'
    examples: {matches: 'This supersedes ADR-7', ignores: 'This follows ADR-7'}

# These bring the ways of saying one thing to one wording, before two requirements are compared.
# They apply in this order, to text in lower case. `§0` stands where an amount stood.
rewrites:
  - find: '^§\d+ (?=\w+s (?:can|may|cannot|must)\b.* the same)'
    write: ''
    examples: {matches: '§0 tags can have the same name', ignores: '§0 tags are shown'}
  - find: '\b(?:cannot|can''t|may not|(?:is|are) unable to)\b'
    write: 'can not'
    examples: {matches: 'guests may not post', ignores: 'guests may post'}
  - find: '\bwon''t\b'
    write: 'will not'
    examples: {matches: 'it won''t load', ignores: 'it will load'}
  - find: 'n''t\b'
    write: ' not'
    examples: {matches: 'it doesn''t load', ignores: 'it does load'}
  - find: '\bshall\b|\bought to\b'
    write: 'must'
    examples: {matches: 'it shall load', ignores: 'a shallow copy'}
  - find: '^.{0,12}?\bas an? ([^,]{1,40}), i (?:want|need|would like)(?: to be able)?(?: to)?'
    write: '\1 can'
    examples: {matches: 'as a reader, i want to export', ignores: 'as a rule, export'}
  - find: ',? (?:so that|because|in order to|rather than|instead of)\b.*|, (?:so|not) .*'
    write: ''
    examples: {matches: 'cache it so that it is fast', ignores: 'cache it so'}
  - find: '\b(?:do|does|will) not (?:need|have) to\b|\bneed not\b|\bno need (?:to|for)\b'
    write: 'optional'
    examples: {matches: 'guests do not need to pay', ignores: 'guests need to pay'}
  - find: '\b(?:is|are) not required to\b'
    write: 'optional'
    examples: {matches: 'guests are not required to pay', ignores: 'guests are required to pay'}
  - find: '\b(?:needs?|ha(?:s|ve)|(?:is|are) required) to\b'
    write: 'must'
    examples: {matches: 'guests have to pay', ignores: 'guests have paid'}
  - find: '\b(?:is|are|be) (not )?(?:able|allowed|permitted|free) to\b|\b(?:may|could)\b()'
    write: 'can \1'
    examples: {matches: 'guests are allowed to post', ignores: 'guests are posting'}
  - find: '\b(?:must|should|will) (not )?can\b'
    write: 'can \1'
    examples: {matches: 'guests must can post', ignores: 'guests must post'}
  - find: '^(?:allow|let|permit)s? (\w+(?: \w+)??) to\b'
    write: '\1 can'
    examples: {matches: 'allow guests to post', ignores: 'guests are let in'}
  - find: '\b(?:(?:is|are) )?(?:out of scope|not in scope|not part of this \w+|not a goal)\b:?'
    write: ' not '
    examples: {matches: 'export is out of scope', ignores: 'export is in scope'}
  - find: '\bno longer\b|\bunder no circumstances\b|\bat no (?:time|point)\b'
    write: 'never'
    examples: {matches: 'it no longer logs', ignores: 'a longer log'}
  - find: '\bno[ -]one\b'
    write: 'nobody'
    examples: {matches: 'no one can edit', ignores: 'only one can edit'}
  - find: '\b(?:drop|remove|end)s? support for\b'
    write: 'not support'
    examples: {matches: 'drop support for csv', ignores: 'add support for csv'}
  - find: '\bstop (\w+ing)\b'
    write: 'not \1'
    examples: {matches: 'stop sending mail', ignores: 'stop the job'}
  - find: '\b(?:is|are) blocked from\b'
    write: 'can not'
    examples: {matches: 'guests are blocked from posting', ignores: 'guests are blocked'}
  - find: '\bat all times\b|\bat any time\b'
    write: 'always'
    examples: {matches: 'log at all times', ignores: 'log all times'}
  - find: '\bread[ -]only(?: access)?\b'
    write: 'not edit'
    examples: {matches: 'pages are read-only', ignores: 'pages are read'}
  - find: '\b(?:exclusively|solely)\b'
    write: 'only'
    examples: {matches: 'solely through sso', ignores: 'the sole owner'}
  - find: '\b(?:is|are) (?:restricted|limited|reserved) (?:to|for) (?!§)'
    write: 'only for '
    examples: {matches: 'export is restricted to admins', ignores: 'export is limited to §0'}
  - find: '\b(\w+)-only$'
    write: 'only for \1'
    examples: {matches: 'export is admin-only', ignores: 'admin-only export'}
  - find: '-only\b'
    write: 'only'
    examples: {matches: 'admin-only export', ignores: 'only admins export'}
  - find: '\bas well\b'
    write: 'too'
    examples: {matches: 'guests post as well', ignores: 'it works well'}
  - find: '\bkeeps? (.{1,80}) out of\b'
    write: 'not include \1 in'
    examples: {matches: 'keep tokens out of the log', ignores: 'keep tokens in the log'}
  - find: '^(?!if|when|given|in |on |for |after|before|by )(\S+ .{1,200}?)(?:,| and| but) (?:do |does |must |should )?(?:not|never)\b.*'
    write: '\1'
    examples: {matches: 'store dates in utc, not in local time', ignores: 'if it is late, do not send it'}
  - find: '\bcan (?:\w+ )?(?:have|share|use) the same\b|\b(?:need not|do not have to) be unique\b'
    write: 'is nonunique with'
    examples: {matches: 'tags need not be unique', ignores: 'tags must be unique'}
  - find: '\b(?:log|sign)(?:ged|ed)[ -]in (?=user|customer|member)'
    write: 'signedin '
    examples: {matches: 'signed-in users can post', ignores: 'users signed in today'}
  - find: '\b(?:logged|signed)[ -]out (?=user|visitor)'
    write: 'guest '
    examples: {matches: 'logged-out users see it', ignores: 'users logged out'}
  - find: '\b(?:stays?|remains?) (?:logged|signed) in\b|\b(?:log|sign)\w{0,4} (?:\w+ )?out (?=§)'
    write: 'session expire '
    examples: {matches: 'users stay signed in', ignores: 'users stay'}
  - find: '\b(?:log|sign)(?:s|ged|ed|ging|ing)?[ -]in\b'
    write: 'login'
    examples: {matches: 'guests sign in', ignores: 'guests sign it'}
  - find: '\b(log|sign|check)(?:s|ged|ed|ging|ing)?[ -](out|up)\b'
    write: '\1\2'
    examples: {matches: 'at sign-up', ignores: 'a sign'}
  - find: '\bback(?:s|ed)? up\b'
    write: 'backup'
    examples: {matches: 'back up the shelf', ignores: 'go back'}
  - find: '\btim(?:es?|ed|ing)[ -]out\b|\btimeouts?\b|\blifetime\b|\bttl\b'
    write: 'expire'
    examples: {matches: 'it times out', ignores: 'three times'}
  - find: '\b(?:valid|usable|good|lasts?|lives?|works?) (?=§|forever|indefinitely)'
    write: 'expire '
    examples: {matches: 'links are valid §0', ignores: 'links are valid'}
  - find: '\b(?:until|unless) (?:\w+ ){1,3}(?:opts? (?:in|out)|(?:enable|disable)s? it|turns? it o\w+)'
    write: 'default'
    examples: {matches: 'it is off until the user opts in', ignores: 'it is off until noon'}
  - find: '\b(?:is|are|be) opt-in\b'
    write: 'is disabled default'
    examples: {matches: 'mail is opt-in', ignores: 'mail is optional'}
  - find: '\b(?:is|are|be) opt-out\b'
    write: 'is enabled default'
    examples: {matches: 'mail is opt-out', ignores: 'mail is out'}
  - find: '\bby default\b|\bout of the box\b'
    write: 'default'
    examples: {matches: 'on by default', ignores: 'the default'}
  - find: '\b(?:turn|switch)\w{0,3} ((?:\w+ ){0,3}?)on\b'
    write: 'enable \1'
    examples: {matches: 'turn the alerts on', ignores: 'turn the page'}
  - find: '\b(?:turn|switch)\w{0,3} ((?:\w+ ){0,3}?)off\b'
    write: 'disable \1'
    examples: {matches: 'switch alerts off', ignores: 'switch the theme'}
  - find: '\b(is|are|be|stays?|remains?|defaults? to) on(?= *(?:$|default|for\b|in\b))'
    write: '\1 enabled'
    examples: {matches: 'alerts are on default', ignores: 'alerts are on the page'}
  - find: '\b(?:can )?(?:leave|left) ((?:\w+ ){0,4}?)(?:blank|empty)\b|\bcan be (?:omitted|skipped|empty|blank)\b()'
    write: 'optional \1'
    examples: {matches: 'agents can leave the reason blank', ignores: 'agents can leave'}
  - find: '\bcan (?:skip|omit)\b'
    write: 'optional'
    examples: {matches: 'guests can skip it', ignores: 'guests skip it'}
  - find: '\bwith (\S+) (?:omitted|left out)\b'
    write: 'without \1'
    examples: {matches: 'with date omitted', ignores: 'with a date'}
  - find: '\b(is|are) an? (required|mandatory|optional) (?:flag|field|argument|parameter|option|step)\b'
    write: '\1 \2'
    examples: {matches: 'it is a required field', ignores: 'it is a field'}
  - find: '^(?:if|when) (?:no (.{1,60}) is|(.{1,60}) is (?:un|not ?))\s?(?:set|given|specified|provided), use'
    write: '\1\2 defaults to'
    examples: {matches: 'if the level is unset, use debug', ignores: 'if the level is set, use it'}
  - find: '\bfalls? back to\b'
    write: 'defaults to'
    examples: {matches: 'it falls back to english', ignores: 'it falls to zero'}
  - find: '(\bcan (?!not).{1,80}) without\b'
    write: '\1 optional'
    examples: {matches: 'guests can post without an account', ignores: 'guests can not post without one'}
  - find: '(\bcan) not (.{1,80}) without\b'
    write: '\2 required'
    examples: {matches: 'guests can not post without an account', ignores: 'guests can post without one'}
  - find: '\b(?:requires?|needs?)\b'
    write: 'required'
    examples: {matches: 'it needs a key', ignores: 'it needed a key'}
  - find: '\b(?:work|run)s? without\b'
    write: 'optional'
    examples: {matches: 'it works without a key', ignores: 'it works with a key'}
  - find: '\bwithout\b'
    write: 'not with'
    examples: {matches: 'send it without a subject', ignores: 'send it with a subject'}
  - find: '\b(dd|mm|yyyy)[/.-](dd|mm)[/.-](dd|yyyy)\b'
    write: '\1\2\3'
    examples: {matches: 'dd/mm/yyyy', ignores: 'mm/yyyy'}
  - find: '\biso[ -](?:8601|§\d+)'
    write: 'iso8601'
    examples: {matches: 'iso 8601', ignores: 'an iso image'}
  - find: '\bin the (?:us|united states)\b'
    write: 'in usa'
    examples: {matches: 'store it in the us', ignores: 'tell us'}
  - find: '\bauto-?(play|save|renew|approve|update|merge)\w{0,3}\b'
    write: '\1 automatically'
    examples: {matches: 'drafts auto-save', ignores: 'drafts are saved'}
  - find: '(§\d+) (?:after|from) (?:(?:it|they) (?:is|are) |being )?(?:issued|created|sent|creation|issue)\b'
    write: '\1'
    examples: {matches: 'expires §0 after creation', ignores: 'expires §0 after login'}
  - find: '\b(?:newest|latest|most recent)((?: \w+){0,3}?) (?:first|at the top|on top)\b|\bnewest to oldest'
    write: '\1 newestfirst'
    examples: {matches: 'newest posts first', ignores: 'the newest posts'}
  - find: '\b(?:oldest|earliest)((?: \w+){0,3}?) (?:first|at the top|on top)\b|\boldest to newest'
    write: '\1 oldestfirst'
    examples: {matches: 'oldest first', ignores: 'the oldest post'}
  - find: '\breverse[ -]chronological(?:ly)?'
    write: 'newestfirst'
    examples: {matches: 'in reverse chronological order', ignores: 'in reverse'}
  - find: '\bchronological(?:ly)?'
    write: 'oldestfirst'
    examples: {matches: 'sorted chronologically', ignores: 'sorted by name'}
  - find: '\b(?:a(?: to |-)z|low(?:est)? to high(?:est)?|(?:lowest|cheapest|smallest) first)\b'
    write: 'ascending'
    examples: {matches: 'from low to high', ignores: 'a high price'}
  - find: '\b(?:z(?: to |-)a|high(?:est)? to low(?:est)?|(?:highest|largest) first)\b'
    write: 'descending'
    examples: {matches: 'from high to low', ignores: 'a low price'}
  - find: '\b(\w+scending|\w+first|[fl]ifo|sort) order\b'
    write: '\1'
    examples: {matches: 'in ascending order', ignores: 'in the order'}
  - find: '\blocal (?:disk|file ?system)\b'
    write: 'disk'
    examples: {matches: 'on the local disk', ignores: 'on a local server'}
  - find: '\bstarts? (?:out |as )?(expanded|collapsed|enabled|disabled|hidden|private|public)\b'
    write: 'is \1 default'
    examples: {matches: 'the sidebar starts collapsed', ignores: 'the job starts late'}
  - find: '\bordered\b|\border(?= (?:the|by)\b)'
    write: 'sort'
    examples: {matches: 'order by date', ignores: 'the order is paid'}
  - find: '\bcase[ -](in)?sensitive(?:ly)?'
    write: 'case\1sensitive'
    examples: {matches: 'names are case-insensitive', ignores: 'in that case'}
  - find: '\bignor\w+ (?:letter )?case\b'
    write: 'caseinsensitive'
    examples: {matches: 'search ignores case', ignores: 'search ignores accents'}
  - find: '\b(?:\w+''s |their )?(?:local |own )?time ?zone\b|\b(?:\w+''s )?local time\b'
    write: ' localtime'
    examples: {matches: 'in the user''s local time', ignores: 'in a short time'}
  - find: '\butc +localtime'
    write: 'utc'
    examples: {matches: 'in utc localtime', ignores: 'in utc'}
  - find: '\b(?:in the )?(client|server)[ -]side\b|\bon the (client|server)\b(?! \w+s\b)'
    write: '\1\2side'
    examples: {matches: 'filter it client-side', ignores: 'on the server logs'}
  - find: '\bin the browser\b'
    write: 'clientside'
    examples: {matches: 'filter in the browser', ignores: 'open a browser'}
  - find: '\bround\w{0,3} ((?:\w+ ){0,3}?)(up|down)\b'
    write: '\1 round\2'
    examples: {matches: 'round totals up', ignores: 'a round number'}
  - find: '\b(soft|hard)[ -]delet\w+'
    write: '\1delete'
    examples: {matches: 'loans are soft-deleted', ignores: 'loans are deleted'}
  - find: '\b(new|same) (?:browser )?(?:tab|window)\b'
    write: '\1tab'
    examples: {matches: 'in a new tab', ignores: 'in a tab'}
  - find: '\b(upper|lower|camel|snake|kebab)[ _-]case\b'
    write: '\1case'
    examples: {matches: 'in snake_case', ignores: 'in any case'}
  - find: '\b(utf|sha|latin)-(\d+)'
    write: '\1\2'
    examples: {matches: 'in utf-8', ignores: 'in utf8'}
  - find: '\bunencrypted\b|\bin (?:plain ?text|the clear)\b'
    write: 'not encrypted'
    examples: {matches: 'stored in plain text', ignores: 'stored as text'}
  - find: '\bun(compressed|signed|changed|cached)\b'
    write: 'not \1'
    examples: {matches: 'it is uncompressed', ignores: 'it is unique'}
  - find: '\bplain text\b'
    write: 'plaintext'
    examples: {matches: 'as plain text', ignores: 'as rich text'}
  - find: '\be-mail'
    write: 'email'
    examples: {matches: 'by e-mail', ignores: 'by mail'}
  - find: '\bfree of charge\b|\bfor free\b'
    write: 'free'
    examples: {matches: 'it is free of charge', ignores: 'free the memory'}
  - find: '\btakes? (?:precedence|priority) over\b|\bha(?:s|ve) priority over\b|\bwins? over\b|\boverrides?\b'
    write: 'outranks'
    examples: {matches: 'flags take precedence over the file', ignores: 'flags take a value'}
  - find: '\b(?:is|are) overridden by\b'
    write: 'yields'
    examples: {matches: 'the file is overridden by flags', ignores: 'the file is read'}
  - find: '\bprior to\b|\bprecedes?\b|\bahead of\b'
    write: 'before'
    examples: {matches: 'prior to shipping', ignores: 'the prior year'}
  - find: '\bdepends? on\b|\b(?:is|are) blocked by\b|\bfollows\b|\bonly after\b'
    write: 'after'
    examples: {matches: 'it depends on the import', ignores: 'it is dependable'}
  - find: '^first,? (.{1,200}?),? (?:and )?then\b|^(?!given|when|if)(.{1,200}?)(?: first)?(?:, and|,| and) then\b'
    write: '\1\2 before'
    examples: {matches: 'first build it, then ship it', ignores: 'when it fails, then stop'}
  - find: '''s\b|(?<=s)'''
    write: ''
    examples: {matches: 'the user''s name', ignores: 'the users'}
