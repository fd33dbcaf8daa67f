# The questions of `groundrules start`. docs/architecture.md explains the keys.
# Conditions, {fillers} and option sources are functions in groundrules/flows/start/.
# `field` is the part of the project that a question fills; a question whose field is known is not asked.

vision:
  - {key: opener, title: The idea, ask: [vision.opener, vision.pitch]}
  - {key: opening, title: The idea, ask: [vision.opening]}
  - {key: narrowing, title: The idea, ask: [vision.first-thing]}
  - {key: narrowing-again, title: The idea, ask: [vision.first-action]}
  - {key: vision, title: Vision, ask: [vision.name, vision.users, vision.value, vision.problem]}
  - {key: vision-close, title: Vision, ask: [vision.differentiators, vision.risks], summary: vision.summary}

requirements:
  - key: requirements
    title: Requirements
    ask: [requirements.features, requirements.out-of-scope, requirements.constraints, requirements.assets]
  - key: slots
    title: Requirements
    ask:
      - requirements.stack
      - requirements.architecture
      - requirements.key-decisions
      - requirements.deploy-target
      - requirements.platforms
      - requirements.devices
      - requirements.deliverable
  - {key: requirements-close, title: Requirements, ask: [requirements.timeline], summary: requirements.summary}

preferences:
  - {key: preferences, title: Preferences, ask: [preferences.mode, preferences.depth, preferences.cost]}

scaffolding:
  - key: scaffolding
    title: Scaffolding
    ask: [scaffold.documents, scaffold.scripts, scaffold.deno, scaffold.devcontainer]
  - {key: scripts, title: Scripts, ask: [scaffold.language, scaffold.commands]}

# A person is asked only these, each under a further condition, and sees one summary. The rest is under F2.
short:
  ask:
    vision.pitch: always
    vision.opening: always
    vision.first-thing: always
    vision.first-action: always
    requirements.features: is_narrow_enough
    requirements.stack: is_narrow_enough
    requirements.platforms: is_narrow_enough
    requirements.devices: is_narrow_enough
    requirements.deliverable: is_narrow_enough
    scaffold.deno: wants_scripts_for_deno
    scaffold.commands: has_no_usual_commands
  corrections: [correct-name, correct-description, correct-users] # which the summary takes over from vision.summary
  joined: # by the key of their stage
    preferences:
      id: preferences.all
      of: [preferences.mode, preferences.depth, preferences.cost]
      header: Preferences
      prompt: How should agents work on it? Tick one of each kind.
      why: these are recorded as decisions
    scaffolding:
      id: scaffold.parts
      of: [scaffold.documents, scaffold.scripts, scaffold.devcontainer]
      header: Scaffolding
      prompt: What else should be written?
      why: each is written only on request

teams: # what a file in .groundrules/banks/ may do; docs/team.md lists the same
  flow: start
  defaults: {section: decisions}
  choices: {section: [decisions, constraints]}
  conditions: [always, is_new_project, has_code, is_marketing, is_design, is_research, is_deployed]
  fillers: [folder]
  may_turn_off:
    [vision.users, vision.value, vision.problem, vision.differentiators, vision.risks, requirements.out-of-scope,
     requirements.constraints, requirements.assets, requirements.stack, requirements.architecture,
     requirements.key-decisions, requirements.deploy-target, requirements.platforms, requirements.devices,
     requirements.deliverable, requirements.timeline, preferences.mode, preferences.depth, preferences.cost,
     scaffold.documents, scaffold.scripts, scaffold.deno, scaffold.devcontainer]
  may_change_options: # each with the keys that must stay
    {requirements.assets: [], requirements.stack: [], requirements.architecture: [], requirements.key-decisions: [],
     requirements.deploy-target: [], requirements.platforms: [], requirements.devices: [],
     requirements.deliverable: [], requirements.timeline: []}
  keep_header: [vision.opener, vision.summary, requirements.summary, preferences.mode, preferences.depth, preferences.cost]
  taken_ids: "vision|requirements|escalation|(CHECKS)-.*"

