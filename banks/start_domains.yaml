# The parts that many projects have. `start` groups requirements by them, and names phases after them.
#   stage     how early it is built: foundation, access, feature, follow_up, polish or launch
#   family    domains of one family share a phase before others do
#   anywhere  it counts anywhere in a requirement, and not only among its first words
# The form of a table is described in groundrules/flows/start/tables.py.

# For software.
software:
  frame: '(?i)(?<![\w-])(?:{})s?(?!\w)'
  rules:
    project skeleton:
      stage: foundation
      family: base
      pattern:
        - 'scaffold\w*|boilerplate|skeleton|monorepo|project (?:set-?up|structure)'
        - '(?:set ?up|initiali[sz]e) (?:\S+ ){0,3}(?:project|repo|repository|environment)'
      match: set up the repo
      no_match: set up a meeting
    continuous integration:
      stage: foundation
      family: base
      pattern: 'ci|continuous integration'
      match: set up ci
      no_match: city map
    data model:
      stage: foundation
      family: base
      anywhere: true
      pattern: 'data model|(?:database|db|sql) (?:schema|migration|table)|schema for'
      match: database schema
      no_match: price model
    storage:
      stage: foundation
      family: base
      pattern: 'database|storage|persist\w*|sqlite|postgres(?:ql)?|mysql|mongodb'
      match: persist drafts
      no_match: store opening hours
    accounts:
      stage: access
      family: accounts
      pattern:
        - 'sign[- ]?up|(?:user|an|their|my) account|user (?:registration|profile|management)'
        - 'register(?= with| and| using| online| by| as| themselves|,|$)|account (?:creation|registration)'
        - '(?:patient|customer|member|client|self)[- ]registration'
      match: sign up with email
      no_match: register a complaint
    sign-in:
      stage: access
      family: accounts
      pattern: '(?:log|sign)[- ]?(?:in|out)|auth|authenticat\w+|password|oauth2?|sso|2fa|mfa|two-factor'
      match: log in
      no_match: log a run
    permissions:
      stage: access
      family: accounts
      pattern: 'rbac|role-based|access control|permission|(?:user|admin) role|authori[sz]ation'
      match: role-based access
      no_match: cast a role
    encryption: {stage: feature, family: secrecy, pattern: 'encrypt\w*', match: encrypt notes, no_match: cryptic clues}
    search: {stage: follow_up, family: search, pattern: 'search\w*', match: search books, no_match: research notes}
    filters:
      stage: follow_up
      family: search
      pattern: 'filter(?:ing)?'
      match: filter by tag
      no_match: unfiltered view
    payments:
      stage: follow_up
      family: money
      pattern: 'pay|payment|stripe|paypal|refund'
      match: pay by card
      no_match: payload size
    checkout: {stage: follow_up, family: money, pattern: 'checkout', match: checkout page, no_match: check a box}
    billing:
      stage: follow_up
      family: money
      pattern: 'billing|subscription'
      match: monthly subscription
      no_match: billboard
    notifications:
      stage: follow_up
      family: messages
      anywhere: true
      pattern: 'notif\w+'
      match: notify the owner
      no_match: notice board
    reminders:
      stage: follow_up
      family: messages
      anywhere: true
      pattern: 'remind(?:er)?'
      match: send reminders
      no_match: remainder
    alerts: {stage: follow_up, family: messages, pattern: 'alert', match: price alerts, no_match: alertness quiz}
    dashboard: {stage: follow_up, family: insight, pattern: 'dashboard', match: sales dashboard, no_match: dash cam}
    reports:
      stage: follow_up
      family: insight
      pattern: 'report(?:ing)?(?! an? )'
      match: weekly reports
      no_match: report a bug
    analytics:
      stage: follow_up
      family: insight
      pattern: 'analytics'
      match: usage analytics
      no_match: analyse a file
    statistics:
      stage: follow_up
      family: insight
      pattern: 'statistics|stats'
      match: reading stats
      no_match: status page
    charts: {stage: follow_up, family: insight, pattern: 'chart', match: draw charts, no_match: charter a boat}
    import:
      stage: follow_up
      family: exchange
      pattern: 'import(?:ing)?'
      match: import contacts
      no_match: important dates
    export:
      stage: follow_up
      family: exchange
      pattern: 'export(?:ing)?'
      match: export as csv
      no_match: exporter list
    backups: {stage: follow_up, family: exchange, pattern: 'back ?up', match: nightly backup, no_match: go back}
    sharing: {stage: follow_up, family: exchange, pattern: 'share|sharing', match: share a list, no_match: shareholders}
    sync:
      stage: follow_up
      family: exchange
      pattern: 'sync|synchroni[sz]\w+'
      match: sync devices
      no_match: async jobs
    webhooks: {stage: follow_up, family: exchange, pattern: 'webhook', match: call webhooks, no_match: web page}
    administration:
      stage: follow_up
      family: admin
      pattern: 'admin (?:panel|page|console|area|interface|tool)'
      match: admin panel
      no_match: an admin can pin
    moderation:
      stage: follow_up
      family: admin
      pattern: 'moderat(?:e|ion)'
      match: moderate comments
      no_match: modern look
    audit log:
      stage: follow_up
      family: admin
      pattern: 'audit (?:log|trail)'
      match: audit trail
      no_match: audit the stock
    accessibility:
      stage: polish
      family: look
      anywhere: true
      pattern: 'accessibility|wcag|a11y|screen[- ]reader|keyboard navigation'
      match: screen reader support
      no_match: access a file
    themes:
      stage: polish
      family: look
      pattern: 'dark (?:mode|theme)|theme|theming'
      match: dark mode
      no_match: dark chocolate
    responsive layout:
      stage: polish
      family: look
      pattern: 'responsive|mobile[- ]friendly'
      match: mobile-friendly pages
      no_match: mobile number
    translations:
      stage: polish
      family: look
      anywhere: true
      pattern: 'i18n|locali[sz]ation|internationali[sz]ation|multi-?lingual'
      match: localisation
      no_match: local files
    performance:
      stage: polish
      family: quality
      anywhere: true
      pattern:
        - 'performance|latency|fast|p9[59]|response time|load time|concurrent user'
        - '(?:under|within|less than) [\d.]+ ?(?:ms|s|seconds?|milliseconds?)'
      match: loads in under 2 seconds
      no_match: under 2 days
    security:
      stage: polish
      family: quality
      pattern: 'security|owasp|rate[- ]limit\w*'
      match: rate limiting
      no_match: rate a book
    privacy:
      stage: polish
      family: quality
      pattern: 'gdpr|privacy|hipaa'
      match: gdpr consent
      no_match: private notes
    reliability:
      stage: polish
      family: quality
      pattern: 'uptime|reliability|error handling'
      match: error handling
      no_match: error list
    tests:
      stage: polish
      family: quality
      pattern: '(?:unit|integration|e2e|end-to-end) test(?:ing)?|test (?:coverage|suite)'
      match: unit tests
      no_match: test a recipe
    documentation:
      stage: launch
      family: launch
      pattern: 'documentation|docs|readme|user (?:guide|manual)|man page|changelog'
      match: write a user guide
      no_match: upload a document
    deployment:
      stage: launch
      family: launch
      pattern: 'deploy(?:ment|ed)?|docker'
      match: deploy to production
      no_match: employ staff
    release:
      stage: launch
      family: launch
      pattern: 'app store|play store|pypi|homebrew|(?:public|beta|product) (?:launch|release)|go[- ]live'
      match: publish to pypi
      no_match: release a lock

