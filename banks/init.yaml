# The questions of `groundrules init`. docs/architecture.md explains the keys.
# Conditions, {fillers} and option sources are functions in groundrules/flows/init/.

first_round:
  title: How agents work here
  limit: 4
  # Each list has first what costs most to get wrong. A question is asked if its own `when` holds, and its row's too.
  lead:
    - target
    - repair_links
    - {ask: existing_file, when: has_code}
    - {ask: preserve, when: has_code}
    - {ask: related_docs, when: has_no_override}
    - {ask: package_manager, when: links_are_sound} # one question from outside the bank at most
  if_a_team_changed: [priorities, done, rules, isolation] # then it wants them asked
  sets: # the first that matches
    - when: is_empty
      ask: [stack, commands, purpose, priorities]
    - when: has_own_text
      ask:
        - {ask: rules, when: has_rule_candidates}
        - {ask: sensitive, when: has_risky_places}
        - rules
    - when: has_no_guidance
      ask: [{ask: isolation, when: landing_unclear}, verify, {ask: done, when: ci_checks_nothing}, external_changes]
    - ask:
        - purpose
        - verify
        - environment
        - {ask: rules, when: has_rule_candidates}
        - {ask: sensitive, when: has_risky_places}
        - {ask: done, when: has_tests_but_no_ci}
        - performance
        - rules
        - {ask: isolation, when: landing_unclear}

follow_up:
  title: Follow-up
  ask:
    - {ask: preserve, when: chose_rewrite}
    - {ask: related_docs, when: chose_target}
    - {ask: scope, when: chose_to_consolidate_nested}
    - {ask: verify, when: requires_unknown_tests}
    - {ask: components, when: chose_split_with_parts_in_place}

questions_from: section_questions

drafted: # asked last, where an agent has drafted lines; each is an option
  header: Drafted lines
  prompt: Which of these drafted lines are true, and worth an agent's attention?
  shape: multi
  placeholder: a line of your own
  why: an agent wrote them, and a true quote does not prove a line true

# A heading of the user's that matches, in whole, is on the subject of one of our sections. New lines go there.
subjects:
  setup: '((dev|development|local|project|environment|initial) )*(set.?up|getting started|installation|quick.?start)( (commands|steps))?'
  commands: '([\w,&/-]+ ){0,5}commands|((available|npm|package) )?scripts|build(ing)?(,| and| &|/) ?(run(ning)?|test(ing)?)'
  map: '((repo|repository|project|monorepo|directory|folder|code|codebase|package|workspace) )?(map|structure|layout|organi[sz]ation)( (&|and) [\w ]+)?|(key|main|important) (directories|folders|packages)|packages'
  recipes: 'recipes|common (tasks|workflows|changes)|how.tos?'
  rules: '((general|project|code|coding|key|important|development) )?(rules|conventions|guidelines)'
  limits: 'limits|boundaries|off.limits|restrictions|generated (files|code)'
  guides: 'what to read|further reading|guides|references?|((additional|more|related|other|key) )(docs|documentation|resources|reading)|resources|see also'
  workflow: '((git|development|contribution) )?workflow|contributing|((git|commits?) (and|&) )?(pull requests?|prs?)( (guidelines|instructions))?'
  finish: 'before (you )?(finish|push|commit|committing|submitting|pushing|finishing|opening)\b.*|definition of done|(pre.?commit |pr |final )?checklist|verification|validation'

teams: # what a file in .groundrules/banks/ may do; docs/team.md lists the same
  flow: init
  defaults: {section: rules, text_writes: "HEADER: {text}"}
  choices: {section: [intro, setup, commands, map, recipes, rules, limits, guides, workflow, finish]}
  conditions:
    [always, is_empty, has_guide, has_benchmarks, has_release_steps, has_no_commands, uses_branches, uses_worktrees,
     ci_runs_tests, ci_runs_static_checks]
  fillers: [target, test, static_commands, guide]
  may_turn_off:
    [purpose, verify, rules, isolation, done, sensitive, external_changes, stack, commands, priorities, planning,
     commits, release, performance, environment, finish]
  may_change_options: # each with the keys that must stay
    {isolation: [], done: [tests], external_changes: [], priorities: [], planning: [], commits: [], release: []}
  keep_header: []
  # The starts of slots, and the ids of other flows and of the gate's findings. CHECKS stands for each check's name.
  taken_ids: "heading|command|package|fact|paths|runtime|carried|team|slices|export|detail|escalation|(CHECKS)-.*"