questions:
  - id: planning.existing
    header: Existing plan
    prompt: This project has its planning files already. Keep them?
    shape: single
    why: a restart replaces PROJECT.md, ROADMAP.md and STATE.md
    options:
      - {key: keep, label: Keep them, description: Only scaffolding is offered, recommended_when: always}
      - {key: restart, label: Start afresh, description: You see the diff first and can undo it, needs_consent: true}

  - id: vision.opener
    header: Start
    prompt: How do you want to describe the project?
    shape: single
    when: needs_a_pitch
    why: nothing here says what it is
    options:
      - {key: pitch, label: In a few sentences, recommended_when: always}
      - {key: from-spec, label: From a PRD or a spec, description: "Paste it, or name its file"}
      - {key: from-url, label: From a web page, description: "Nothing is fetched: paste its text"}
      - {key: other, label: Just the idea, description: "Nothing more is asked; the rest is inferred, and marked so"}

  - id: vision.pitch
    header: Pitch
    prompt: "{pitch_prompt}"
    shape: text
    placeholder: What it is, who it is for, and what it must do
    when: needs_a_pitch
    why: there is nothing to read yet. Whatever you say here is not asked again

  - id: vision.opening
    header: Opening
    prompt: Is {description} a requirement, or only the description?
    shape: single
    when: opens_on_a_description
    why: the rest of the pitch may say all that is to be built
    options:
      - {key: requirement, label: It is a requirement too, description: It is planned and built like the others, recommended_when: always}
      - {key: description, label: It only describes the project}

  - id: vision.first-thing
    header: Scope
    prompt: That covers a lot. Which single thing would you ship before any other?
    shape: text
    placeholder: One thing that a user could do
    when: is_too_broad
    why: nothing in the pitch could be built first

  - id: vision.first-action
    header: Scope
    prompt: Picture the first user on the first day. What do they do with it?
    shape: text
    placeholder: Who does what, and what they get
    when: is_still_too_broad
    why: this is the last try; after it, the plan notes that the scope is open

  - id: vision.name
    field: name
    header: Name
    prompt: What is it called?
    shape: single
    placeholder: another name
    takes_a_word: true
    why: the pitch gives no name
    options:
      - {key: folder, label: "{folder}", description: After its folder, writes: "{folder}", recommended_when: always}
      - {key: undecided, label: No name yet, description: The folder's stands in}

  - id: vision.description
    field: description
    header: Description
    prompt: What is it, in two or three sentences?
    shape: text
    placeholder: What it is and does
    why: you asked to change it

  - id: vision.kind
    field: kind
    header: Type
    prompt: What kind of project is it?
    shape: single
    why: you asked to change it
    options:
      - {key: software, label: Software, writes: software}
      - {key: marketing, label: Marketing or content, writes: marketing}
      - {key: design, label: Design, writes: design}
      - {key: research, label: Research, writes: research}

  - id: vision.users
    field: users
    header: Users
    prompt: Who is it for?
    shape: multi
    placeholder: who will use it
    takes_a_word: true
    why: the pitch does not say
    options_from: likely_users

  - id: vision.value
    field: value
    header: Value
    prompt: What is the one thing that it must get right for them?
    shape: text
    placeholder: what they gain
    why: the pitch does not say

  - id: vision.problem
    field: problem
    header: Problem
    prompt: What goes wrong for them without it?
    shape: text
    placeholder: A sentence is enough
    why: the pitch does not say

  - id: vision.differentiators
    field: differentiators
    header: Difference
    prompt: What do they use today, and why would this be better?
    shape: single
    placeholder: the alternative, and how this differs
    takes_a_word: true
    why: the pitch does not say
    options:
      - {key: describe, label: There is an alternative, wants_text: true}
      - {key: none, label: Nothing like it exists, writes: No similar product is known.}

  - id: vision.risks
    field: risks
    header: Risks
    prompt: What could sink it?
    shape: multi
    placeholder: a risk or an assumption, one to a line
    takes_a_word: true
    why: the pitch does not say
    options_from: likely_risks
    options:
      - {key: none, label: No major unknowns, alone: true, writes: No major unknowns}

  - id: vision.summary
    header: Summary
    prompt: Is this the project?
    shape: single
    why: all that follows rests on it
    options:
      - {key: confirm, label: Looks correct, recommended_when: always}
      - {key: correct-name, label: Correct the name}
      - {key: correct-description, label: Correct the description}
      - {key: correct-users, label: Correct the users}
      - {key: correct-value, label: Correct the value}
      - {key: correct-kind, label: Correct the type}
      - {key: add-missing, label: Add a detail}
      - {key: cancel, label: Cancel, description: Nothing is written; your answers are kept}

  - id: detail
    header: Detail
    prompt: What is missing?
    shape: text
    placeholder: In your own words; each sentence goes where it belongs
    why: you asked to add something

  - id: requirements.features
    field: requirements
    header: Must-haves
    prompt: What must the {version} do?
    shape: single
    placeholder: one must-have to a line
    takes_a_word: true
    why: "{features_gap}"
    options:
      - {key: list-features, label: I will list them, wants_text: true, recommended_when: always}
      - {key: from-spec, label: I will paste a document, wants_text: true}
      - key: defer-to-legion
        label: Propose the smallest {version}
        description: "{minimal}"
        offered_when: has_a_minimum

  - id: requirements.out-of-scope
    field: out_of_scope
    header: Out of scope
    prompt: What will the {version} leave out?
    shape: single
    placeholder: one thing to a line
    takes_a_word: true
    why: agents build whatever is not ruled out
    options:
      - {key: list-out-of-scope, label: I will list it, wants_text: true}
      - {key: none, label: Nothing in particular}

  - id: requirements.constraints
    field: constraints
    header: Constraints
    prompt: Does a budget, a host, a law or anything else limit it?
    shape: single
    placeholder: one limit to a line
    takes_a_word: true
    why: none has been stated
    options:
      - {key: list-constraints, label: I will list the limits, wants_text: true}
      - {key: none, label: Nothing does}

  - id: requirements.assets
    field: assets
    header: Assets
    prompt: What exists already?
    shape: multi
    placeholder: something else to build on
    takes_a_word: true
    when: is_new_project
    why: the folder is empty
    options:
      - {key: repo, label: Code elsewhere, description: Or a project to fork, writes: Code in another repository}
      - {key: designs, label: Designs, writes: Designs}
      - {key: content, label: Content or data, writes: Content}
      - {key: none, label: Nothing yet, alone: true}

  - id: requirements.stack
    field: stack
    header: Stack
    prompt: What will it be built with?
    shape: single
    placeholder: languages, frameworks and stores
    takes_a_word: true
    when: has_code
    why: neither the pitch nor a manifest says
    options:
      - {key: next, label: "TypeScript, Next.js", writes: "TypeScript, Next.js", offered_when: is_for_the_web}
      - {key: django, label: "Python, Django", writes: "Python, Django", offered_when: is_for_the_web}
      - {key: flutter, label: Flutter, writes: "Dart, Flutter", offered_when: is_for_phones}
      - {key: react-native, label: React Native, writes: "TypeScript, React Native", offered_when: is_for_phones}
      - {key: python, label: Python, writes: Python, offered_when: is_for_neither}
      - {key: node, label: TypeScript on Node.js, writes: "TypeScript, Node.js", offered_when: is_for_neither}
      - {key: go, label: Go, writes: Go, offered_when: is_for_neither}
      - {key: no-preference, label: No preference yet}

  - id: requirements.architecture
    field: architecture
    header: Architecture
    prompt: What shape does it have?
    shape: single
    placeholder: another shape, or the patterns that it follows
    takes_a_word: true
    when: has_code
    why: the pitch does not say
    options:
      - {key: web, label: Web app, writes: Web app}
      - {key: api, label: API service, writes: API service}
      - {key: cli, label: Command-line tool, writes: Command-line tool}
      - {key: library, label: Library, writes: Library}

  - id: requirements.key-decisions
    field: key_decisions
    header: Key decisions
    prompt: Which ways of working are settled?
    shape: multi
    placeholder: another tool or method, one to a line
    takes_a_word: true
    when: has_code
    why: they become rules in AGENTS.md
    options:
      - {key: tdd, label: Tests first (TDD), writes: Write the test before the code (TDD).}
      - {key: strict-typing, label: Strict typing, writes: Keep type checking strict.}
      - {key: few-dependencies, label: Few dependencies, writes: Avoid new dependencies.}

  - id: requirements.deploy-target
    field: deploy_target
    header: Deploy target
    prompt: Where will it run?
    shape: single
    placeholder: somewhere else
    takes_a_word: true
    when: is_deployed
    why: the pitch does not say
    options:
      - {key: vercel, label: Vercel, writes: Vercel}
      - {key: cloudflare, label: Cloudflare, writes: Cloudflare}
      - {key: aws, label: AWS, writes: AWS}
      - {key: self-hosted, label: Self-hosted, writes: Self-hosted}
      - {key: undecided, label: Undecided}

  - id: requirements.platforms
    field: platforms
    header: Platforms
    prompt: Where will it be published?
    shape: multi
    placeholder: another channel
    takes_a_word: true
    when: is_marketing
    why: the pitch does not say
    options:
      - {key: linkedin, label: LinkedIn, writes: LinkedIn}
      - {key: x, label: X, writes: X}
      - {key: instagram, label: Instagram, writes: Instagram}
      - {key: tiktok, label: TikTok, writes: TikTok}
      - {key: youtube, label: YouTube, writes: YouTube}
      - {key: newsletter, label: Newsletter, writes: Newsletter}

  - id: requirements.devices
    field: devices
    header: Devices
    prompt: What is it designed for?
    shape: multi
    placeholder: another device or medium
    takes_a_word: true
    when: is_design
    why: the pitch does not say
    options:
      - {key: desktop-web, label: Desktop web, writes: Desktop web}
      - {key: mobile-web, label: Mobile web, writes: Mobile web}
      - {key: ios, label: iOS, writes: iOS}
      - {key: android, label: Android, writes: Android}
      - {key: cross-platform, label: Cross-platform, writes: Cross-platform}

  - id: requirements.deliverable
    field: deliverable
    header: Deliverable
    prompt: What is handed over at the end?
    shape: single
    placeholder: something else
    takes_a_word: true
    when: is_research
    why: the pitch does not say
    options:
      - {key: report, label: A report, writes: Report}
      - {key: slides, label: Slides, writes: Slides}
      - {key: dashboard, label: A dashboard, writes: Dashboard}
      - {key: dataset, label: A dataset, writes: Dataset}

  - id: requirements.timeline
    field: timeline
    header: Timeline
    prompt: When is it needed?
    shape: single
    placeholder: a date
    takes_a_word: true
    why: the pitch does not say
    options:
      - {key: none, label: No deadline}
      - {key: soft, label: Within weeks, writes: "Within weeks, with no firm date"}
      - {key: firm, label: By a date, wants_text: true}
      - {key: urgent, label: This week, writes: "Urgent: within a week of the kickoff"}

  - id: requirements.summary
    header: Summary
    prompt: "{summary_prompt}"
    shape: single
    why: the roadmap is made from it
    options:
      - {key: confirm, label: Looks correct, recommended_when: always}
      - {key: adjust-requirements, label: Adjust the requirements}
      - {key: adjust-scope, label: Adjust what is out of scope}
      - {key: adjust-constraints, label: Adjust the constraints}
      - {key: add-missing, label: Add a detail}
      - {key: cancel, label: Cancel, description: Nothing is written; your answers are kept}

  - id: preferences.mode
    header: Execution mode
    prompt: How closely will you follow the agents' work?
    shape: single
    why: it is recorded as a decision
    options:
      - {key: guided, label: Guided, description: You approve each step, recommended_when: always}
      - {key: autonomous, label: Autonomous, description: You review at checkpoints}
      - {key: collaborative, label: Collaborative, description: You work beside them throughout}

  - id: preferences.depth
    header: Planning depth
    prompt: How finely should the roadmap be cut?
    shape: single
    why: it sets the number of phases, which is never padded
    options:
      - {key: standard, label: Standard, description: Three to six phases, recommended_when: always}
      - {key: quick, label: Quick Sketch, description: Two or three broad phases}
      - {key: deep, label: Deep Analysis, description: Six or more}

  - id: preferences.cost
    header: Cost profile
    prompt: How much should be spent on models?
    shape: single
    why: it is recorded for whoever runs the agents
    options:
      - {key: balanced, label: Balanced, description: The strongest model only for planning, recommended_when: always}
      - {key: economy, label: Economy, description: Cheaper models throughout}
      - {key: premium, label: Premium, description: The strongest model for planning and building}

  - id: roadmap.phases
    header: Phases
    prompt: Is this the right order and grouping?
    shape: list
    placeholder: One phase to a line
    why: each phase is planned and built on its own

  - id: scaffold.documents
    header: Documents
    prompt: Write requirements, design and whiteboard documents in documents/?
    shape: single
    why: they are written only on request
    options:
      - {key: "yes", label: "Yes", description: Filled from your answers and the repository}
      - {key: "no", label: "No"}

  - id: scaffold.scripts
    header: Scripts
    prompt: Add check, test, dev and prod scripts in scripts/?
    shape: single
    when: has_code
    why: they are written only on request
    options:
      - {key: "yes", label: "Yes", description: Scripts that are there already stay}
      - {key: "no", label: "No"}

  - id: scaffold.deno
    header: Deno tooling
    prompt: Should those scripts run on Deno?
    shape: single
    when: may_want_scripts
    why: it decides their language
    options:
      - {key: "yes", label: "Yes", description: Whatever the project's own stack is, recommended_when: uses_deno}
      - {key: "no", label: "No"}

  - id: scaffold.devcontainer
    header: Devcontainer
    prompt: Add a devcontainer for this stack?
    shape: single
    when: may_want_a_container
    why: it is written only on request
    options:
      - {key: "yes", label: "Yes", description: .devcontainer/devcontainer.json}
      - {key: "no", label: "No"}

  - id: scaffold.language
    header: Language
    prompt: Which language should the scripts be in?
    shape: single
    when: wants_scripts_without_deno
    why: any of them can call the project's commands
    options:
      - {key: shell, label: Shell, recommended_when: always}
      - {key: python, label: Python}
      - {key: native, label: "{native_language}", offered_when: has_a_native_language}

  - id: scaffold.commands
    header: Commands
    prompt: Which commands should the scripts run?
    shape: text
    placeholder: "One to a line, as in test: pytest"
    when: has_commands_to_confirm
    why: a new project has none to copy
