# What the search for files that change together passes over. Raise VERSION in evidence/companions/history.py after
# changing a rule.

# A commit's author, as `name <address>`.
bot:
  search: '(?i)\bbot\b|[a-z]bot <|renovate|github.actions|weblate|crowdin|transifex'
  match: dependabot[bot] <bot@example.com>
  miss: Ada Botha <ada@example.com>

# The subject of a release, an upgrade or a revert.
routine:
  search: '(?i)\b(bump(s|ed)?|deps)\b|^(\w+(\([^)]*\))?: )?(release|revert)\b|\d\.\d+\.\d'
  match: 'chore: release 2.1.0'
  miss: Lend a book for 2.5 days

# A commit that edits such a file is a release, whatever its subject.
version_file: {search: '(?i)(^|/)_*version_*(\.(rb|py|txt))?$', match: lib/shelf/version.rb, miss: lib/conversion.rb}

# Lockfiles, wrappers, lint baselines, lists of versions, changelogs and their fragments, and the agents' own files.
# The path starts with a slash.
obvious_file:
  search:
    - '(?i:[.-]lock(b|file|\.\w+)?|\.sum|shrinkwrap\.json|Package\.resolved)$'
    - '(?i:(baseline[\w-]*|suppressions|/versions?)\.(xml|json|neon|txt)|/\.rubocop_todo\.yml)$'
    - '/(gradlew|mvnw)(\.\w+)?$|/\.openapi-generator/'
    - '(?i:/\.?(change(log|s|sets?)|history|news(fragments)?|rel(ease)?.?notes?)([_.-][^/]*|/.*)?\.(mdx?|rst|txt|adoc))$'
    - '/(CHANGE(LOG|S)|HISTORY|NEWS|AUTHORS|(AGENTS|CLAUDE|GEMINI)\.md)$|^/\.groundrules/'
  match: /web/pnpm-lock.yaml
  miss: /src/clock.py

# Without its entry here a new module does not compile, so nobody has to be told.
module_list: {path_end: '(mod|lib|main)\.rs', match: src/cli/mod.rs, miss: src/zlib.rs}
