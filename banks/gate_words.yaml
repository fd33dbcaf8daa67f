# The English words that the gate reads requests with. Its phrases are in gate_phrases.yaml.

# Each list is words with spaces between them. `+name` brings in another list.
lists:
  # Words that give a sentence its shape.
  grammar: >-
    a an the this that these those their its his her our your my it they them we i you he she us itself and or of to as
    into onto than so there which who whose what s then also too still just even again both either well please up out
    back each every all any always ever per about around such new now instead given
  auxiliaries: is are be been being was were do does has have must should will can get
  conditions: if when whenever while unless until once where except otherwise after before
  places: for in on at during under within with without inside outside across via by
  prepositions: +places from to of as through over per into
  negations: not no never none nobody nothing neither
  refusals: reject refuse forbid forbidden prohibit disallow deny prevent avoid ban unsupported unavailable
  # Words that say little of what a sentence is about.
  light: >-
    system app service product tool software platform feature functionality ability able use make ensure need want allow
    permit let accept support provide offer add implement introduce include contain hold have get give take set stay
    remain become go happen occur perform run trigger send receive return available possible exactly total long value
    field option mode default currently already fully completely entirely permanently directly simply really strictly
    anyone everyone anybody everywhere regardless one way kind type thing apply enforce consist come put format file
    data time period part version target enough sufficient work own ask least orientation communicate
  # These say little once there is a number to compare.
  measures: >-
    size length number count amount limit cap maximum max minimum min most least large big item entry attempt try result
    row record show duration interval frequency threshold rate restrict quota window respond status code http exit call
    request character consecutive complete finish fit last enter create choose wait age old error
  # People.
  anybody: user person people someone account
  outsiders: guest anyone everyone anybody public
  insiders: member registered signedin authenticated employee customer subscriber verified
  roles: >-
    +insiders admin owner editor viewer guest manager moderator author reviewer agent operator maintainer contributor
    developer teacher student seller vendor supervisor auditor assignee reporter creator sender recipient host
    participant contractor doctor nurse patient driver approver collaborator lead analyst accountant insiders
  # Words that pick out some cases among others.
  scopes: >-
    +roles free paid premium pro enterprise trial basic staging production development test mobile desktop web ios
    android windows linux macos internal external draft first last other legacy old existing debug offline weekend
  # Verbs, beside those that a request gives orders with.
  actions: >-
    expire last stay remain hold contain need require appear lock approve cancel comment share post renew charge respond
    receive sell listen round compress close sign invite assign allow cost happen occur become work rotate refresh poll
    bill pay redirect begin finish mask truncate resize trigger play exit reset view access collect
  # A number after one of these is a value.
  value_leads: '+auxiliaries to of at with return give respond port code status exit default :'
  # Words that are no part of a sentence's topic.
  joints: '+grammar +auxiliaries +prepositions +conditions +negations only , ; :'
  quantities: >-
    +value_leads size length count amount limit cap maximum max minimum min duration interval threshold rate quota
    status code http exit age timeout expire retry level
  # A number after one of these is a name, as in "step 2".
  numbered: step phase round stage level tier sprint page line task option part number numbered id index
  # So is a number before one of these, as in "check 2 passes".
  test_outcomes: passes fails works succeeds
  # A claim with one of these holds in every case.
  universals: all every any always anyone everyone anybody regardless never nobody
  # What may well be done both before and after something.
  repeatable: test log measure snapshot benchmark hook check record show lint
  seeing: see view visible
  uploading: upload attach
  supplying: have include provide give
  rejecting: reject refuse deny
  accepting: accept allow permit support admit
  # Two orders with one of these verbs leave room for one alternative only.
  single_choice_verbs: store use hash write written
  # These count the same thing.
  attempts: time attempt try retry fail login request call
  # These may count anything.
  any_item: item entry result record
  # A sentence with only these words takes its subject from its ticket's title.
  need_a_subject: +measures expire endpoint button command function job dialog user retry sort label name
  # These offer a possibility, which leaves room for others.
  offers: can support add offer provide accept allow available implement option also test supported
  # A choice before one of these is still a choice, as in "dark theme".
  settings: theme encoding time database file format order mode text colour field orientation
  # A sentence under Out of Scope with one of these explains, and rules nothing out.
  staying: stay stays remain remains keep only beyond other changing changes change
  # The names of the files of one spec.
  spec_files: proposal design tasks spec plan research quickstart data-model
  # What a sentence means unless it says otherwise.
  implied: show include required enable keep automatic
  # Light verbs that still differ from any other verb.
  plain_actions: show display send receive return create enter wait
  users: user person
  general_roles: customer agent
  # These make a bound of an exact amount.
  ceilings: maximum max limit cap quota
  floors: minimum min
  # Names of technologies that are more often ordinary words.
  not_technologies: go swift
  # Words that could stand in any ticket.
  filler: >-
    able above acceptance actual actually again ago already always anybody anymore anyone anything app application apps
    aren around asap attached attachment attention away bad badly based behavior behaviour being below best better big
    bit broke broken bug buggy cannot case change clean code codebase completely correct correctly couldn criteria
    current currently describe didn discussed doesn don done easier easily easy either else etc even ever every everyone
    everything everywhere expect expected fail failing failure fast faster feature few fine fix fixme general getting
    going good great guys happen hard help her here him his idea implement improve improvement incorrect isn issue kind
    know let like look lot love making many maybe might modern most much need never nice nicer none nothing odd off
    often okay one over overall please possible pretty problem proper properly put quick quickly quite really reproduce
    reproduction right same screenshot see seem should shouldn slow software somehow someone something sometimes
    somewhere soon still strange stuff support sure system take tbd thank thing think those today too totally try
    untitled update urgent using very way weird well whatever whole why wip won work wrong yesterday yet
  # A technique says how, and nothing of what anyone would see.
  techniques: >-
    analytics automation caching cache documentation handling integration limiting metrics monitoring
    observability optimisation optimization performance quality rate reliability scalability security stability
    telemetry usability validation layer functionality capability mechanism error
  # Every program has these, so they do not tell one part of it from another.
  generic_parts: >-
    appear before blue box button click color colour confirmation data date day default delete dialog display empty
    field file green hour icon input instead invalid item label less limit list maximum message millisecond minimum
    minute name number occur option output print red response result retry retries return save second show size success
    text three time timeout two under value warning within wait crash hang freeze load
  # These do not say where in the code something is.
  no_place: >-
    project library app application codebase code package repo repository CLI API tool program class command subcommand
    module file
  # These add nothing to what a rule forbids.
  rule_filler: directly anywhere ever code codebase project repository repo app application now yet version all
  # A choice that was made for one of these says nothing of the rest of the project.
  narrow_purposes: >-
    test testing cache caching analytics reporting development local logs logging search sessions scripts docs
    documentation website prototype metrics internal admin frontend backend mobile staging examples benchmarks
  # These do not say what a decision is about.
  decision_filler: format file files written write store stored keep chosen option decision decided data always never
  # A thing to build in one request, and part of the issue form in another.
  form_words: >-
    browser description detail environment error image link picture product project report request step subject summary
    task ticket title todo version video
  # "The existing library" names no package.
  no_package: standard same existing new current client core shared main own
  # Verbs whose effect can be seen, beside those that a request gives orders with.
  visible_actions: >-
    appear contain equal exit output produce respond redirect receive match exist report say open offer prompt
  invisible_actions: handle support do make improve look run

