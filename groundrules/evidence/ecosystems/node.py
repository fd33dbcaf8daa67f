"""Detects the scripts of package.json, under the package manager that the project uses."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence import languages
from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import table, text
from groundrules.model.evidence import Citation, Fact, Field, Role
from groundrules.text.patterns import lazy

MANIFEST = "package.json"
MAX_MEMBERS = 20
EXEC = {"npm": "npx", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bunx"}
_IN_PACKAGE = {
    "npm": "npm test -w <package>",
    "pnpm": "pnpm --filter <package> test",
    "yarn": "yarn workspace <package> test",
    "bun": "bun --filter <package> test",
}
# `pnpm audit` runs pnpm's own command, not the script of that name.
_BUILT_IN = lazy(
    "add|audit|bin|cache|ci|config|create|dedupe|deploy|dlx|doctor|env|exec|fetch|info|init|install|link|list|pack"
    "|patch|prune|publish|rebuild|remove|root|run|server|setup|store|update|upgrade|version|why"
)
_HOOKS = lazy(r"(pre|post)(install|pack|publish|version)|prepare|prepublishOnly|install")
_TOOLS = (
    ("vitest", Role.TEST, "vitest run"),
    ("jest", Role.TEST, "jest"),
    ("mocha", Role.TEST, "mocha"),
    ("eslint", Role.LINT, "eslint ."),
    ("@biomejs/biome", Role.LINT, "biome check ."),
    ("prettier", Role.FORMAT, "prettier --write ."),
    ("typescript", Role.TYPECHECK, "tsc --noEmit"),
)


def detect(place: Place) -> Iterator[Finding]:
    package = place.json(MANIFEST)
    if not package or (place.has("deno.lock") and not place.lockfiles("node")):
        return
    yield from identity(place, MANIFEST, text(package, "name"), text(package, "description"))
    manager, facts = package_manager(place)
    yield from facts
    source = next(fact.citations[0] for fact in facts if fact.value == manager)
    npm_locks = tuple(languages.merged("lockfiles")["npm"])
    locked = manager == "npm" and source.path.endswith(npm_locks) and not _docs_say_install(place)
    yield place.offer(Role.INSTALL, "npm ci" if locked else f"{manager} install", source, weight=4)
    scripts = {name: body for name, body in table(package, "scripts").items() if isinstance(body, str)}
    for name in scripts:
        yield _task(place, manager, name, scripts)
    if place.has("pnpm-workspace.yaml") or package.get("workspaces"):
        yield from _one_package(place, manager, source)
    dependencies = table(package, "dependencies") | table(package, "devDependencies")
    for dependency, role, run in _TOOLS:
        if dependency in dependencies and (role is not Role.TYPECHECK or _checks_whole_project(place)):
            citation = place.cite(MANIFEST, '[dD]ependencies"', f'"{dependency}"\\s*:')
            yield stack(dependency.rpartition("/")[2], citation)
            config = place.cite("tsconfig.json") if role is Role.TYPECHECK else None
            yield place.offer(role, f"{EXEC[manager]} {run}", citation, config, weight=-9)
            if role is Role.TEST:
                selector = languages.merged("one_test")[dependency]
                yield place.offer(Role.TEST_ONE, f"{EXEC[manager]} {run} {selector}", citation)
    if (
        manager == "bun"
        and (example := place.example(r"\.test\.[jt]sx?"))
        and not {"vitest", "jest"} & set(dependencies)
    ):
        yield place.offer(Role.TEST, "bun test", source, example)
        yield place.offer(Role.TEST_ONE, "bun test <file>", source, example)
    if script := place.mention(MANIFEST, r'"node (--[\w=-]+ )*--test\b'):
        yield place.offer(Role.TEST_ONE, "node --test <file>", script)


def task_list(place: Place, name: str) -> TaskList | None:
    if not name.endswith(".json"):
        return None  # pnpm also reads package.yaml and package.json5
    built_in = ["env", "restart", *(["start"] if place.has("server.js") else [])]
    built_in += ["install"] if place.has("binding.gyp") else []
    return TaskList([*table(place.json(name), "scripts")], also_runs=built_in.__contains__)


def package_manager(place: Place) -> tuple[str, list[Fact]]:
    managers = [str(name) for name in languages.named("node").get("lockfiles")]
    for folder in place.upwards():
        named = text(folder.json(MANIFEST), "packageManager").partition("@")[0]
        if named in managers:
            return place.choose_manager({named: folder.cite(MANIFEST, '"packageManager"')})
        if found := folder.lockfiles("node"):
            return place.choose_manager(found)
    for name in managers:
        if seen := place.seen(f"{name} (install|i|ci|run|test)"):
            return place.choose_manager({name: seen.citation})
    return "npm", [Fact(Field.MANAGER, "npm", (place.cite(MANIFEST),))]


def _task(place: Place, manager: str, name: str, scripts: dict[str, str]) -> Task:
    is_built_in = _BUILT_IN.fullmatch(name) or (manager, name) == ("yarn", "check")
    short = name in ("test", "start") if manager == "npm" else manager != "bun" and not is_built_in
    run = f"{manager} {'' if short else 'run '}{shlex.quote(name)}"
    is_hook = bool(_HOOKS.fullmatch(name)) or name != re.sub("^(pre|post)", "", name) in scripts
    body = [scripts.get(f"pre{name}", ""), scripts[name], scripts.get(f"post{name}", "")]
    citation = place.cite(MANIFEST, '"scripts"', f'"{re.escape(name)}"\\s*:')
    forwards = "--" if manager == "npm" else ""
    return Task("node", name, run, tuple(filter(None, body)), citation, forwards=forwards, callable=not is_hook)


def _one_package(place: Place, manager: str, source: Citation) -> Iterator[Finding]:
    members = place.below(r"(packages|apps|libs)/[^/]+/package\.json")[:MAX_MEMBERS]
    tested = [member for member in members if text(place.json(member), "scripts", "test")]
    if len(tested) > 1 and len(tested) * 2 >= len(members):
        citation = place.cite(tested[0], '"scripts"', '"test"')
        yield place.offer(Role.TEST_PACKAGE, _IN_PACKAGE[manager], citation, source)


def _docs_say_install(place: Place) -> bool:
    return any(w.source != "ci" and w.call.line in ("npm install", "npm i") for w in place.seen_commands)


def _checks_whole_project(place: Place) -> bool:
    """Tell whether a bare `tsc --noEmit` is of use. With project references it passes without looking at anything."""
    return place.has("tsconfig.json") and not place.mention("tsconfig.json", '"references"')
