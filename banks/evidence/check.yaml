# Words that keep `check` from reporting a command, a path, a name or a version in an instruction file.

# Before a mention: the text warns against it.
warns:
  search:
    - '(?i)\b({{negation}}|removed|deprecated|legacy|formerly|previously|wrong|bad|incorrect|replaces?|replaced|renamed|moved|migrated|deleted)\b'
    - '❌|✗'
  match: 'Never run '
  miss: 'Always run '

# A label, comment or heading that says what a command is for, where the command itself is not known.
labels:
  install: {search: '(?i)\binstall(ing|ation)?\b|^dependencies$', match: Install dependencies, miss: Uninstall}
  build: {search: '(?i)\b(build(ing)?|compile)\b', match: Build, miss: Rebuild the index}
  dev: {search: '(?i)^(run|start|dev|serve)$|\bdev(elopment)? server\b|^(run|start)(ning)? (the app|locally)', match: Dev server, miss: Run tests}
  test: {search: '(?i)\btest(s|ing)?\b', match: Running tests, miss: Latest}
  lint: {search: '(?i)\blint(s|ing|ers?)?\b', match: Linting, miss: Splint}
  format: {search: '(?i)\bformat(ting|ter)?\b', match: Format the code, miss: Information}
  typecheck: {search: '(?i)\btype[ -]?check(s|ing|er)?\b|^types$|\bcheck types\b', match: Type check, miss: Types of loan}

# Paths that are not meant to exist.
placeholder:
  search:
    - '(?i)(^|[/_.-])(foo|bar|baz|acme|xyz|xxx+|my|your|some|specific|name|path[/_]to|etc|yyyy|nnn+)([/_.-]|$)'
    - '(^|/)(test_)?([xyn]|example|file(name)?)([/.]|$)|(^|/)new[_-]|/\d+/?$|\.\.\.|\.([jt]s|md)/'
    - '(?-i:\b(My|Your|Foo|New|Example|Some)[A-Z]|Xxx|Name(Here)?\b|\bNN\b|_XX\b|\bv?X\.Y\b)'
  match: src/foo.py
  miss: src/food.py
output:
  search: '(^|/)(dist|build|out|target|coverage|node_modules|\.?venv|bin|obj|tmp|\.git|\.env[\w.]*|__pycache__|_*generated_*)(/|$)|^\.(claude|codex|cursor|vscode|idea)/?$|^\.\w+/(agents|commands|prompts|rules|skills)/?$'
  match: dist/index.js
  miss: src/distance.js

# The words around a path that is not meant to exist.
forbids_making:
  search: '(?i)\b(add|put|place|commit|introduce|use|no|instead of|rather than|replaces|formerly|legacy|from)\b'
  match: 'Do not add '
  miss: 'Do not edit '
is_absent:
  search: '(?i)\b(removed|deleted|no longer|gone|(is|are) generated)\b|{{not}} (\w+ )?(re)?(create|exist)'
  match: was removed
  miss: holds the models
not_there_yet:
  search: '(?i)\b(creat\w+|generat\w+|outputs?|emit\w*|produces?|writes?|written|saves?d?|if (it )?(exists?|present)|optional\w*|ignored|untracked|branch(es)?|repos?|repository|upstream|planned|future|new (file|folder|director|module)\w*)\b'
  match: the build writes
  miss: holds the models
example:
  search: '(?i)e\.g|\bexamples?\b|such as|\blike\b|for instance|\b(snake|camel|pascal|kebab)[ _-]?case\b'
  match: 'such as '
  miss: 'see '

# The words around a runtime's version: it is the one to use, or one of several.
sets_version:
  search:
    - '(?i)requir|\buses?\b|\bneeds?\b|minimum|runtime|target|develop|language|stack|built|written|version'
    - 'must|^\W*$|\+|>='
  match: 'Requires '
  miss: 'Thanks to '
is_a_range:
  search:
    - '(?i)\d\W{0,9}(to|through|and|or|[-–,/])\W{0,9}\d'
    - '\b(since|before|until|added|introduced|only|on|under|if|removed|dropped)\b'
  match: Python 3.9 to 3.12
  miss: Python 3.9

# The files that may declare a tool, the packages of tools with another name, and the tools that need no declaring.
declares_tools:
  whole:
    - 'package\.json|pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)|Pipfile|tox\.ini'
    - 'noxfile\.py|\.pre-commit-config\.yaml|.*\.toml|[Mm]akefile|\.?[Jj]ustfile|\.tool-versions|Gemfile(\.lock)?|.*\.gemspec|composer\.json|mix\.exs'
  match: package.json
  miss: README.md
package_of:
  tsc: typescript
  tsgo: native-preview
  ng: '@angular/cli'
  nuxi: nuxt
  dmypy: mypy
comes_with_language: [bun, django, hatch, manage.py, node, tsx, unittest, vp]

# Tools of which a project needs only one.
rivals:
  test runner for JavaScript: [vitest, jest, mocha, ava, jasmine, bun test, node --test]
  test runner for Python: [pytest, unittest, nose2, manage.py test]
  formatter for JavaScript: [prettier, biome format, oxfmt, dprint fmt]
  formatter for Python: [ruff format, black, yapf, autopep8]
  package manager for JavaScript: [npm install, pnpm install, yarn install, bun install]
  package manager for Python: [uv sync, poetry install, pdm install, pipenv install]

# The pages that an agent loads only for a task.
on_demand:
  search: '(^|/)SKILL\.md$|(^|/)\.[\w-]+/(skills|commands?|agents?|prompts|workflows|chatmodes)/'
  match: .claude/commands/fix.md
  miss: src/commands/AGENTS.md

# Signs that a name is the project's own.
reads_setting:
  search: '(?i:env(?:iron)?(?:\.get|\.fetch|::var|_var|Variable)?)(?:\.|[(\[]\s*["''])([A-Z]\w+)'
  match: process.env.SHELF_URL
  miss: SHELF_URL
application_parts: [Job, Mailer, Service, Repository, Controller, Worker, Serializer, Presenter, Policy, Store]
lists_dependencies:
  search: '(?i)dependenc(?!ies"?\s*[=:]\s*(\[\s*\]|\{\s*\}))|require(?!s-python)|\bgem|deps|Reference|Sdk|implementation|packages\]'
  match: '"devDependencies": {"vitest": "3"}'
  miss: 'dependencies = []'
# The languages in which one file holds a whole class, and what may give a class members that its file does not show.
whole_class_suffixes: [.ts, .tsx, .js, .jsx, .mjs, .py, .rb, .php, .java]
adds_members:
  search:
    - '\bclass \w++(<.*>)?\s*+(\(|< |extends |implements )(?!\)|(Standard)?Error\b|Exception\b|object\b)'
    - '^\s*@[\w.]+.*\n[\w ]*\bclass\b|^[ \t]+(include|extend|prepend|use) [A-Z\\]|lombok'
    - '__getattr|setattr|method_missing|define_method|__call|Object\.assign'
  match: 'class Loan(models.Model):'
  miss: 'export class LoanError extends Error {'
built_in_member:
  whole: 'new|name|message|class|call|bind|clone|dup|equals|hashCode|to_?[A-Z_a-z]*|get(Class|Message|Cause|Code)|(instance|class|any)_\w+|captureStackTrace'
  match: toString
  miss: parse
