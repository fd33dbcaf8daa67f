"""Detects the scripts of package.json, under the package manager that the project uses."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence import languages
from groundrules.evidence.commands import names
from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import table, text, texts
from groundrules.model.evidence import Citation, Fact, Field, Role
from groundrules.text.patterns import lazy

MANIFEST = "package.json"
MAX_MEMBERS = 40
EXEC = {"npm": "npx", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bunx"}
_IN_PACKAGE = {
    "npm": "npm test -w <package>",
    "pnpm": "pnpm --filter <package> test",
    "yarn": "yarn workspace <package> test",
    "bun": "bun --filter <package> test",
}
# How a workspace runs a script in one member, and in all that have it.
_IN_MEMBER = {
    "npm": "npm run {script} -w {folder}",
    "pnpm": "pnpm -C {folder} run {script}",
    "yarn": "yarn --cwd {folder} run {script}",
    "bun": "bun run --cwd {folder} {script}",
}
_IN_ALL = {"npm": "npm run {script} --workspaces --if-present", "pnpm": "pnpm -r run {script}"}
_END_TO_END = lazy(r"\b(playwright test|cypress run)\b(?!.*--(ui|headed|debug|update))")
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
    ("@playwright/test", Role.TEST_E2E, "playwright test"),
    ("cypress", Role.TEST_E2E, "cypress run"),
)
_NEEDS_SETTINGS = (Role.LINT, Role.FORMAT, Role.TEST_E2E)  # other tools bring these along, or leave them behind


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
    if scripts.get("tauri") == "tauri":  # then `dev` starts only the web half of the app
        tauri = _task(place, manager, "tauri", scripts)
        yield place.offer(Role.DEV, f"{tauri.run} dev", tauri.citation, weight=25)
    yield from _for_members(place, manager, source, scripts)
    dependencies = table(package, "dependencies") | table(package, "devDependencies")
    for dependency, role, run in _TOOLS:
        if dependency not in dependencies or (role in _NEEDS_SETTINGS and not _is_set_up(place, run.split()[0])):
            continue
        if role is not Role.TYPECHECK or _checks_whole_project(place):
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
        if "@playwright/test" not in dependencies or place.has("bunfig.toml"):  # or Bun would load its specs too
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


def member_patterns(place: Place) -> list[str]:
    package = place.json(MANIFEST)
    patterns = texts(place.yaml("pnpm-workspace.yaml"), "packages") or texts(package, "workspaces", "packages")
    return patterns or texts(package, "workspaces") or texts(place.json("lerna.json"), "packages")


def members(place: Place) -> dict[str, dict[str, Any]]:
    """Return the folder and the scripts of each of a workspace's members."""
    folders: list[str] = []
    for pattern in member_patterns(place)[:MAX_MEMBERS]:
        parent, star, _ = pattern.removeprefix("./").partition("*")
        folders += [parent + name for name in place.repository.children(place.path(parent))] if star else [parent]
    found = [folder.rstrip("/") for folder in folders if place.has(f"{folder}/{MANIFEST}")][:MAX_MEMBERS]
    return {folder: table(place.json(f"{folder}/{MANIFEST}"), "scripts") for folder in found if folder != "."}


def _for_members(place: Place, manager: str, source: Citation, own: dict[str, str]) -> Iterator[Finding]:
    """Offer the members' checks, where the root has no script for them."""
    found = members(place)
    bodies = {(folder, name): text(scripts, name) for folder, scripts in found.items() for name in scripts}

    def offer(role: Role, form: str, folder: str, name: str, weight: int = -10) -> Finding:
        citation = place.cite(f"{folder}/{MANIFEST}", '"scripts"', f'"{re.escape(name)}"')
        run = form.format(script=shlex.quote(name), folder=shlex.quote(folder))
        return place.offer(role, run, citation, source, weight=weight)

    for role, name in ((Role.TEST, "test"), (Role.TYPECHECK, "typecheck"), (Role.TYPECHECK, "type-check")):
        having = [f for f in found if (body := bodies.get((f, name))) and not body.startswith("echo ")]
        if role is Role.TEST and len(having) > 1 and len(having) * 3 >= len(found):
            yield offer(Role.TEST_PACKAGE, _IN_PACKAGE[manager], having[0], name, 0)
        form = _IN_MEMBER[manager] if len(having) == 1 else _IN_ALL.get(manager)
        if form and having and name not in own and not any(_END_TO_END.search(bodies[f, name]) for f in having):
            yield offer(role, form, having[0], name)
    driving = [key for key, body in bodies.items() if _END_TO_END.search(body)]
    if (
        driving
        and not any(name in own for _, name in driving)
        and not any(names.suggests(n, Role.TEST_E2E) for n in own)
    ):
        yield offer(Role.TEST_E2E, _IN_MEMBER[manager], *min(driving, key=lambda key: len(bodies[key])), weight=5)


def _is_set_up(place: Place, tool: str) -> bool:
    """Tell whether a tool has settings here or above, or CI or the docs run it."""
    return bool(place.runs(tool)) or any(
        folder.named(rf"\.?{tool}.*") or {tool, f"{tool}Config"} & set(folder.json(MANIFEST))
        for folder in place.upwards()
    )


def _docs_say_install(place: Place) -> bool:
    return any(w.source != "ci" and w.call.line in ("npm install", "npm i") for w in place.seen_commands)


def _checks_whole_project(place: Place) -> bool:
    """Tell whether a bare `tsc --noEmit` is of use. With project references it passes without looking at anything."""
    if any(place.mention(name, r"ignoreBuildErrors: *true") for name in place.named(r"next\.config\.\w+")):
        return bool(place.runs("tsc"))  # the project lives with its type errors
    return place.has("tsconfig.json") and not place.mention("tsconfig.json", '"references"')
