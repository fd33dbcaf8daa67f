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

# Text in a language other than English, which follows its source or another translation. The path starts with a slash.
translation:
  search:
    - '/(_?locales?|i18n|l10n|langs?|languages|translations?|messages|gettext)/([^/]*[/._])?(?!(en(?![-_](GB|AU|CA))|js|ts|ui|db|go|py)[-_./])[a-z]{2}([-_]([A-Z][A-Za-z]{1,3}|cn|tw|br)){0,2}(\.\w+$|/)'
    - '/values-[a-z]{2}(-r[A-Z]{2})?/strings\.xml$'
  match: /translations/messages.de.xlf
  miss: /src/locales/en-US.json

# What a bundler writes, and what may be its work. Such files change together because one build writes them all.
bundle: {search: '/(dist|public/build)/.*\.(css|m?js|json|map)$', match: /web/dist/app.js, miss: /dist/shelf.spec}
built:
  search: '/(dist|public/build)/|/static/(css|js)/[^/]+\.(css|js)$|\.(map|min\.\w+)$'
  match: /web/static/css/app.css
  miss: /web/static/css/app.scss
