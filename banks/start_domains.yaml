# The parts that many projects have. `start` keeps the requirements of one domain together.
# `stage` says how early it is built: foundation, feature or polish. The first rule that matches counts.
# The form of a table is described in groundrules/flows/start/tables.py.

# For software.
software:
  frame: '(?i)(?<![\w-])(?:{})s?(?!\w)'
  rules:
    base:
      stage: foundation
      pattern:
        - 'scaffold\w*|boilerplate|skeleton|monorepo|project (?:set-?up|structure)'
        - '(?:set ?up|initiali[sz]e) (?:\S+ ){0,3}(?:project|repo|repository|environment)|ci|continuous integration'
        - 'data model|(?:database|db|sql) (?:schema|migration|table)|schema for'
        - 'database|storage|persist\w*|sqlite|postgres(?:ql)?|mysql|mongodb'
      match: set up the repo
      no_match: set up a meeting
    accounts:
      stage: foundation
      pattern:
        - 'sign[- ]?up|(?:user|an|their|my) account|user (?:registration|profile|management)'
        - 'register(?= with| and| using| online| by| as| themselves|,|$)|account (?:creation|registration)'
        - '(?:patient|customer|member|client|self)[- ]registration'
        - '(?:log|sign)[- ]?(?:in|out)|auth|authenticat\w+|password|oauth2?|sso|2fa|mfa|two-factor'
        - 'rbac|role-based|access control|permission|(?:user|admin) role|authori[sz]ation'
      match: sign up with email
      no_match: register a complaint
    search:
      stage: feature
      pattern: 'search\w*|filter(?:ing)?'
      match: search books
      no_match: research notes
    money:
      stage: feature
      pattern: 'pay|payment|stripe|paypal|refund|checkout|billing|subscription'
      match: pay by card
      no_match: payload size
    messages:
      stage: feature
      pattern: 'notif\w+|remind(?:er)?|alert'
      match: notify the owner
      no_match: notice board
    insight:
      stage: feature
      pattern: 'dashboard|report(?:ing)?(?! an? )|analytics|statistics|stats|chart'
      match: sales dashboard
      no_match: dash cam
    exchange:
      stage: feature
      pattern: 'import(?:ing)?|export(?:ing)?|back ?up|share|sharing|sync|synchroni[sz]\w+|webhook'
      match: import contacts
      no_match: important dates
    admin:
      stage: feature
      pattern: 'admin (?:panel|page|console|area|interface|tool)|moderat(?:e|ion)|audit (?:log|trail)'
      match: admin panel
      no_match: an admin can pin
    look:
      stage: polish
      pattern:
        - 'accessibility|wcag|a11y|screen[- ]reader|keyboard navigation|dark (?:mode|theme)|theme|theming'
        - 'responsive|mobile[- ]friendly|i18n|locali[sz]ation|internationali[sz]ation|multi-?lingual'
      match: screen reader support
      no_match: access a file
    quality:
      stage: polish
      pattern:
        - 'performance|latency|fast|p9[59]|response time|load time|concurrent user'
        - '(?:under|within|less than) [\d.]+ ?(?:ms|s|seconds?|milliseconds?)|security|owasp|rate[- ]limit\w*'
        - 'gdpr|privacy|hipaa|uptime|reliability|error handling'
        - '(?:unit|integration|e2e|end-to-end) test(?:ing)?|test (?:coverage|suite)'
      match: loads in under 2 seconds
      no_match: under 2 days
    launch:
      stage: polish
      pattern:
        - 'documentation|docs|readme|user (?:guide|manual)|man page|changelog|deploy(?:ment|ed)?|docker'
        - 'app store|play store|pypi|homebrew|(?:public|beta|product) (?:launch|release)|go[- ]live'
      match: write a user guide
      no_match: upload a document

# For marketing, design and research.
deliverables:
  frame: '(?i)(?<![\w-])(?:{})s?(?!\w)'
  rules:
    study:
      stage: foundation
      pattern: 'literature|audit|research question|competit\w+|persona|recruit\w*'
      match: read the literature
      no_match: literal quotes
    plan:
      stage: foundation
      pattern: 'strategy|positioning|messaging|calendar'
      match: channel strategy
      no_match: strata
    identity:
      stage: foundation
      pattern: 'logo|palette|typography|wireframe'
      match: new logo
      no_match: logout
    fieldwork:
      stage: foundation
      pattern: 'interview|survey|questionnaire'
      match: interview nurses
      no_match: internal memo
    trial:
      stage: feature
      pattern: 'prototype|usability|analy[sz]e|analysis|synthesi[sz]e?'
      match: clickable prototype
      no_match: protocol
    results:
      stage: polish
      pattern:
        - 'report|present|presentation|slide|hand-?(?:off|over)|measure|kpi|analytics|metric|launch (?:event|day)'
        - 'guideline|style guide'
      match: final report
      no_match: reporter
