# The three documents. A bullet is `label: source`, and the sources are in flows/start/scaffolding/contents.py.
# What is empty is left out; the other sections keep their numbers.

teams: # what a file in .groundrules/templates/ may change; docs/team.md lists the same
  flow: start
  sections:
    requirements: [intro, general, functional, qualities, interfaces, acceptance]
    design: [intro, architecture, components, data, qualities, constraints]
    whiteboard: [goal, overview, done]
  unordered: []
  keep_heading: []
  wording: [requirements.title, design.title, labels.*]

labels: # the short ones, which a team may spell out
  {Desc: Desc, Perf: Perf, Sec: Sec, Scale: Scale, UX: UX, UI: UI, Rel to SRS: Rel to SRS, Fault: Fault}

requirements:
  title: SRS
  about: the requirements
  limit: 50 # an existing file with more lines is kept
  sections:
    - {key: intro, heading: "## 1. Intro", bullets: {Desc: description, Assumed: unreviewed}}
    - key: general
      heading: "## 2. General"
      bullets:
        Context: problem
        Users: users
        Value: value
        Differentiators: differentiators
        Assumptions/Constraints: other_constraints
        Timeline: timeline
        Risks: risks
        Out of scope: out_of_scope
    - {key: functional, heading: "## 3. Functional Reqs", block: requirements}
    - key: qualities
      heading: "## 4. Non-Functional"
      bullets: {Perf: Perf, Reliability: Reliability, Sec: Sec, Scale: Scale, UX: UX}
    - {key: interfaces, heading: "## 5. Interfaces", bullets: {UI: devices, Platforms: platforms}}
    - {key: acceptance, heading: "## 6. Acceptance", bullets: {Deliverable: deliverable, Criteria: criteria}}

design:
  title: SDS
  about: the design
  limit: 50
  sections:
    - {key: intro, heading: "## 1. Intro", bullets: {Purpose: description, Rel to SRS: coverage, Assumed: unreviewed}}
    - key: architecture
      heading: "## 2. Arch"
      bullets:
        Pattern: architecture
        Stack: stack
        Runtime: runtime
        Decisions: decisions
        Deploy: deploy_target
        Proposed design: approach
        Proposed stack, not chosen yet: proposed_stack
    - {key: components, heading: "## 3. Components", block: components}
    - {key: data, heading: "## 4. Data", bullets: {Stores: stores, Proposed entities: data}}
    - {key: qualities, heading: "## 6. Non-Functional", bullets: {Scale: Scale, Fault: Reliability, Sec: Sec}}
    - {key: constraints, heading: "## 7. Constraints", bullets: {Deferred: out_of_scope}}

whiteboard:
  about: notes on the task at hand
  limit: 10
  sections:
    - {key: goal, heading: "## Goal", text: goal}
    - key: overview
      heading: "## Overview"
      sections:
        - {heading: "### Context", text: problem}
        - {heading: "### Current State", list: assets}
        - {heading: "### Discovered Context", bullets: {README: readme}, block: tree}
        - {heading: "### Constraints", list: constraints}
    - {key: done, heading: "## Definition of Done", block: done}

# A constraint goes under the first quality whose words it has.
qualities:
  Sec: secur\w+|encrypt\w*|privacy|gdpr|hipaa|soc ?2|pci|tls|https
  Perf: performance|latency|throughput|\d+ ?(?:ms|milliseconds|fps)|p9[59]|response times?|load times?
  Reliability: uptime|availability|reliab\w+|backups?|failover
  Scale: scalab\w+|concurrent|simultaneous
  UX: accessib\w+|wcag|usability|screen readers?|responsive

stores: postgres\w*|mysql|mariadb|sqlite\w*|mongo\w*|redis|valkey|dynamodb|supabase|firestore|duckdb|elasticsearch

phrases:
  coverage: "{numbers} of [requirements.md](requirements.md)"
  unreviewed: An agent drafted parts of this, and nobody has reviewed them. .planning/PROJECT.md lists them.
  more: "… and {count} more"
