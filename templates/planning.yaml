# The skeletons of the files in .planning/, and our wording around the user's. An empty section of PROJECT.md keeps
# its heading.

teams: # what a file in .groundrules/templates/ may change; docs/team.md lists the same
  flow: start
  sections:
    project:
      [description, value, users, requirements, validated, active, out_of_scope, constraints, decisions, architecture,
       appendix]
    roadmap: [phases, details, progress]
    state: [position, progress, decisions, next]
  unordered: [validated, active, out_of_scope] # they go with `requirements`
  keep_heading: [project.out_of_scope, project.decisions] # the gate finds them by it
  wording: # the rest is read back by later runs
    [project.none_validated, roadmap.title, roadmap.status, roadmap.labels.roles, state.title, state.position.*,
     state.bar, state.next]

untitled: Project
unphased: There are no phases yet. Run `groundrules start`, choose "Start afresh", and name the must-haves.
unreviewed: "*Assumed: these phases and their criteria were drafted by an agent, and not reviewed.*"
as_stated: "{text} (as stated: “{said}”)"

project:
  headings:
    description: "## What This Is"
    value: "## Core Value"
    users: "## Who It's For"
    requirements: "## Requirements"
    validated: "### Validated"
    active: "### Active"
    out_of_scope: "### Out of Scope"
    constraints: "## Constraints"
    decisions: "## Key Decisions"
    architecture: "## Architecture Influences"
    appendix: "## Appendix: Also in the Source"
  opening: The opening
  in_part: Taken only in part
  none_validated: (None yet)
  columns: [Decision, Rationale, Outcome]
  updated: "*Last updated: {today} after initialization*"
  labels:
    problem: Problem
    differentiators: What sets it apart
    timeline: Timeline
    platforms: Platforms
    devices: Devices
    deliverable: Deliverable
    assets: Already there
    risks: Risk
    stack: Stack
    architecture: Architecture
    key_decisions: Decided
    deploy_target: Deploy target

roadmap:
  title: "{name} — Roadmap"
  headings:
    phases: "## Phases"
    details: "## Phase Details"
    progress: "## Progress"
  phase: "Phase {number}: {name}"
  labels:
    goal: Goal
    requirements: Requirements
    roles: Recommended Agents
    criteria: Success Criteria
    plans: Plans
  columns: [Phase, Plans, Completed, Status]
  status: Not started

state:
  title: Project State
  headings:
    position: "## Current Position"
    progress: "## Progress"
    decisions: "## Recent Decisions"
    next: "## Next Action"
  position:
    phase: "- **Phase**: 0 of {phases} (not started)"
    status: "- **Status**: Initialized"
    activity: "- **Last Activity**: Project initialization ({today})"
  bar: "[{dots}] 0% — 0/{plans} plans complete"
  next: Run `groundrules plan --phase 1` to plan {phase}

preferences: [Execution mode, Planning depth, Cost profile]

request:
  title: "{name}, phase {number} of the roadmap"
  problem: Problem
  value: The project's core value is “{text}”.
  goals: Goals
  feature: "Story {number}: {name}" # the request reader makes a slice of each story, and assumes no order
  criteria: Acceptance criteria
  constraints: Constraints
  out_of_scope: Out of scope
  decisions: Decisions
