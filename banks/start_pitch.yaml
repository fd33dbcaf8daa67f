# The wording by which `start` reads a pitch, or the opening of a document. The user confirms the result on a summary.
# The form of a table is described in groundrules/flows/start/tables.py.

# The whole sentence goes to the field.
sentences:
  frame: '(?i){}'
  rules:
    differentiators:
      pattern: '\bunlike\b|\bwhat (?:sets|makes) \w+ (?:apart|different)|^compared (?:to|with)|\bdiffers from'
      match: Unlike a spreadsheet it reminds you
      no_match: People like it
    problem:
      pattern:
        - '^(?:today|currently|right now|at the moment|the problem)\b'
        - '^(?:nobody|no one) (?:knows|remembers|can tell)\b'
        - '^(?:(?!(?:it|an?|never|not|no|nobody|nothing|can|to|must|should|shall|will|so|if|when|who|that|helps?|lets?)\b)[\w-]+ ){1,4}(?:struggles?|wastes? (?:time|hours)|keep (?:losing|forgetting)|(?:is|are) (?:too \w+|hard|tedious|painful|error-prone|no (?:good|easy) way)|loses?|forgets?|miss(?:es)?|lacks?|go(?:es)? missing|gets? lost|(?:costs?|takes?) too|takes? (?:hours|days|ages|forever))\b'
      match: Lent books often go missing
      no_match: You never lose a receipt
    risks:
      pattern: '\b(?:main|biggest|one|the|a|key) (?:risk|worry|concern) is\b|\bI(?:''m| am)? worr|\brisks are\b'
      match: The main risk is spam
      no_match: It scores risk
    constraints:
      pattern:
        - '\b(?:must|should|has to|needs to) (?:not|never|be(?! able)|stay|run|work|comply|fit|start|respond|load)\b'
        - '\b(?:under|within|less than) \$?\d+ ?(?:ms|seconds?|s|[kmg]b)\b|\bbudget (?:is|of)\b'
        - '\bno (?:\w+ )?dependencies|^(?:it )?(?:works|runs) offline|\b(?:gdpr|hipaa|wcag)\b'
        - '\bshall (?:not|never)\b'
      match: It must work offline
      no_match: Users must be able to log in

# The matching words go to the field.
phrases:
  frame: '(?i)\b(?:{})\b'
  rules:
    timeline:
      pattern:
        - '(?:by|before|due|in) (?:the )?(?:end of )?(?:\d\d? )?(?:january|february|march|april|may|june|july|august|september|october|november|december|q[1-4]|next (?:week|month|year)|\d{4}-\d\d-\d\d)(?: \d{1,4}){0,2}'
        - '(?:in|within|over|have) (?:\d+|an?|one|two|three|four|six|eight) (?:week(?:end)?|month)s?'
      match: Ship it by March
      no_match: Sort by month
    architecture:
      pattern: '(?:modular )?monolith|microservices|serverless|(?:local|offline)-first|client-server|event-driven'
      match: A modular monolith
      no_match: A server
    key_decisions:
      pattern:
        - '[tb]dd|test-driven(?: development)?|strict typ(?:ing|es)|trunk-based(?: development)?'
        - 'conventional commits|monorepo'
      match: "Go, with TDD"
      no_match: A driving test
    platforms:
      pattern:
        - 'instagram|tiktok|linkedin|twitter|facebook|youtube|reddit|pinterest|product hunt|email|newsletter|blog'
        - 'google ads|(?-i:X)(?=[,.]| and)'
      match: Posts on TikTok
      no_match: X marks the spot
    devices:
      pattern: 'mobile|desktop|tablets?|phones?|iphone|ipad|ios|android|watch|tv'
      match: For tablets
      no_match: For tables
    deliverable:
      pattern:
        - '(?:an? )?(?:(?:written|short|final|\d+-page) )?(?:report|white ?paper|paper|slide deck|memo|presentation)'
      match: It ends in a written report
      no_match: A reporter
    hazards: # offered as risks, and not taken unless the user picks them
      pattern:
        - '(?:integrat\w+|syncs?|syncing|imports?|connects?) (?:with|to|from) (?:the )?(?-i:[A-Z][\w.]*\w(?: [A-Z]\w+){0,2})'
        - '(?-i:(?!REST|The |An? )[A-Z]\w+(?: [A-Z]\w+)? (?:API|integration))'
        - '(?:personal|health|medical|patient|financial|location|customer|sensitive) (?:data|records|information)'
        - 'payments|passwords|(?:real-time|offline) (?:sync|collaboration|editing)|data migration|gdpr|hipaa'
      match: Sync with Goodreads
      no_match: Sync with friends

# What the pitch calls the project.
kinds:
  frame: '(?i)\b(?:{})\b'
  rules:
    software:
      pattern:
        - 'app|application|cli|api|tool|library|service|platform|bot|plugin|extension|game|website|software|system'
      match: A tool for cooks
      no_match: A toolbox
    marketing:
      pattern: 'campaign|marketing (?:plan|strategy|push)|content (?:calendar|strategy)|go-to-market'
      match: A launch campaign
      no_match: A market stall
    design:
      pattern: 'redesign|rebrand|design system|brand identity|wireframes|mockups|logo|style guide'
      match: A new logo
      no_match: A designer
    research:
      pattern:
        - 'research (?:project|into|on|study)|study (?:of|on|into)|(?:literature|systematic) review|investigat\w+'
        - '(?:market|user) research|survey of|^research|competitive analysis'
      match: Research into churn
      no_match: A study timer

# The architecture that a description implies.
shapes:
  frame: '(?i)\b(?:{})\b'
  rules:
    Command-line tool: {pattern: 'cli|command.line (?:tool|app|program)', match: A CLI for notes, no_match: A clinic}
    Web app: {pattern: 'web ?app(?:lication)?|web ?site', match: A web app, no_match: A web of trust}
    Mobile app: {pattern: '(?:mobile|ios|android) app', match: An iOS app, no_match: Mobile homes}
    Desktop app: {pattern: 'desktop app(?:lication)?', match: A desktop app, no_match: Desktop wallpaper}
    Browser extension:
      pattern: '(?:browser|chrome|firefox) extension'
      match: A Chrome extension
      no_match: A file extension
    API service:
      pattern: '(?:(?<=\ba )|(?<=\ban ))(?:rest |http |graphql )?api(?: service)?'
      match: A REST API
      no_match: It calls the API

# The `preferences` of the JSON result, found in the key decisions.
preferences:
  frame: '(?i){}'
  rules:
    tdd: {pattern: '\btdd\b|test.driven|tests? (?:first|before)', match: Write tests first, no_match: Write tests}
    strict-mode: {pattern: 'strict', match: Strict typing, no_match: Static typing}
    few-dependencies:
      pattern: '(?:few|no|avoid|minimal) (?:\w+ )?dependenc'
      match: Few dependencies
      no_match: Pin dependencies
    conventional-commits: {pattern: 'conventional commits', match: Use conventional commits, no_match: Small commits}

# What a description is about. It decides which options are offered.
subjects:
  frame: '(?i)\b(?:{})s?\b'
  rules:
    phones: {pattern: 'mobile|ios|android|phone', match: An Android app, no_match: A phonetics course}
    web: {pattern: 'web|website|site|saas|dashboard|browser|online|portal', match: An online shop, no_match: A webinar}
    installed:
      pattern: 'cli|command.line|library|desktop|extension|plugin'
      match: Command-line tool
      no_match: Web app