# Forms that the stemmer does not know.
irregular: {
  sent: send, kept: keep, shown: show, hidden: hide, written: write, built: build, held: hold, made: make,
  given: give, taken: take, ran: run, chosen: choose, seen: see, left: leave, thrown: throw, done: do, people: person,
  children: child, gone: go, used: use, uses: use, using: use, deletion: delete, encryption: encrypt,
  retention: retain, expiry: expire, expiration: expire, approval: approve, removal: remove, compression: compress,
  verification: verify, notification: notify, submission: submit, renewal: renew, failure: fail, cancellation: cancel,
  inactivity: inactive, delivery: deliver, payment: pay, storage: store, editable: edit, added: add, adding: add,
  registration: register, deployment: deploy, completion: complete, authentication: authenticate, searchable: search,
  goes: go, confirmation: confirm, installation: install, indentation: indent, collection: collect, rejection: reject,
  authorization: authorize, optimization: optimize}

# The first word of each group stands for the others.
synonyms: [
  delete remove erase purge wipe discard destroy, edit modify change alter amend, email mail, admin administrator,
  show display list visible appear see view, keep retain preserve, image picture photo, config configuration,
  guest anonymous unauthenticated visitor, inactive idle, login signin logon, register signup, app application,
  repository repo, folder directory, database db, customer buyer shopper, date timestamp, start begin launch startup,
  finish complete, retry reattempt, respond response reply, fail unsuccessful wrong incorrect, duplicate taken,
  lock lockout, store save persist, sort sorted, production prod, price cost fee, refresh reload, backup backups,
  publish release, notify alert, purchase buy, doc documentation, height tall high, width wide, employee staff,
  password passphrase, organization organisation org, concurrent simultaneous parallel, attach attachment,
  color colour, invite invitation, validate verify, charge bill, trash bin, automatic automatically, manual manually]