questions:
  - id: purpose
    header: Purpose
    group: core
    prompt: What does this project do, and for whom?
    shape: text
    placeholder: One sentence is enough
    when: purpose_unknown
    why: neither a README nor a manifest says so
    about: [purpose, readme]
    section: intro

  - id: verify
    header: Verify
    group: core
    prompt: Which commands prove that a change is good?
    shape: multi
    placeholder: a command that is not listed
    when: verification_unclear
    why: "{verification_gap}"
    about: [check, test, test_one]
    section: finish
    text_writes: "Verify the change with {command}."
    options_from: verifying_commands
    options:
      - key: none
        label: Nothing reliable yet
        description: Agents say how they checked their work
        alone: true
        writes: No command verifies a change reliably yet. Say how you checked yours.
      - key: ask
        label: Ask me each time
        description: It depends on the change
        offered_when: has_no_verifying_command
        alone: true
        writes: Ask how to verify the change; there is no standard command.

  - id: rules
    header: Rules
    group: core
    prompt: What would a newcomer get wrong here that the code does not show?
    shape: multi
    placeholder: A pitfall or a rule of this project, one to a line
    takes_a_word: true
    when: rules_unknown
    why: "{rules_gap}"
    about: [rule_candidate, rules, guide]
    section: rules
    options_from: rule_candidates
    fixed_options: true

  - id: isolation
    header: Isolation
    group: core
    prompt: Where should an agent work, and how does its change get merged?
    shape: single
    placeholder: your own workflow
    when: isolation_unknown
    why: no guide states a branch rule
    about: [isolation, history, "hint:worktree"]
    section: workflow
    options:
      - key: worktree
        label: Own worktree, then a pull request
        description: Tasks can run side by side
        recommended_when: uses_worktrees
        writes: Do each task in its own git worktree, then open a pull request.
      - key: branch
        label: Branch here, then a pull request
        description: "{pull_requests}"
        recommended_when: uses_branches
        writes: Work on a branch and open a pull request.
      - key: direct
        label: Commit on the current branch
        description: No pull request
        writes: Commit directly on the current branch; no pull request is needed.
      - key: repository
        label: As the guide says
        description: "Links to {guide}"
        offered_when: has_guide
        writes: Branch and land work as {guide_link} describes.

  - id: done
    header: Done
    group: core
    prompt: What must be true before a task counts as done?
    shape: multi
    placeholder: another condition
    when: done_unknown
    why: no guide defines "done"
    about: [done, gate, test, lint, typecheck, "hint:changelog"]
    section: finish
    options:
      - key: tests
        label: Tests pass
        description: "{test}"
        recommended_when: ci_runs_tests
        writes: Run the tests; they must pass.
      - key: static
        label: "{Static_checks} clean"
        description: "{static_commands}"
        recommended_when: ci_runs_static_checks
        writes: Fix everything reported by {static_checks}.
      - key: docs
        label: Docs and changelog current
        description: "{changelog}"
        writes: Update {docs_and_changelog} when behaviour changes.
      - key: review
        label: Diff re-read
        description: The agent reviews its own change
        writes: Re-read your whole diff before you hand it over.

  - id: sensitive
    header: Sensitive
    group: core
    prompt: Which files, folders or workflows must agents leave alone?
    shape: multi
    placeholder: Paths or actions, one to a line. Name a file, but never paste from it
    takes_a_word: true
    when: boundaries_unclear
    why: "{boundary_gap}"
    about: [generated, vendored, output, "hint:migrations", "hint:deployment", "hint:boundary"]
    section: limits
    text_writes: "Off limits: {place}"
    options:
      - key: merged_migrations
        label: Migrations that are merged
        description: Agents add a new one instead
        offered_when: has_migrations
        writes: Never change a migration that is merged; add a new one.
      - key: deploy_files
        label: Deployment files
        description: "Agents ask before they change {deployment}"
        offered_when: has_deployment
        writes: Ask before you change {deployment}.

  - id: external_changes
    header: External changes
    group: core
    prompt: May an agent add a dependency or go online?
    shape: single
    placeholder: your own policy
    when: dependency_policy_unknown
    why: no guide has a rule on dependencies
    about: [dependencies, manifest, manager]
    section: limits
    options:
      - key: allowed
        label: Yes, where the task needs it
        writes: You may add dependencies and use the network where the task needs it.
      - key: ask
        label: Only after asking
        writes: Ask before you add a dependency or use the network.
      - key: offline
        label: No, neither
        writes: Stay offline and add no dependencies.

  - id: existing_file
    header: Existing file
    group: core
    prompt: "{target} is already here. What should happen to it?"
    shape: single
    when: has_own_text
    applies: has_own_text
    why: it has text that groundrules did not write
    about: [instructions]
    options:
      - key: append
        label: Keep it, add what is missing
        description: None of your lines change
      - key: update
        label: Update it in place
        description: "{stale_lines}"
        recommended_when: has_fixable_lines
        needs_consent: true
      - key: rewrite
        label: Rewrite it
        description: Start again from the evidence and your answers

  - id: stack
    header: Stack
    group: state
    prompt: Which language and framework will this be built with?
    shape: text
    placeholder: For example, Python 3.12 with FastAPI
    when: stack_unknown
    why: there is no manifest yet. For a whole new project, `groundrules start` also makes a roadmap
    about: [stack]
    section: intro
    text_writes: "Stack: {text}"

  - id: commands
    header: Commands
    group: state
    prompt: Which commands will install, build, test, lint and type-check it?
    shape: text
    placeholder: "One to a line, as in test: pytest. None yet is fine"
    when: commands_unknown
    applies: has_no_commands
    why: there is no command to copy yet
    about: [install, build, test, lint, typecheck]
    section: commands
    text_writes: "{labelled_command}"

  - id: target
    header: Target
    group: state
    prompt: AGENTS.override.md hides AGENTS.md from some agents. Which one should have the rules?
    shape: single
    when: has_override
    applies: has_override
    why: Codex and Pi read only the override
    about: [instructions]
    options:
      - key: override
        label: Keep using the override
        description: Changes go to AGENTS.override.md
      - key: consolidate
        label: Move to AGENTS.md
        description: The override's text moves there, and the override is deleted

  - id: related_docs
    header: Related docs
    group: state
    prompt: What should {target} do about the rules in {related}?
    shape: single
    when: has_related_files
    applies: has_related_files
    why: agents may load more than one of these files
    about: [instructions]
    options:
      - key: link
        label: Link, and fill the gaps
        description: What they say is not repeated
        recommended_when: rules_are_in_another_file
      - key: consolidate
        label: Bring their rules in
        description: Each rule is copied once; CLAUDE.md then points to this file
      - key: move
        label: Bring them in, and remove the files
        description: No rule is left in two places
        offered_when: has_removable_related_files
      - key: leave
        label: Leave them out of it
        description: No link and no change

  - id: preserve
    header: Preserve
    group: state
    prompt: Which parts of {target} must stay as they are?
    shape: text
    placeholder: Headings or phrases, one to a line
    when: sections_unclear
    applies: has_own_text
    why: "{preserve_gap}"
    about: [instructions]

  - id: scope
    header: Scope
    group: state
    prompt: Should the rules live in one file, or in one for each package?
    shape: single
    when: has_several_scopes
    applies: has_several_scopes
    why: the repository has packages or other instruction files
    about: [package, instructions]
    options:
      - key: root
        label: One file at the root
      - key: packages
        label: Root, plus one for each package
        description: A package's file has only what differs
      - key: existing
        label: Follow the files already here
        offered_when: has_related_files

  - id: priorities
    header: Priorities
    group: optional
    prompt: What matters most when an agent has to make a trade-off?
    shape: multi
    placeholder: something else
    when: priorities_unknown
    why: only you can decide this
    about: [priorities]
    section: rules
    options:
      - key: correctness
        label: Correct and safe
        description: Even where it takes longer
        writes: Put correctness and safety before speed.
      - key: small
        label: Small changes
        description: Easy to review
        writes: Keep each change small enough to review in one sitting.
      - key: fast
        label: Quick iteration
        description: Working first, polished later
        writes: Get a working version first; polish it afterwards.
      - key: style
        label: The existing style
        description: Match the code around the change
        writes: Follow the style of the surrounding code, even where you would choose another.

  - id: planning
    header: Planning
    group: optional
    prompt: When should an agent show a plan before it edits?
    shape: single
    placeholder: your own rule
    when: planning_unknown
    why: no guide describes planning
    about: [planning]
    section: workflow
    options:
      - key: nontrivial
        label: For larger work
        description: Several files, or anything not trivial
        writes: Show a plan before work that spans several files or is not trivial.
      - key: always
        label: For every task
        writes: Show a plan before you start any task.
      - key: on_request
        label: When asked to
        writes: Write a plan only when asked for one.
      - key: never
        label: Never
        writes: Do not write plans; start on the change.

  - id: commits
    header: Commits
    group: optional
    prompt: How should commits be worded and branches named?
    shape: single
    placeholder: your convention for messages or branch names
    when: commits_unknown
    why: neither the docs nor the history show a convention
    about: [commits]
    section: workflow
    options:
      - key: conventional
        label: Conventional Commits
        description: "type(scope): summary"
        writes: "Write commit messages as Conventional Commits: `type(scope): summary`."
      - key: plain
        label: Plain sentences
        description: Say what changed, with no prefix
        writes: Write plain commit messages that say what changed, with no type prefix.
      - key: repository
        label: As this repository does
        description: Follow the recent history
        writes: Word commits and name branches like the recent ones in `git log`.
      - key: any
        label: No preference

  - id: release
    header: Release
    group: optional
    prompt: What may an agent do in a release?
    shape: single
    placeholder: your process
    when: release_unclear
    why: the project is packaged, but no guide has release steps
    about: [release]
    section: workflow
    options:
      - key: maintainer
        label: None; a maintainer releases
        writes: "Maintainers make the releases: do not bump versions, tag or publish."
      - key: documented
        label: Follow the written steps
        description: "{release_steps}"
        offered_when: has_release_steps
        writes: To release, follow {release_link}.
      - key: none
        label: There are no releases
        writes: The project has no releases, so there is no version to bump.

  - id: performance
    header: Performance
    group: optional
    prompt: Which code must not get slower?
    shape: text
    placeholder: The code and its time limit, one to a line
    when: has_benchmarks
    why: the repository has benchmarks
    about: ["hint:benchmarks"]
    section: rules
    text_writes: "Performance: {text}"

  - id: environment
    header: Environment
    group: optional
    prompt: What must be running or set up before an agent starts?
    shape: text
    placeholder: Services and steps only. This file gets committed
    when: environment_unclear
    why: the repository points to services, but no set-up steps were found
    about: [environment, "hint:services"]
    section: setup
    text_writes: "First: {text}"

  - id: finish
    header: Finish
    group: optional
    prompt: Is there anything more that an agent should know?
    shape: text
    placeholder: One point to a line
    when: always
    why: the other questions may have missed something
    section: rules

  - id: package_manager
    header: Package manager
    group: gap
    prompt: Which package manager does this project use?
    shape: single
    when: lockfiles_disagree
    applies: lockfiles_disagree
    why: there is more than one lockfile, and neither CI nor the docs say which is used
    about: [manager]
    section: commands
    options_from: disputed_managers

  - id: repair_links
    header: Broken link
    group: gap
    prompt: "{damaged_links} Repair it?"
    shape: single
    when: has_damaged_links
    applies: has_damaged_links
    why: agents get no instructions through it
    about: [instructions]
    options:
      - key: repair
        label: Repair it
        description: You see the diff first
        recommended_when: always
        needs_consent: true
      - key: leave
        label: Leave it

  # How the files are set up. These are in no first round: F2 and the flags reach them.

  - id: layout
    header: Layout
    group: setup
    prompt: Should the instructions be one file or three?
    shape: single
    when: always
    why: one file is the default
    about: [instructions]
    options:
      - key: single
        label: One file
      - key: split
        label: Root, documents/ and scripts/
        description: Your documentation and command sections move there, word for word

  - id: components
    header: Components
    group: setup
    prompt: "Parts of the three-file layout are in place:\n{inventory}\nWhat should be done?"
    shape: single
    when: chose_split_with_parts_in_place
    applies: chose_split
    why: existing files would change
    about: [instructions]
    options:
      - key: all
        label: Update all
        recommended_when: always
      - key: missing
        label: Create the missing ones only
      - key: select
        label: Select them on the confirm screen

  - id: hosts
    header: Agents
    group: setup
    prompt: Which agents should load AGENTS.md?
    shape: multi
    when: always
    why: the default is Claude Code and any agent that has files here
    about: [instructions]
    options_from: known_hosts
    fixed_options: true

  - id: claude_bridge
    header: CLAUDE.md
    group: setup
    prompt: How should CLAUDE.md point to AGENTS.md?
    shape: single
    when: always
    why: Claude Code reads AGENTS.md only where it finds no CLAUDE file at all
    about: [instructions]
    options:
      - key: link
        label: As a symbolic link
        description: Any text of its own moves to AGENTS.md
        offered_when: links_work
        recommended_when: prefers_link
        needs_consent: true
      - key: import
        label: With the line @AGENTS.md
        description: Works where links do not, and its own text stays
        recommended_when: prefers_import
      - key: none
        label: Not at all

  - id: scoped_rules
    header: Scoped rules
    group: setup
    prompt: Should each agent get the rules that are limited to paths, in its own form?
    shape: single
    when: has_scoped_rules
    why: an agent loads such rules only from its own folder
    about: [instructions]
    options:
      - key: copy
        label: Give each its copy
        description: Later runs keep the copies equal; a deleted one comes back
      - key: leave
        label: Make no more copies

  - id: slim
    header: Slim
    group: setup
    prompt: Should the sections about one folder load only for work in that folder?
    shape: single
    when: has_oversized_file
    why: agents always load this file, and it is over 200 lines or over Codex's limit
    about: [instructions]
    options:
      - key: move
        label: Move them to scoped rules
        description: Word for word, and a line points to each
        needs_consent: true
      - key: keep
        label: Keep them here
        description: It is not offered again

  - id: skill
    header: Skill
    group: setup
    prompt: Add a skill, so that your coding agent can run groundrules for you?
    shape: single
    when: always
    why: it is written only on request
    options:
      - key: "yes"
        label: "Yes"
        description: One short file in the agents' skills folder
      - key: restore
        label: Bring it back
        description: Even where it was deleted
      - key: "no"
        label: "No"
        description: It is not offered again
