# The words and paths that the code search knows. Raise VERSION in evidence/search/index.py after changing `filler` or
# a rule for paths.

# Words that say nothing.
filler: [a, about, after, again, also, am, an, and, any, are, as, at, be, because, been, before, being, but, by, can,
  cannot, could, did, do, does, doesn, doing, don, for, from, had, has, have, he, here, how, however, i, if, in, into,
  is, isn, it, its, just, like, ll, may, me, might, more, much, my, no, not, now, of, on, one, or, other, our, out,
  please, really, same, see, seem, seems, she, should, since, so, some, such, than, thank, thanks, that, the, their,
  them, then, there, these, they, think, this, those, to, too, us, ve, very, want, was, we, were, what, when, where,
  whether, which, while, who, why, will, with, would, you, your]

# Words about the request itself, not about what it concerns. They count little.
jargon: [add, allow, avoid, behavior, behaviour, bug, chore, correct, correctly, currently, describe, description,
  enhancement, ensure, expected, feat, feature, fix, get, improve, incorrect, instead, issue, make, need, new, perf,
  possible, problem, refactor, remove, reproduce, steps, support, try, update, use, used, using, work, wrong]

# A title, in lower case, that asks for work on this kind of file.
asks_for:
  config:
    search: '\b(ci|workflows?|github actions|docker\w*|makefile|packaging|pre-commit)\b|^(build|chore|deps)\b'
    match: speed up ci
    miss: speed up lending
  docs:
    search: '\b(docs?|documentation|readme|guide|tutorial)\b|^document\b'
    match: fix the readme
    miss: fix the reader
  example: {search: '\b(examples?|demo|sample app|benchmarks?)\b', match: update the examples, miss: update the exam}
  test:
    search: '\bflak[ye]|\b(add|write|missing|more) (\w+ ){0,2}tests?\b|^tests?[:(]|\btest coverage\b'
    match: add missing tests
    miss: the test command is slow
  changelog: {search: '\b(change ?log|release notes)\b', match: update the changelog, miss: log changes}

# A line that imports something, or that is one entry of a list of imports. Files of one folder need none in
# the languages of `shared_by_folder`, and a class needs none at all in those of `needs_no_import`.
imports:
  search:
    - '^\s*(pub\S* |global |export |@)?(import|from|use|using|mod|alias|require\w*|include\w*|extend|# *include|source)\b'
    - '\bfrom ["'']|\b(require|import|mock)\(\s*["'']|^\t(\w+ )?"[\w./-]+"$'
  match: from shelf import loans
  miss: total = loans.count()
shared_by_folder: [.go, .java, .kt, .scala, .cs, .php]
needs_no_import: [.rb, .swift]

# A name or a file that the work renames or moves, so that every user of it changes. Each group holds such names.
renames:
  search:
    - '(?i:\brenam(?:e|ing)) {{noun_words}}({{names}})'
    - '({{names}}) (?:\w+ ){0,4}?(?:be|is|are) renamed'
  match: Rename the function `lend` to `loan`
  miss: Rename the page
moves:
  search:
    - '(?i:\bmov(?:e|ing)) {{noun_words}}({{names}})(?=[^\n]{0,200}? (?:to|into|under) [^\n]{0,60}?(?:`|\w[/.]\w))'
    - '({{names}}) (?:\w+ ){0,4}?(?:be|is|are) moved to [^\n]{0,60}?(?:`|\w[/.]\w)'
  match: Move `lend` to loans.py
  miss: Move `Header` to the top of the page

# Files among the tests that test nothing themselves.
test_helpers: [conftest, helper, helpers, support, utils, util, setup, spechelper, common]

# What part a file plays, by its folder (between slashes), its name or its path.
prose_suffixes: [.adoc, .ipynb, .md, .mdx, .rdoc, .rst, .tex, .txt]
ci_paths: [.github/workflows/, .circleci/, .buildkite/, .travis, azure-pipelines, Jenkinsfile]
opaque_name:
  search:
    - '\.(png|jpe?g|gif|ico|svg|webp|pdf|woff2?|[ot]tf|zip|gz|jar|mp[34]|wasm|[pm]ot?|map|lockb?|sum|min\.js|min\.css)$'
    - '-lock\.(json|yaml)$'
  match: logo.png
  miss: logo.py
vendored_folder:
  search: '(?i)/(_?vendor(ed)?|(third|3rd).?party|node_modules|pods|_*generated_*|\.yarn)/|^/(dist|deps)/'
  match: /vendor/
  miss: /vendors/
generated_name: {search: '[._](pb|pb2|g|gen|generated|freezed|Designer)\.\w+$', match: api.pb.go, miss: api.go}
fixture_folder: {search: '(?i)/_*(test.?data|fixtures?|snapshots|cassettes)_*/', match: /testdata/, miss: /data/}
test_folder:
  search: '/(?i:_*([\w.-]+[._-])?(tests?|specs?)_*|e2e)/|^/testing/|[a-z]Tests?/'
  match: /tests/
  miss: /contests/
not_a_test_path: {search: '^\w+/test/\w+\.py$|specs?/.*\.md$', match: django/test/client.py, miss: tests/client.py}
test_name:
  search: '^(tests?[_.-]|conftest\.)|([._-](tests?|spec|unittest)|\.(client|server|unit|e2e)test|[a-z0-9](Tests?|IT))\.\w+$'
  match: test_shelf.py
  miss: latest.py
example_folder:
  search: '(?i)(?<!/com)/_?(examples?|samples?|demos?|bench(es|marks?)?|playground)/'
  match: /examples/
  miss: /com/example/
docs_folder: {search: '(?i)^/(docs?|documentation|website)/|/docs/', match: /docs/, miss: /src/doc/}
changelog_path:
  search: '(?i)/\.?(change(log|s|set)|history|news|release.?notes?|releases|whats.?new)\b'
  match: /CHANGELOG.md
  miss: /exchanges.md
build_file_name:
  search: '^(CMakeLists\.txt|requirements.*\.txt|setup\.py)$|\.gradle\.kts$|\.config\.\w+$'
  match: vite.config.ts
  miss: config.ts
