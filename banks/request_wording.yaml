# The wording by which the sentences of a request are classed. `request/wording.py` reads it.
#
# A rule lists regular expressions, of which any one will do, under the place where they must stand: `words` (anywhere,
# as whole words), `anywhere`, `start` or `whole`. Most are given lower-case text, in which each code span
# reads `x`. `match` is an example that it must find, and `miss` one that it must not.

# `{name}` in a rule stands for any one of the expressions listed here.
pieces:
  result:
    - return|print|raise|exit|show|display|output|give|produce|contain|respond|throw|list|equal|yield|emit
    - redirect|fail|report|write|answer|say
  modal:
    - '(?:should|must|shall|ought to|needs? to|has to)(?:n''t)?(?: (?:not|then|also|now|always|only|just))?'
  opening_limit:
    - no (?:new|extra|additional|breaking|external|third|more than|\w+ changes?|changes?)
    - (?:don't|do not|never) (?!know|think|see|understand|forget)|keep |only use|use only|stay |stick to
    - it (?:must|has to) run
  inner_limit:
    - (?:must|shall|should|has to|needs? to) (?:still|remain|stay|continue|keep (?:\w+ing|its|the same))
    - (?:must|shall) (?:not|never)|(?:must|should|stay|remain|keep)[^.]{0,40} compatib
    - 'without (?:breaking|changing|adding)|no new dependenc|should(?: not|n''t) (?:break|change|affect|exceed)'
  reporting_verb:
    - is|are|was|were|has|gets?|may|makes|gives|causes|produces|goes|seems
    - \w++(?<=[^s]s)(?= (?:the|an?|some) )|(\w+?)s(?! (?:in|for|of|per) )
  before_verb:
    - please|also|and|then|first|firstly|second|next|finally|lastly|now|just|afterwards|after that|optionally
    - let's|(?:can|could|would) (?:you|we)|(?:remember|(?:don't|do not) forget|(?:make|be) sure) to
  finite_verb:
    - is|are|was|were|has|does|did|can|will|should|must|fails|failed|crashes|raises|throws|returns|breaks
    - gives|shows|hangs|takes|ignores|loses|drops|broken|\w+n't|cannot
  once_built:
    - with (?:it|this|that|`x`|--[\w-]+|the (?:new \w+|flag|option|setting|change))|afterwards|the new \w+
    - (?:after|once) (?:this|that|the change)
    - (?:when|if) (?:(?:it|this|`x`|the \w+) is |it's )?(?:set|given|passed|enabled|present|on)
  ban:
    - \b(?:(?:must|shall|should|may) (?:not|never)|(?:should|must)n't|not allowed to)
    - (?<!\bi )(?<!\bwe )\b(?:can(?:not|'t| not| never)|not able to)
    - ^(?:please )?(?:do not|don'?ts?|never|avoid)|\b(?:to avoid|not to do)
  then:
    - then|next|second(?:ly)?|third(?:ly)?|after that|afterwards|finally|lastly|once that(?:'s| is) done|затем
    - потом
  free:
    - 'no dependenc(?:y|ies)(?! on)|depends on:? (?:nothing|none)|dependencies: none'
    - can start immediately(?! after)
  waits:
    - depends? (?:only )?on|dependencies:|after|requires?|blocked by|builds on|needs
  title_word:
    - feature specification|implementation plan|product requirements? document|prd|spec|specification|tasks
    - proposal|change|change proposal|design|rfc|title|subject|summary|bug|bug report|feature|feature request
    - enh|enhancement|feat|fix|refactor|chore|perf|[A-Z]{2,10}-\d{1,6}
  title_tag:
    - bug|feature|feature request|enh|enhancement|rfc|proposal|request|fr|[A-Z]{2,10}-\d{1,6}
  state:
    - behaviou?r|state|situation|flow|process|logic|output|results?|way
  edit:
    - add|update|write|rewrite|revise|edit|fix|correct|extend|improve|create|note|list|record|cover|put
  document:
    - '[\w./-]{1,200}\.(?:mdx?|rst|adoc)|docs/[\w./-]{0,200}|readme|changelog|docs|documentation|guide|tutorial'
    - release notes|man ?page|faq|adr
  boilerplate:
    - '(?:no response|n/?a|none|todo|tbd|details|click to expand|image|screenshot|(?:any )?(?:thoughts|ideas)|right|wdyt|(?<=\+)1)\W{0,3}$'
    - '(?:hi|hello|hey|dear|greetings|good (?:morning|evening))(?: [\w@-]{1,20}){0,2}\W{0,3}$'
    - (?:many )?(?:thanks|thank you|thx|cheers|(?:best|kind) regards|regards)(?! to )(?:\W{0,3}$|[ ,](?!.*\bbut\b).{0,70}$)
    - last modified by [^()]{1,60}\)$
    - (?:i am|i'm|i'd be) happy to (?:submit|send|open|make) a (?:pr|pull request|patch)\W{0,3}$
    - a clear and concise description of|add any other context|if applicable, add screenshots
    - steps to reproduce the behaviou?r:$|ex\. i'm always frustrated|i'm always frustrated when \[
    - (?:go to|click on|scroll down to) '\.{3,4}'$|[\w ]{1,30}:? \[e\.g\.[^\]]{0,60}\]$
    - please (?:describe|provide|fill|paste|include) (?:the|a|any|your|in|out) (?:bug|issue|clear|minimal|short|details)
    - \[(?:describe|brief|add|insert|your|feature name)[^\]]{0,200}\]$

rules:
  # What a sentence says of itself

  done_when:
    ignore_case: true
    start:
      - '(?:(?:it|this|that|we|you)(?:''s|''re| is| are| will be) )?(?:done|finished|complete|accepted) (?:when|once|if|means):? '
      - 'success (?:is|means|looks like):? '
    match: done when it prints 3
    miss: it is done by hand

  check:
    start:
      - (?:verify|confirm|check|assert) that |(?:given|when) .{1,600}?\bthen\b
    match: given a book, when i lend it, then it is out
    miss: when it rains

  tests_must_pass:
    anywhere:
      - \b(?:tests?|suite|ci) (?:must|should|needs? to|ha(?:s|ve) to) (?:still )?(?:pass|be green)
    match: the old tests must still pass
    miss: the tests pass

  non_goal:
    words:
      - out[- ]of[- ]scope|(?:not|n't) (?:in|part of) (?:the )?(?:scope|this)|outside the scope|non-goals?
      - not a goal|(?:don't|do not|never|without|must not) touch(?:ing)?|(?<!be )no need (?:to|for)
      - (?:we|i) (?:don't|do not) need|leave [^.]{1,60} (?:alone|as is|untouched|for later)
      - (?:can|will) (?:wait|come later)|don't (?:bother|worry)
      - (?<!not )(?:in|for|is|be) a (?:separate|follow-up|later) (?:ticket|issue|pr|release)
      - not (?:needed|required) (?:for now|yet|here)|we (?:won't|will not) (?:support|add|build|do|handle)
    match: xml is out of scope
    miss: widen the scope

  constraint:
    anywhere:
      - ^(?:but |and |please )?{opening_limit}
      - \b{inner_limit}
    match: no new dependencies
    miss: don't forget the docs

  limit:
    words:
      - (?:at most|no more than|under|within|less than|up to|at least|below) \d[\d.,]{0,9} ?[a-z%]{0,12}
    match: under 200 ms
    miss: under the title

  wish:
    words:
      - (?<!i )should(?:n't)?(?! i)|shall|must(?! have been)|ought to|needs? to|ha(?:s|ve) to be
      - (?:we|i|users?) (?:need|want)s?|(?:would|'d) (?:really |also )?(?:like|love|prefer)
      - (?:would|'d|might|could) be (?:\w+ )?(?:nice|great|good|useful|helpful|better|handy|cool|convenient)
      - (?:the|our|my) (?:goal|aim) is|i wish|is it possible to|(?<!you )wants? to
      - please (?:add|support|allow|make|consider)|feature request|could be improved|^as an? [^.]{1,120} i
    match: it should write csv
    miss: what should i do

  expectation:
    words:
      - '(?:i|we|one)(?:''d| would| was| am|''m)?(?: have| also)? expect(?:ed|ing)?|my expectation'
      - (?:is|are) (?:expected|supposed) to
      - (?:expected|correct|desired) (?:result|output|behaviou?r|answer|value) (?:is|would|should)
    match: i expected 3
    miss: an unexpected 3

  today:
    words:
      - currently|today|right now|at the moment|at present|as it stands|no longer|used to
      - (?<!\bif )(?<!\bwhen )there(?:'s| is) no(?! need)
    match: there is no export
    miss: warn when there is no config

  fault:
    words:
      - fail(?:s|ed|ing|ure)?|crash(?:es|ed|ing)?|bug(?:gy)?|broken?|breaks|wrong(?:ly)?|incorrect(?:ly)?|errors?
      - \w{2,40}(?:error|exception)|exception|raises|throws|hangs|leaks?|regression
      - (?:does|do|did|is|are|ca|wo)n't(?! (?:know|think|sure))
      - (?:does|do|did|is|are|can|will) not(?! (?:know|think|sure))|not \w{2,20}(?:ed|ing)|cannot|unable
      - unexpected(?:ly)?|missing|ignore[sd]|inconsisten\w+|invalid|slow|too (?:many|long|much)|instead of|loses
      - lost|drops|segfault|panics?|problems?|no way|impossible|false (?:positive|negative)s?|misleading|confusing
      - silently|lacks?|freezes|stuck|corrupts?|twice|typo|times out|poor|bad|inaccurate|messed up|issues? with
      - mis(?:match|interpret|handle|report|se)\w{0,3}
      - (?<!n't be )(?<!not be )(?<!not )(?:hard|difficult) to (?!say|tell|know)\w+|tedious|cumbersome|awkward
      - painful
    match: the export crashes
    miss: i don't know

  proposal:
    words:
      - (?:we|i)(?:'ve| have)? (?:decided|chose|agreed|propose|suggest)
      - (?:we|i)(?:'ll| will) (?:use|call it|name it)|we could
      - let(?:'s| us) (?:just )?(?:use|(?:call|name) (?:it|them|th\w+)|stick|settle|pick|choose|[^.]{1,80} instead)
      - (?:let's|(?:we|i)(?:'ll|'d|'re|'m| will| would| are| am)) (?:just )?go(?:ing)? (?:with|for)
      - (?:we|i) settled on|^(?:decided|agreed)(?=[:,])|^(?:please )?(?:call|name) it (?=`x`|--|\")\S+
      - 'i(?:''d| would) (?:call|name) it|i(?: am|''m| would|''d) (?:propos|suggest)\w{0,3}'
      - (?:fix|solution) (?:is|would|could|might|seems|should)
      - (?:possible|simple|easy|proposed|suggested) (?:fix|solution)
      - (?:can|could|should) be (?:\w+ )?(?:fixed|solved) by
    match: let's go with utc
    miss: go with the flow

  undecided:
    words:
      - needs clarification|tbd|to be (?:decided|determined)|(?:not sure|unsure|unclear) (?:whether|if|which)
    match: the format is tbd
    miss: it is decided

  reproduces:
    words:
      - to reproduce|reproduced? (?:with|by|it)|reproducer|minimal example
    match: run this to reproduce
    miss: an example

  observable:
    anywhere:
      - '[`\d\"]'
      - \b(?:return|print|raise|exit|show|display|output|give|produce|contain|respond|throw|list|appear|equal)s?\b
      - \bno (?:error|exception|warning)
    match: it prints a row
    miss: it is better

  report:
    anywhere:
      - ' {reporting_verb}(?= \S)'
    match: the list is empty
    miss: export order

  foreign_word:
    anywhere:
      - '[^\W\x00-\x7f]{1,9}|\b(?:und|der|das|ein|eine|mit|le|les|des|pour|el|los|para|con|que|het|een)\b'
    match: mit einer tabelle
    miss: with a table

  english_word:
    words:
      - the|an|to|of|and|for|with|is|it|that|should|when|not|on|add|from|this|be
    match: with a table
    miss: mit einer tabelle

  # Instructions

  instruction:
    start:
      - '\W{0,3}(?:{before_verb},? ){0,3}(?:in (?:`x`|[\w/-]{1,200}\.[a-z]{1,4})(?:''s [^:,]{1,40})?[:,] )?([a-z]++) (\S++)(?: (\S++))?'
    match: please add a flag
    miss: add

  verb_after_subject:
    whole:
      - '{finite_verb}\W?'
    match: crashes
    miss: flag

  plural:
    whole:
      - (?!always|sometimes|this)[a-z]{3,30}(?<![su])s\W?
    match: jobs
    miss: always

  to_the_reader:
    words:
      - you|any (?:ideas|thoughts)|thoughts|am i|i'm|i am
    match: any ideas?
    miss: which format?

  reminder:
    start:
      - (?:please|also|remember to|(?:don't|do not) forget to)\b(?! (?:let|review|read|ignore)\b)
    match: remember to add it
    miss: please review it

  put_off:
    anywhere:
      - \b(?:in|for) a (?:follow-up|later|separate (?:ticket|issue))\b
    match: add xml in a later release
    miss: add xml

  # Clauses that have a kind of their own

  after_the_change:
    start:
      - '(?:after|with) this change,? |once this (?:is done|lands|ships),? '
    match: after this change, it has a fine
    miss: after lunch

  clause_break:
    anywhere:
      - '[,;:(]| [-–—] |\b(?:because|since|as|but|while|whereas|(?:al)?though|instead of|rather than)\b'
      - \b(?:and|which)(?= (?:it )?(?:is )?(?:currently|today|right now))
    match: add it because it is missing
    miss: add it

  wishing_verb:
    words:
      - should|must|shall|will|wants?|would like
    match: it should print
    miss: it prints

  contrast:
    anywhere:
      - ', (?:but|whereas|yet)\b|\bbut (?:it|instead|i get|got)\b|\bwhen (?:it|they) should'
    match: it should print 3, but it prints 2
    miss: all but one

  promises_result:
    anywhere:
      - \b{modal} (?:(?:{result}|result in|be (?:rejected|refused))\b|(?:be|get) (?:an? )?(?=[`\d\"]))
    match: it should print 3
    miss: it should support xml

  value:
    anywhere:
      - '[`\"“]|(?<![\w.-])\d'
      - \b(?:zero|one|two|three|nothing|empty|true|false|null|none|stderr|stdout|an? (?:\w+ )?(?:warning|error)|\w{2,40}(?:error|exception)|the (?:number|count|total|sum) of)\b
    match: exit with code 2
    miss: show better results

  before_promise:
    ignore_case: true
    anywhere:
      - (?:[:;,]| [-–—]| and| so that) (?:and )?(?=(?:it|this|they|the \w+|`x+`) {modal} )
    match: 'Add a flag: it should print 3'
    miss: It should print 3

  tells_result:
    words:
      - '{result}e?s'
      - will {result}
      - (?:is|are) (?:printed|returned|shown|listed|raised)
    match: it prints an array
    miss: it is fast

  once_built:
    start:
      - '{once_built}(?!\w)'
    match: with it, the command prints 3
    miss: with care

  adds_something:
    anywhere:
      - \b(?:add|create|implement|introduce|provide|expose|build|write) (?:an? |`)
    match: add a command
    miss: change the export

  it_gives_result:
    start:
      - (?:it|this) (?:then )?(?:{result}e?s|will {result}|is (?:printed|returned|shown|listed|raised))\b
    match: it prints the number of orders
    miss: it is slow

  already:
    words:
      - already|now|so far|but|however
    match: it already prints 3
    miss: it prints 3

  own_wish:
    words:
      - (?:i|we)(?:'d| would)? (?:\w+ )?(?:like|love|want|need)|(?:would|'d) be
    match: i'd like json
    miss: members should see it

  hedge:
    anywhere:
      - '^(?:i|not|only|without|if)\b|^(?:we|you) (?:can|could|may|might) '
    match: i don't have time
    miss: the table is hard to parse

  before_rider:
    ignore_case: true
    anywhere:
      - (?:[,;]| [-–—]) (?:and |but )?(?=done when |no (?:new|extra|breaking) |(?:don't|don’t|do not) (?:touch|change|break) )
    match: add it, no new dependencies
    miss: add it, and test it

  # Lists of rules and bans

  setting:
    anywhere:
      - '\b(?:defaults? to|is set to)\b| \d'
    match: the timeout is 30 seconds
    miss: the timeout is short

  has_predicate:
    anywhere:
      - \b(?:is|are|has|have|does|do|can|cannot|may|must|shall|should|will|\w+n't)\b
      - \b(?!(?:as|its|this|plus|vs)\b)[a-z]{2,30}(?<![su])s (?!(?:of|and|or|for)\b)(?=[\w`\"])
    match: shipping is not taxed
    miss: a list of books

  narration:
    anywhere:
      - \b(?:was|were|had|did|i|we|my|our|you|already|existing|current|so far|previously|might|maybe|e\.g|needs?|wants?)\b
      - \?|https?://|^(?:see|note)\b
    match: we had two lists
    miss: maps are not fined

  complaint:
    words:
      - slow|broken|breaks|crash\w*|bugs?|buggy|hangs|leaks?|too \w+|confusing|misleading|wrongly|incorrectly
      - (?:is|are) (?:wrong|incorrect)|lacks?|tedious|(?:hard|difficult) to|no way|silently|(?:n't|not) work
    match: the list is slow
    miss: a bad id gives an error

  no_subject:
    words:
      - today|now|before|old|history|findings?|facts?|observ\w+|research|analysis|causes?|reasons?|why|benefits?
      - pros|cons|options?|ideas?|examples?|reference|files?|notes?|situation|limitations?|issues|problems?|feedback
    match: findings
    miss: free plan

  announcement:
    words:
      - follow\w*|these|this|here|below|like so|rules|behaviou?r
    match: 'as follows:'
    miss: 'clerks:'

  ban_lead_in:
    anywhere:
      - '{ban}(?: be(?: able to| allowed to)?| (?:do )?(?:any of )?(?:the following|these|this)(?: things)?)?:?$'
    match: 'guests must not:'
    miss: 'i cannot:'

  inability_lead_in:
    anywhere:
      - \b(?:can(?:not|'t| not)|(?:not |un)able to):$
    match: 'guests cannot:'
    miss: 'guests can:'

  lacks_subject:
    start:
      - (?:can|cannot|can't|may)\b
    match: cannot cancel an order
    miss: clerks cannot cancel

  ability:
    anywhere:
      - \w (?:can|shall|able to)\b|\bi want\b
    match: members can borrow a book
    miss: a book costs 1 eur

  # The sentence before a piece of code

  introduces_output:
    words:
      - gives|produces|prints|returns|outputs?|results?|i get|instead
    match: 'it prints:'
    miss: 'run this:'

  introduces_actual:
    words:
      - instead(?! of)|actual(?:ly)?|(?:i|we) (?:get|got|see)
    match: 'instead i get:'
    miss: 'instead of this:'

  an_error:
    anywhere:
      - error|exception|\b(?:rais|throw|fail)
    match: it raises
    miss: it returns

  no_error:
    anywhere:
      - (?:\b(?:no|not|never|without|instead of|rather than)|n't) [^.]{0,40}(?:error|exception|rais|throw|fail)
    match: no error is raised
    miss: it raises an error

  # Order

  between_steps:
    ignore_case: true
    anywhere:
      - (?:[,;] (?:and )?| and )(?:then|after that|afterwards|finally|next|lastly),? |[，；](?:然后|接着|最后|再)
      - '[,;] (?:а |и )?(?:затем|потом) |[,;] (?:dann|danach|puis|ensuite|luego|después) '
    match: Add it, then test it
    miss: If so then stop

  first_step:
    ignore_case: true
    start:
      - (?:first(?:ly)?|to start|сначала),? |首先，?|先
    match: First, add it
    miss: Add it first

  later_step:
    ignore_case: true
    start:
      - '(?:and )?{then},? '
      - (?:然后|接着|最后)，?
    match: Then test it
    miss: Test it then

  dependency:
    anywhere:
      - \b(?:(?P<free>{free})|(?<!not )(?<!n't ){waits})\b:?
    match: depends on step 2
    miss: does not depend on step 2

  dependency_end:
    anywhere:
      - '[.;] | [-–—] |\b(?:but|blocks|no dependenc|independent|may|can)'
    match: setup - blocks polish
    miss: setup and storage

  part_number:
    anywhere:
      - '\b(phase|step|milestone|stage|slice|task|part|sprint|stor(?:y|ie)|us|f|m|t)s?[ -]?#?(\d{1,3})((?:(?:, | and |, and | ?& ?)\d{1,3}\b){0,20})(?: ?[-–] ?(\d{1,3})|(\+))?(?!\w)'
    match: phases 2-3
    miss: python 3

  all_stories:
    anywhere:
      - \b(?:stories|story phases)\b(?! \d)
    match: all user stories
    miss: stories 1 and 2

  parallel:
    words:
      - in parallel|meanwhile|at the same time|independently of
    match: write the docs in parallel
    miss: a parallel run

  after_symbol:
    ignore_case: true
    anywhere:
      - (?:(?:^|[(,;.] ?|[-–—] )(?:after|needs|requires)|\b(?:depends on|blocked by|builds on):?) (?:the )?(`[^`]{1,80}`(?:(?:,? and |, )`[^`]{1,80}`){0,9})
    match: Add `check` (after `sign`)
    miss: Call `log` after `sign`

  refers_back:
    anywhere:
      - ^\w+ (?:both|all of them)\b(?!.* and )|\b(?:use|call|using) the new \w+
    match: export both as csv
    miss: export both books and maps

  # Titles, and headings that come in pairs

  title_prefix:
    ignore_case: true
    start:
      - (?:\[{title_tag}\]:?|{title_word}(?P<scope>\([\w ./-]{1,40}\))?(?:!?:| [-–—](?= )))\s*+(?=\S)
    match: '[Bug]: it hangs'
    miss: Bugs hang it

  generic_title:
    ignore_case: true
    whole:
      - '(?:product requirements? document|prd|spec(?:ification)?)(?: \(prd\))?'
    match: Product Requirements Document
    miss: Spec of the export

  feature_form:
    ignore_case: true
    start:
      - \W{0,4}(?:is your feature request|describe the (?:solution|feature) you)
    match: Describe the solution you'd like
    miss: Describe the bug

  title_label:
    ignore_case: true
    whole:
      - bug|bug report|feature request|summary|issue|proposal|fix
    match: Bug
    miss: Goal

  present_heading:
    whole:
      - '(?:as[- ]is|current|actual|present|existing|old|previous|original)(?: {state})?'
      - 'before(?: (?:the |this )?(?:change|fix))?|now|today|currently|was|status quo'
      - '(?:how it works|what happens|what we have)(?: now| today)?|ist(?:-?zustand)?'
    match: current state
    miss: current account

  wanted_heading:
    whole:
      - '(?:to[- ]be|new|proposed|target|wanted|intended|required|requested|ideal|correct)(?: {state})?'
      - 'after(?: (?:the |this )?(?:change|fix))?'
      - '(?:future|end)(?: {state})|afterwards|tomorrow'
      - 'should(?: be)?|how it (?:should|will) work|what we want|soll(?:-?zustand)?'
    match: to be
    miss: later

  solution_heading:
    whole:
      - (?:(?:proposed|possible|suggested|potential) (?:solution|implementation)|solution)s?
    match: proposed solution
    miss: proposed fix

  # Templates and politeness

  boilerplate:
    start:
      - '\W{0,3}{boilerplate}'
    match: thanks in advance!
    miss: thanks to the cache it is fast

  pledge:
    start:
      - i(?:'ve|'m|'d| have| am| agree| confirm| understand| would| can| will| did| searched| checked| read| use| added)\b
      - yes\b
      - .{0,80}(?:code of conduct|existing issues|duplicate issue|contributing guide|latest (?:version|release))
    match: i have searched the issues
    miss: add a flag

  greeting:
    ignore_case: true
    start:
      - '(?:hi|hello|hey)(?: (?:there|all|team|folks|guys|everyone))?[,!]\s+(?=\S)'
    match: Hi team, add a flag
    miss: High scores

  # The sentence that leads to a list, by the section that it makes of the list

  introduces_reproduction:
    anywhere:
      - reproduc|\brepro\b
    match: 'to reproduce:'
    miss: 'to produce it:'

  introduces_non_goal:
    anywhere:
      - out of scope|not in scope|(?:won't|will not|not going to) (?:do|cover|include|support)
    match: 'we will not cover:'
    miss: 'we will cover:'

  introduces_criterion:
    anywhere:
      - \b(?:done|complete|finished) (?:when|if|once)|acceptance|criteria
    match: 'it is done when:'
    miss: 'it is done by:'

  introduces_constraint:
    anywhere:
      - \bconstraints?\b
    match: 'the constraints are:'
    miss: 'it is constrained:'

  introduces_question:
    anywhere:
      - '\bquestions(?: \w+){0,2}:'
    match: 'open questions:'
    miss: it questions all that we know

  introduces_aside:
    anywhere:
      - '\b(?:alternatives|(?:two|three|few|several|possible) (?:options|ways)|versions?:|workarounds?|tried|(?:we|i)(?:''ve| have)?(?: also)? (?:considered|rejected|ruled out))'
    match: 'we also considered:'
    miss: 'the options are:'

  introduces_step:
    words:
      - steps|tasks|to-?do|in (?:this )?order|the plan
    match: 'in this order:'
    miss: 'the planets:'

  introduces_remedy:
    anywhere:
      - fix|solution|propos|need to|should
    match: 'a possible fix:'
    miss: 'what i did:'

  # The class of change that a label, a prefix or a verb announces

  announces_fix:
    words:
      - bug|fix|defect|regression
    match: bug
    miss: debug

  announces_feature:
    words:
      - feat|feature|enh|enhancement|add|implement|introduce|support|create|build
    match: enhancement
    miss: address

  announces_change:
    words:
      - refactor|perf|chore|ops|rename|replace|migrate|remove|upgrade|update|move|change
    match: refactor
    miss: removal

  # What a plan makes of a request

  slight_change:
    ignore_case: true
    words:
      - typos?|spelling|misspel\w+|grammar|wording|(?:broken|dead) links?|docstrings?|copyright|whitespace|bump
      - unused (?:import|variable)s?|badges?
    match: Fix a typo
    miss: Fix the types

  prose_change:
    ignore_case: true
    anywhere:
      - ^(?:\w+ ){1,3}(?:the |a )?`?(readme|changelog|comment)\b|^(document|mention|reword)\b
    match: Update the README
    miss: Add a flag

  weighty_change:
    ignore_case: true
    words:
      - migrat(?:e|ion)s?|schema|protocol|concurren\w+|race condition|authenticat\w+|authori[sz]ation|oauth
      - encrypt\w*|payments?|breaking change|webhooks?|plugin (?:api|system)|redesign|rewrite|replicat\w+
    match: Add OAuth
    miss: Add a flag

  writes_documents:
    ignore_case: true
    start:
      - '(?:document|describe|mention|explain|reword|proofread) (?!upload|stor|search|model)|(?:docs|documentation)(?:\([^)]{0,40}\))?:'
      - '(?:{edit} )?(?:\w+ ){0,3}`?{document}\b`?(?: (?:entry|section|page|updates?))?(?:\W*$|,| (?:and|with|for|on|about|to|in)\b)'
      - '{edit} (?:(?!that |which |and )\S+ ){1,10}(?:in|to) (?:the )?(?:\w+ )?`?{document}\b`?\W*$'
    match: Describe it in README.md
    miss: Document upload is slow

  writes_code:
    ignore_case: true
    start:
      - '(?:generate|render|parse|read|load|export|import|serve|build|show|print|search|index|sync|validate|check) '
      - .{0,300}?(?:\w\.(?!md|rst|adoc|txt)[a-z]{1,4}\b|(?:\band|,) (?:add |write |update )?(?:the )?tests?\b)
      - '(?:\w+ ){0,3}tests? and '
    match: Render the docs
    miss: Update the docs

  about_documents:
    ignore_case: true
    anywhere:
      - ^(?:(?:the|an?|our|its|each|every) )?(?:\w+ )?`?{document}\b`?
      - \bdocumented\b
      - \b(?:described|mentioned|explained|listed|covered|noted|appears?|examples?|section|entry) in (?:the )?`?{document}\b`?
    match: The README has an example
    miss: It prints 3

  mentions_documents:
    ignore_case: true
    anywhere:
      - \b(docs?|document\w*|readme|guide|manual|changelog|describe|explain|typo|wording)\b
    match: Fix the guide
    miss: Fix the total

  enables:
    words:
      - can|able to|shall|i want
    match: members can borrow
    miss: the limit is 10 mb

  slice_adds:
    ignore_case: true
    start:
      - (?:add|allow|support|introduce|implement|create|build|let|provide|enable|new|as an?)\b
    match: Add a flag
    miss: Address it

  slice_alters:
    ignore_case: true
    start:
      - (?:change|make|update|replace|rename|move|remove|drop|switch|improve|speed|deprecate)\b
    match: Rename it
    miss: Makefile

  slice_mends:
    ignore_case: true
    start:
      - (?:fix|repair|correct|stop|prevent)\b
    match: Fix it
    miss: Fixtures
