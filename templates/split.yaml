# The two nested files of the three-file layout.

root: "Commands are in {scripts}, and the rules for documentation in {documents}."

scripts:
  title: Development Commands
  heading: Detected Commands
  note: Run these from the repository's root.
  none: No command is defined yet.

# Used only where the user has no documentation rules of their own, and documents/ holds all that a section `needs`.
documents:
  title: Documentation Rules
  sections:
    Hierarchy:
      needs: [requirements, design, whiteboard]
      lines:
        - "Where documents disagree, the earlier wins: AGENTS.md, the requirements (SRS), the design (SDS), the whiteboard."
    Rules:
      needs: [requirements, design]
      lines:
        - Change the SRS first, then the SDS, then the code.
        - Tick an acceptance criterion only with `Evidence:` and the `<path>:<line>` that shows it.
    SRS Format:
      needs: [requirements]
      lines:
        - "Sections: Intro, General, Functional Reqs, Non-Functional, Interfaces, Acceptance."
        - Number each functional requirement `FR-<n>`, with a description, a scenario and its acceptance.
    SDS Format:
      needs: [design]
      lines:
        - "Sections: Intro, Arch, Components, Data, Logic, Non-Functional, Constraints."
        - Give each component its purpose, interfaces and dependencies.
    Whiteboard:
      needs: [whiteboard]
      lines:
        - "It holds the current task only: Goal, Overview, Definition of Done, Solution."
        - Under Solution, keep only the approach that was chosen.
    Compressed Style Rules:
      lines:
        - Write terse English about how things are now, and keep no history.
