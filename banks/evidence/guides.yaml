# What is read from the README and the contributor guides.

# The names of guides.
guide:
  whole: '(?i)(contributing|contribute|hacking|development|developing|(developer|maintainer)s?[-_]guide|developers?|building|testing)(\.(md|mdx|markdown|rst|txt|adoc))?'
  match: CONTRIBUTING.md
  miss: CONTRIBUTORS.md

# The headings of a README that are about working on the project.
for_contributors:
  search:
    - '(?i)develop|contribut|hacking|\btests?\b|testing|\bbuild(ing)?\b|from source|local(ly)?\b|lint'
    - 'scripts|commands'
  match: Running the tests
  miss: Usage

# The headings of a guide under which the commands are for a hosted machine, and not for a clone on one's own.
hosted:
  search: '(?i)\b(codex|cursor cloud|cloud (agent|environment)s?|codespaces?|gitpod|replit|devin)\b'
  match: Codex Cloud Setup
  miss: Cloud storage

# A README's opening: the headings that it may stand under, and sentences that do not say what the project is.
introduction: {start: '(?i)about|overview|intro|what is|description|summary|readme', match: Overview, miss: Install}
not_a_purpose:
  search:
    - '(?i)^(todo|tbd|wip|note|warning|important|welcome|please|see |for more|looking for|read |check out|join |available |v?\d|new[:!]|\[!|⚠)'
    - 'bootstrapped with|this template provides|sponsor|thank|[|·•]'
  match: Welcome to Shelf.
  miss: Shelf lends books.

# A sentence, in lower case, that matches states the rule. The templates hold our wording of it.
statements:
  - fact: done
    value: add_tests
    search: '\b(add|include|write|provide|come with|accompanied by|needs?|requires?) (\w+,? ){0,3}(tests|a test)\b'
    match: please add tests for new code
    miss: the tests are slow
  - fact: done
    value: tests
    search:
      - '{{must}}\b(tests?( suite)?\b.{0,25}\bpass|pass\b.{0,20}\btests)|\btests? (must|should) pass'
      - '\brun (all |the )+tests?( suite)? before'
    match: make sure the tests pass
    miss: the tests pass quickly
  - fact: done
    value: static
    search: '{{must}}\b(code lints\b|lint\w*.{0,25}\bpass|pass\w*\b.{0,25}\blint)'
    match: make sure your code lints
    miss: we lint in ci
  - fact: done
    value: docs
    search: '\b(update|add|include) (the |any |relevant |and |tests |or |update )*(docs|documentation) (if|when|for|as|to reflect|accordingly)'
    match: update the docs if needed
    miss: the docs are built nightly
  - fact: done
    value: changelog
    search: '\b(add|include|update|mention)\b.{0,50}\b(change ?log|changes\.(md|rst))\b'
    match: add a line to the changelog
    miss: see the changelog
  - fact: isolation
    value: no_pull_requests
    search: '\b{{do_not}} (open|send|submit|accept) (any |github )?(pull requests|prs)([.;,]|$)'
    match: do not open pull requests.
    miss: do not open pull requests for typos
  - fact: isolation
    value: worktree
    search: '\b(use|create|work in) an? (\w+ ){0,2}worktree'
    match: work in a separate worktree
    miss: remove the worktree
  - fact: isolation
    value: branch
    search:
      - '\b(create|make|use|open|start|check ?out|work (on|in)) (a|your)( \w+){0,2} branch'
      - '\bfork (the|this) (repo|project)|\b{{not}} (commit|push) (directly )?to `?(main|master)'
    match: create a feature branch
    miss: the main branch is stable
  - fact: isolation
    value: direct
    search: '(^|\bwe )(commit|push) (directly|straight) (to|on) `?(main|master|trunk)'
    match: we commit directly to main
    miss: bots commit directly to main
  - fact: commits
    value: conventional
    search: '\bconventional ?commits?\b'
    match: we use conventional commits
    miss: write clear commits
  - fact: requires
    value: sign_off
    search: '\bsigned-off-by\b|\bgit commit --signoff\b|\bsign.off (on )?(your|all|each|every) commit'
    match: sign off your commits
    miss: sign the agreement
  - fact: dependencies
    value: ask
    search: '\b(discuss|ask|an issue)\b.{0,40}\bbefore adding (a |any |new )*dependenc'
    match: ask before adding a dependency
    miss: install the dependencies
  - fact: dependencies
    value: avoid
    search: '\b{{do_not}} (add(ing)?|introduc\w+) (a |any |new |external |runtime )*dependenc'
    match: avoid adding new dependencies
    miss: update the dependencies

# Only a sentence with one of these is looked at, and it states no rule if its other words negate.
topic:
  search: 'test|lint|doc|change|pull|prs|worktree|branch|fork|main|master|trunk|commit|sign|depend|contribution'
  match: add tests
  miss: thank you
negated: {search: '\b({{not}}|no need|no longer|optional\w*|automatically)\b', match: 'you need not ', miss: 'please '}