# Light words, but two sentences that differ by one of these pairs are about different things.
counterparts:
  - [send, receive accept]
  - [request, response respond]
  - [run start begin, finish complete]
  - [size large big, number count]
  - [accept read, return]
  - [row, request]
  - [own, other]

# Each line is an axis. A bar divides its values, and the words of one value mean the same.
opposites:
  visibility: show include | hide invisible conceal exclude omit skip
  switch: enable on activate | disable off deactivate
  fate: keep | delete
  need: required mandatory compulsory obligatory | optional
  access: public publicly | private privately
  direction: ascending oldestfirst | descending newestfirst
  sensitivity: casesensitive | caseinsensitive
  timing: synchronous synchronously sync blocking | asynchronous asynchronously async background
  effort: automatic | manual
  rounding: roundup | rounddown
  change: increase raise | decrease reduce lower
  fold: expanded | collapsed
  zone: utc gmt | localtime
  case: uppercase | lowercase | camelcase | snakecase | kebabcase | pascalcase
  side: clientside | serverside
  edge: left | right
  end: top | bottom
  tab: newtab | sametab
  theme: dark | light
  indent: tabs | spaces
  layout: horizontal horizontally | vertical vertically
  queue: fifo | lifo
  dates: ddmmyyyy | mmddyyyy | yyyymmdd iso8601 | epoch
  uniqueness: unique | nonunique
  state: stateful | stateless
  mutability: mutable | immutable
  deletion: softdelete | harddelete
  units: metric | imperial
  shape: portrait | landscape
  tax: gross | net
  bounds: inclusive | exclusive

# The same, but a product may well have several of these. `+family` stands for a family of technologies.yaml.
alternatives:
  format: +format | +markup | pdf | xlsx excel | html
  store: +database | +cache | s3 | memory | disk
  protocol: +API style | websocket
  hash: +password hash | md5 | sha1 | sha256
  framework: +interface library
  language: +language
  cloud: +cloud
  picture: png | jpeg jpg | webp | svg | gif
  transport: https | http
  encoding: utf8 | utf16 | latin1 | ascii
  stream: stdout | stderr
  currency: usd dollars | eur euros | gbp
  day: monday | tuesday | wednesday | thursday | friday | saturday | sunday
  colour: red | green | blue | yellow | orange | grey gray | black | white | purple
  browser: localstorage | sessionstorage | cookie
  licence: mit | gpl | apache | bsd
  signature: rs256 | hs256 | es256
  region: eu europe | usa | uk | canada
  key: uuid | integer
  tongue: english | french | german | spanish | japanese

numbers: {
  zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
  twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90, single: 1, once: 1,
  twice: 2, thrice: 3}
factors: {
  dozen: 12, hundred: 100, thousand: 1000, k: 1000, million: 1000000, half: 0.5, quarter: 0.25}
periods: {
  hourly: hour, daily: day, nightly: day, weekly: week, monthly: month, quarterly: quarter, yearly: year,
  annually: year}

# A pattern, what it measures, and its least and greatest reading: a gigabyte is 1000 or 1024 megabytes.
units:
  ms|msecs?|milliseconds?: [time, 0.001, 0.001]
  s|secs?|seconds?: [time, 1, 1]
  mins?|minutes?: [time, 60, 60]
  h|hrs?|hours?: [time, 3600, 3600]
  '(?:business|working) days?': [time, 86400, 120960]
  d|(?:calendar )?days?|nights?: [time, 86400, 86400]
  weeks?: [time, 604800, 604800]
  fortnights?: [time, 1209600, 1209600]
  months?: [time, 2419200, 2678400]
  quarters?: [time, 7776000, 7948800]
  years?: [time, 31449600, 31622400]
  bytes?: [size, 1, 1]
  ki?b|kilobytes?: [size, 1000, 1024]
  mi?b|megabytes?: [size, 1000000, 1048576]
  gi?b|gigabytes?: [size, 1000000000, 1073741824]
  ti?b|terabytes?: [size, 1000000000000, 1099511627776]
  '%|percent|per cent': [share, 1, 1]
  chars?|characters?: [characters, 1, 1]
  st|nd|rd|th: [ordinal, 1, 1]
  px|pixels?: [pixels, 1, 1]
  '\$|usd|dollars?': [dollars, 1, 1]
  cents?: [dollars, 0.01, 0.01]
  '€|eur|euros?': [euros, 1, 1]
  '£|gbp': [pounds, 1, 1]
  km|kilomet(?:er|re)s?: [distance, 1000, 1000]
  met(?:er|re)s?: [distance, 1, 1]
  kg|kilograms?: [weight, 1000, 1000]
  g|grams?: [weight, 1, 1]
