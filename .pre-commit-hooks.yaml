- id: groundrules-check
  name: Check agent instruction files
  description: Reports dead commands and paths, shadowing and duplicates in AGENTS.md and its companions.
  entry: groundrules check
  language: python
  # A change to any file can leave an instruction stale, so it runs on every commit.
  always_run: true
  pass_filenames: false