# A section with such a heading, in lower case, is linked to and never repeated. So is a file with such a name.
sections:
  - fact: rules
    whole:
      - '(\w+ ){0,2}((cod(e|ing)|naming) (style|conventions?|standards?|guidelines?)|style ?guides?)( (and|&) \w+| guide\w*)?'
      - 'style|conventions'
    match: code style
    miss: style of the logo
  - fact: commits
    whole: '(\w+ )?commit (messages?|guidelines?|conventions?|style|format)( \w+)?|commits'
    match: commit messages
    miss: commit access
  - fact: release
    whole: '(\w+ing (a |the )?(new )?)?releas(e|es|ing)( process| steps| checklist| a new version)?'
    match: release process
    miss: release notes
  - fact: ai_policy
    whole:
      - '(?!.* with )(.* )?(ai|llms?|genai)[ -](usage|use|policy|tools?|assist\w+|generated|contrib\w+)\b.*'
      - '(.* )?(use of|using|policy on|generative) (ai|llms?)\b.*'
    match: ai usage policy
    miss: ai-assisted development with an editor
  - {fact: planning, whole: 'design (docs?|proposals?)|rfcs?( process)?|planning', match: rfcs, miss: design}
  - fact: priorities
    whole: '(design |guiding |core )?(principles|priorities|tenets|philosophy)'
    match: guiding principles
    miss: principal authors
files:
  - fact: ai_policy
    whole: '(?i)(ai|llm)([-_](usage|use|contributions?))?[-_](policy|usage|guidelines)\.(md|rst)'
    match: AI_POLICY.md
    miss: AI.md
  - fact: rules
    whole: '(?i)(style([-_]?guide|[-_]and[-_]\w+([-_]practices)?)?|conventions|cod(e|ing)[-_](style|standards|guidelines))\.(md|rst)'
    match: STYLE_GUIDE.md
    miss: style.css
  - {fact: release, whole: '(?i)releas(e|ing)([-_]process)?\.(md|rst)', match: RELEASING.md, miss: RELEASE_NOTES.md}

# Guides to read before some kind of work, by name. The template words each kind. In a docs folder only the kinds
# marked `in_docs` count, because the rest are as likely to be about using the project.
reading:
  architecture:
    whole: '(?i)((system|technical)[-_])?architecture([-_](overview|guide))?|internals|(project|code|repo|repository|directory|folder)[-_](structure|layout)|directories|(package|code)[-_]?map'
    match: ARCHITECTURE
    miss: architectures
    in_docs: true
  frontend: {whole: '(?i)front[-_]?end([-_](guide\w*|architecture))?', match: FRONTEND, miss: frontend-api}
  backend: {whole: '(?i)back[-_]?end([-_](guide\w*|architecture))?', match: BACKEND, miss: backends}
  api: {whole: '(?i)api[-_](design|guidelines|conventions|style([-_]?guide)?)', match: API-DESIGN, miss: api-reference, in_docs: true}
  design: {whole: '(?i)design([-_]system)?', match: DESIGN, miss: designers}
  database: {whole: '(?i)(database|db)([-_](changes|migrations))?', match: database-changes, miss: databases}
  testing: {whole: '(?i)test(ing|s)([-_]guide\w*)?', match: TESTING, miss: testimonials}
  writing: {whole: '(?i)writing[-_](style|guide\w*)', match: WRITING_STYLE, miss: writing-plugins}
  development:
    whole: '(?i)(local[-_])?develop(ment|ing)|hacking|developers?([-_]guide)?|dev(eloper|elopment)?[-_](setup|guide)'
    match: DEVELOPMENT
    miss: developer-mode
    in_docs: true
reading_folders:
  architecture: {whole: '(?i)architecture|internals', match: architecture, miss: architectures}
  decisions: {whole: '(?i)adrs?|(architecture[-_])?decisions|decision[-_]records', match: adr, miss: address}
  guides:
    whole: '(?i)dev|development|(dev|developers?|contributors?)[-_](guides?|docs)|contributing|hacking'
    match: developer_guides
    miss: developers

# The label of a link to a guide on another site.
guide_link:
  search: '(?i)\b(develop(er|ment)|contribut(ing|ion|or))(s|.s)? (guide(line)?s?|docs|documentation|handbook)\b'
  match: Developer Guide
  miss: Contributors

# The usual names of branches that pull requests target, and words that show a guide to be speaking of those.
base_branches: [main, master, trunk, develop, development, dev, next, staging, canary]
about_the_base:
  search: '(?is)\A(?=.*\b(branch|pull request|prs?\b)).*\b(target\w*|against|base branch|branch(ed)? (from|off))\b'
  match: Branch from `next`.
  miss: Run the `dev` target.

# A sentence that may turn outside work away. It is quoted whole, so that the reader judges what it says.
refusal:
  search:
    - '(?i)\b({{not}}|no longer) (\w+ ){0,2}(accept|merg|tak)\w* (any )?(external|outside|unsolicited|community|third.party) (code )?(pull requests|prs|contributions)'
    - '\b({{not}}|no longer) (\w+ ){0,2}(accept|merg|tak)\w* (any )?(code )?(pull requests|prs|contributions) (from|at this time|right now)'
    - '\b(external|outside|unsolicited) (pull requests|prs|contributions) (are|will) ({{not}}|no longer)'
  match: We do not accept pull requests from outside.
  miss: We accept outside contributions.
