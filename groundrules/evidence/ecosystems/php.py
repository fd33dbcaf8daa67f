"""Detects Composer's scripts, and the PHP tools that it installs."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import table, text, texts
from groundrules.model.evidence import Role

MANIFEST = "composer.json"
_BUILT_IN = ("install", "update", "validate", "audit", "init", "run", "status", "show", "require")
# Package, role, command, and points against the first choice for the role.
_TOOLS = (
    ("pestphp/pest", Role.TEST, "pest", 0),
    ("phpunit/phpunit", Role.TEST, "phpunit", -1),
    ("laravel/pint", Role.FORMAT, "pint", 0),
    ("friendsofphp/php-cs-fixer|php-cs-fixer/shim", Role.FORMAT, "php-cs-fixer fix", -1),
    ("squizlabs/php_codesniffer|doctrine/coding-standard", Role.LINT, "phpcs", 0),
    ("squizlabs/php_codesniffer|doctrine/coding-standard", Role.FORMAT, "phpcbf", -2),
    ("phpstan/phpstan|larastan/larastan|nunomaduro/larastan", Role.TYPECHECK, "phpstan analyse", 0),
    ("vimeo/psalm|psalm/phar", Role.TYPECHECK, "psalm", -1),
)
# The tools that are of no use without settings, and how those files' names start.
_CONFIGS = {"phpstan": "phpstan", "psalm": "psalm", "phpcs": "phpcs", "phpcbf": "phpcs", "php-cs-fixer": "php.cs"}


def detect(place: Place) -> Iterator[Finding]:
    package = place.json(MANIFEST)
    if not package:
        return
    yield from identity(place, MANIFEST, text(package, "name"), text(package, "description"))
    yield stack("composer", place.cite(MANIFEST))
    yield place.offer(Role.INSTALL, "composer install", place.cite(MANIFEST), weight=6)
    for name in table(package, "scripts"):
        body = (re.sub(r"^@(?=php |composer |putenv )", "", line) for line in texts(package, "scripts", name))
        body = (re.sub("^@", "composer ", line) for line in body if "::" not in line and not line.startswith("putenv"))
        run = f"composer {'run ' if name in _BUILT_IN else ''}{shlex.quote(name)}"
        citation = place.cite(MANIFEST, '"scripts"', f'"{re.escape(name)}"\\s*:')
        is_event = name.startswith(("pre-", "post-"))
        yield Task("composer", name, run, tuple(body), citation, forwards="--", callable=not is_event)
    folder = text(package, "config", "bin-dir").rstrip("/") or "vendor/bin"
    for packages, role, command, weight in _TOOLS:
        if citation_ := place.mention(MANIFEST, f'"({packages})"\\s*:\\s*"'):
            tool = command.split()[0]
            if tool in _CONFIGS and not (place.named(rf"\.?{_CONFIGS[tool]}.*") or place.runs(tool)):
                continue
            yield stack(tool, citation_)
            run = "php artisan test" if role is Role.TEST and place.has("artisan") else f"{folder}/{command}"
            source = place.cite("artisan") if run.startswith("php ") else citation_
            yield place.offer(role, run, source, place.cite(MANIFEST), weight=weight)
            if role is Role.TEST:
                yield place.offer(Role.TEST_ONE, f"{run} --filter <name>", source, place.cite(MANIFEST))
    if place.has("artisan") and place.has("public/index.php") and not place.runs_in_container("artisan"):
        yield place.offer(Role.DEV, "php artisan serve", place.cite("artisan"))
    for seen in [seen for seen in place.runs("artisan") if "dusk" in seen.call.words][:1]:
        yield place.offer(Role.TEST_E2E, "php artisan dusk", seen.citation)


def task_list(place: Place, name: str) -> TaskList | None:
    package = place.json(name)
    if table(package, "extra", "merge-plugin"):
        return None
    aliases = table(package, "scripts-aliases")
    names = [*table(package, "scripts"), *(alias for script in aliases for alias in texts(aliases, script))]

    def is_abbreviation(wanted: str) -> bool:
        parts = wanted.split(":")
        alike = (name.split(":") for name in names if name.count(":") == wanted.count(":"))
        return sum(all(map(str.startswith, whole, parts)) for whole in alike) == 1

    return TaskList(names, also_runs=is_abbreviation)