# For marketing, design and research.
deliverables:
  frame: '(?i)(?<![\w-])(?:{})s?(?!\w)'
  rules:
    literature review:
      stage: foundation
      family: study
      pattern: 'literature'
      match: read the literature
      no_match: literal quotes
    audit: {stage: foundation, family: study, pattern: 'audit', match: content audit, no_match: audio clips}
    research questions:
      stage: foundation
      family: study
      pattern: 'research question'
      match: research questions
      no_match: quiz questions
    competitor analysis:
      stage: foundation
      family: study
      pattern: 'competit\w+'
      match: compare competitors
      no_match: complete the set
    personas: {stage: foundation, family: study, pattern: 'persona', match: three personas, no_match: personal stories}
    recruiting: {stage: foundation, family: study, pattern: 'recruit\w*', match: recruit nurses, no_match: recall rates}
    strategy: {stage: access, family: plan, pattern: 'strategy', match: channel strategy, no_match: strata}
    positioning:
      stage: access
      family: plan
      pattern: 'positioning|messaging'
      match: key messaging
      no_match: a message
    calendar: {stage: access, family: plan, pattern: 'calendar', match: content calendar, no_match: call list}
    logo: {stage: access, family: identity, pattern: 'logo', match: new logo, no_match: logout}
    colours and type:
      stage: access
      family: identity
      pattern: 'palette|typography'
      match: colour palette
      no_match: type a list
    wireframes: {stage: access, family: identity, pattern: 'wireframe', match: draw wireframes, no_match: frame a print}
    interviews:
      stage: access
      family: fieldwork
      pattern: 'interview'
      match: interview nurses
      no_match: internal memo
    survey: {stage: access, family: fieldwork, pattern: 'survey|questionnaire', match: run a survey, no_match: surveyor}
    prototype: {stage: follow_up, family: trial, pattern: 'prototype', match: clickable prototype, no_match: protocol}
    usability tests: {stage: follow_up, family: trial, pattern: 'usability', match: usability sessions, no_match: usage}
    analysis:
      stage: follow_up
      family: trial
      pattern: 'analy[sz]e|analysis|synthesi[sz]e?'
      match: analyse the answers
      no_match: analog clock
    report: {stage: launch, family: results, pattern: 'report', match: final report, no_match: reporter}
    presentation:
      stage: launch
      family: results
      pattern: 'present|presentation|slide'
      match: slide deck
      no_match: presence
    hand-off: {stage: launch, family: results, pattern: 'hand-?(?:off|over)', match: handover notes, no_match: handbook}
    measurement:
      stage: launch
      family: results
      pattern: 'measure|kpi|analytics|metric'
      match: track kpis
      no_match: metre
    launch:
      stage: launch
      family: results
      pattern: 'launch (?:event|day)'
      match: launch event
      no_match: launch posts
    guidelines:
      stage: launch
      family: results
      pattern: 'guideline|style guide'
      match: style guide
      no_match: city guide
