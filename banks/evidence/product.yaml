# Tells the part of a repository that ships from the part that serves its developers.

# Folders and programs that serve the developers, anywhere and at the root.
for_developers:
  whole:
    - '(?i:\..*|__\w+__|(.*[-_.])?(tests?|testing|testdata|testutils?|testkit|specs?|e2e|fixtures?|mocks?|examples?|samples?|demos?|playgrounds?|bench\w*|fuzz\w*|docs?|documentation|website|vendor\w*|third.?party|xtask|stories|storybook|codegen|tutorials?|snippets|evals?|perf|conformance|smoke|template)([-_.].*)?|(.*-)?devtools|dev-\w+|scripts?|hack|ci|dev|www|site|dist|build|buildsrc|build-\w+|deps|contrib|stubs?|sandbox|tooling|integration)'
    - '\w+(Tests?|Examples?|Samples?|Demo|Benchmarks?)|[tT]est[A-Z]\w*'
  match: examples
  miss: exam
for_developers_at_root:
  whole: '(?i)tools?|templates|misc|extras|external|snapshots|patches|lint'
  match: tools
  miss: src/tools

# Files that do not ship.
test_file:
  search: '(^|[._-])(tests?|spec|stories|bench|min|d|mock|example)[._-]|Tests?\.|^conftest\.'
  match: shelf.test.ts
  miss: latest.ts

# Below these, com/example/demo is a name like any other.
package_path: {search: 'src/\w*[mM]ain/(java|kotlin|scala)/', match: src/main/java/com/, miss: src/test/java/com/}

# The source files that are read first.
read_first:
  search:
    - '(?i)stor(e|age)|db|database|sql|persist|cache|config|setting|pref|state|rout|controller|server|api'
    - 'job|task|worker|schedul|cron|main|app\.|urls'
  match: src/storage.py
  miss: src/colours.py

# Programs for chores, unless a manifest declares them.
chore:
  whole: '(?i)(.*[-_])?(gen|generate|generator|release|lint|bump|update|debug|dev|tools?|help|i18n)([-_].*)?|\w+gen'
  match: gen-docs
  miss: general
