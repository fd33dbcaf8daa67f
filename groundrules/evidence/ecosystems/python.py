"""Detects Python's package managers, and the tools that a project declares."""

import re
import shlex
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from groundrules.evidence.ecosystems import django
from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import items, table, text
from groundrules.model.evidence import Citation, Fact, Field, Role

PYPROJECT = "pyproject.toml"
_REQUIREMENTS = r"(.*[-_.])?requirements([-_.].*)?\.txt"
_INSTALL = {"uv": "uv sync", "pipenv": "pipenv install --dev"}
_DEVELOPMENT = ("dev", "develop", "development", "test", "tests", "testing")
_HOMES = ("src", "backend", "server")  # of an application whose manifest is a folder above it
_CONFIGS = {
    "pytest": ("pytest.ini", "pytest.toml", "conftest.py", "tests/conftest.py"),
    "ruff": ("ruff.toml", ".ruff.toml"),
    "mypy": ("mypy.ini", ".mypy.ini"),
    "pyright": ("pyrightconfig.json",),
    "ty": ("ty.toml",),
    "pyrefly": ("pyrefly.toml",),
    "flake8": (".flake8",),
    "pylint": (".pylintrc", "pylintrc"),
}
# Tool, role, arguments, and points against the first choice for the role.
_TOOLS = (
    ("pytest", Role.TEST, "", 0),
    ("ruff", Role.LINT, "check .", 0),
    ("flake8", Role.LINT, "", -1),
    ("black", Role.FORMAT, ".", 0),
    ("ruff", Role.FORMAT, "format .", -1),
    ("mypy", Role.TYPECHECK, ".", 0),
    ("basedpyright", Role.TYPECHECK, "", -1),
    ("pyright", Role.TYPECHECK, "", -2),
    ("ty", Role.TYPECHECK, "check", -3),
    ("pyrefly", Role.TYPECHECK, "check", -3),
)


def detect(place: Place) -> Iterator[Finding]:
    pyproject = place.toml(PYPROJECT)
    project = table(pyproject, "project") or table(pyproject, "tool", "poetry")
    yield from identity(place, PYPROJECT, text(project, "name"), text(project, "description"))
    setup = dict(
        re.findall(r"""(?m)^(?: {0,8}|\t\t?)(name|description)\s?=\s?["'](.+?)["'],$""", place.text("setup.py"))
    )
    yield from identity(place, "setup.py", setup.get("name", ""), setup.get("description", ""))
    manager, facts = package_manager(place)
    yield from facts
    if manager:
        install = _INSTALL.get(manager, f"{manager} install") + (_opt_ins(pyproject) if manager == "poetry" else "")
        yield place.offer(Role.INSTALL, install, *_cited(facts, manager))
    elif not hatch_environments(place):
        yield from _pip_install(place)
    if manager in ("uv", "poetry", "pdm") and "build-system" in pyproject:
        yield place.offer(Role.BUILD, f"{manager} build", place.cite(PYPROJECT, r"^\[build-system"), weight=-12)
    yield from _tools(place, outside=not manager and bool(hatch_environments(place)))
    homes = (*_HOMES, text(project, "name").lower().replace("-", "_"))
    own = (name for name in homes if name and not place.first(f"{name}/{PYPROJECT}", f"{name}/requirements.txt"))
    script = place.first("manage.py", *(f"{name}/manage.py" for name in own))
    if script and not place.runs_in_container("manage.py") and django.starts_in_a_clone(place, script):
        yield place.offer(Role.DEV, f"{launcher(place)}python {script} runserver", place.cite(script))
    if script:
        test, folder = f"{launcher(place)}python {script} test", script.removesuffix("manage.py")
        # Without its plugin or settings of its own, pytest cannot set Django up.
        is_pytest = required(place, "pytest-django") or _configured(place, "pytest")
        yield place.offer(Role.TEST, f"{test} {folder}".strip(), place.cite(script), weight=-2 if is_pytest else 1)
        if folder and not is_pytest:
            yield place.offer(Role.TEST_ONE, f"{test} <module>.<class>.<name>", place.cite(script))
    elif not declared(place, "pytest") and (case := _unittest_case(place)):
        # Discovery enters only packages, so it starts at the last folder on the way that is none.
        folders = map(str, PurePosixPath(case.path.removeprefix(f"{place.cwd}/")).parents)
        folder = next((folder for folder in folders if not place.has(f"{folder}/__init__.py")), ".")
        start = f" discover -s {shlex.quote(folder)}" if folder != "." else ""
        yield place.offer(Role.TEST, f"{launcher(place)}python -m unittest{start}", case, weight=-2)
        yield place.offer(Role.TEST_ONE, f"{launcher(place)}python -m unittest{start} -k <name>", case)


def package_manager(place: Place) -> tuple[str, list[Fact]]:
    for folder in place.upwards():
        if found := folder.lockfiles("python"):
            return place.choose_manager(found)
        if folder is place and (found := _declared_manager(place)):
            return place.choose_manager(found)
    return "", []


def launcher(place: Place, tool: str = "") -> str:
    """Return what goes before a tool of the project's environment, with the group that brings it if one is needed."""
    manager, _ = package_manager(place)
    if manager != "uv" or not tool:
        return f"{manager} run " if manager else ""
    pyproject = place.toml(PYPROJECT)
    groups = table(pyproject, "dependency-groups")
    settings = table(pyproject, "tool", "uv")
    default = items(settings, "default-groups") if "default-groups" in settings else ["dev"]
    installed = [items(pyproject, "project", "dependencies"), items(pyproject, "tool", "uv", "dev-dependencies")]
    installed += [_group(groups, name) for name in groups if name in default or "all" in default]
    if not any(_requires(requirements, tool) for requirements in installed):
        for option, sets in (("--group", groups), ("--extra", table(pyproject, "project", "optional-dependencies"))):
            if name := next((name for name in sets if _requires(_group(sets, name), tool)), ""):
                return f"uv run {option} {shlex.quote(name)} "
    return "uv run "


def launcher_if_required(place: Place, package: str) -> str:
    """Return the launcher if the project requires the runner. Any other is installed on its own, and called bare."""
    return launcher(place, package) if required(place, package) else ""


def hatch_environments(place: Place) -> dict[str, Any]:
    return table(place.toml("hatch.toml"), "envs") or table(place.toml(PYPROJECT), "tool", "hatch", "envs")


def declared(place: Place, tool: str) -> Citation | None:
    """Cite where the project requires or configures a tool."""
    return required(place, tool) or _configured(place, tool)


def required(place: Place, tool: str) -> Citation | None:
    plugins = r"(-[\w-]+)?" if tool == "pytest" else ""
    requirement = rf"""(^[ \t]*|^[^#\n]*["']){tool}{plugins}\s*([<>=~!\[;@"']|$)"""
    files = [PYPROJECT] if place.toml(PYPROJECT) else []
    files += ["setup.py", "setup.cfg", "Pipfile", "pixi.toml", *place.named(_REQUIREMENTS)]
    files += place.below(r".*\.txt", "requirements")
    return next(filter(None, (place.mention(name, requirement) for name in files if tool in place.text(name))), None)


def _configured(place: Place, tool: str) -> Citation | None:
    if table(place.toml(PYPROJECT), "tool", tool):
        return place.cite(PYPROJECT, rf"^\[+tool\.{tool}\b")
    if name := place.first(*_CONFIGS.get(tool, ())):
        return place.cite(name)
    files = [name for name in ("setup.cfg", "tox.ini") if f"{tool}]" in place.text(name)]
    return next(filter(None, (place.mention(name, rf"^\[(tool:)?{tool}\]") for name in files)), None)


def _tools(place: Place, outside: bool) -> Iterator[Finding]:
    """Offer the declared tools.

    `outside` says that they live in an environment which a bare command would not reach.
    """
    for tool, role, arguments, weight in _TOOLS:
        if not (citation := declared(place, tool)):
            continue
        yield stack(tool, citation)
        if tool == "black" and place.mention(".pre-commit-config.yaml", "ruff-format"):
            continue  # left over from before the move to ruff
        is_used = _configured(place, tool) or place.runs(tool) or tool in place.text(".pre-commit-config.yaml")
        if not is_used and (role is Role.TYPECHECK or tool == "flake8"):
            continue  # its defaults fit few projects, so it would report what nobody means to fix
        if tool == "mypy":
            arguments = "" if _mypy_knows_its_files(place) else "src" if place.holds("src") else arguments
        run = f"{launcher(place, tool)}{tool} {arguments}".strip()
        # Configured but not required: hooks or an editor run it, and the environment may not have it.
        is_only_configured = role is not Role.TEST and not required(place, tool)
        if is_only_configured:
            weight -= 3
        if is_only_configured and run.startswith("uv run ") and not (place.runs(tool) or _is_locked(place, tool)):
            if role is Role.TYPECHECK:
                continue
            run = run.replace("uv run", "uvx", 1)
        if outside or (is_only_configured and place.has(".pre-commit-config.yaml")):
            weight -= 12
        # pytest finds its settings only from the paths that it is given.
        home = next(filter(lambda name: place.has(f"{name}/pytest.ini"), _HOMES), "") if role is Role.TEST else ""
        yield place.offer(role, f"{run} {home}".strip(), citation, weight=weight)
        if role is Role.TEST:
            yield place.offer(Role.TEST_ONE, f"{run} <file>::<name>", citation)


def _is_locked(place: Place, tool: str) -> bool:
    return any(f'name = "{tool}"' in folder.text("uv.lock") for folder in place.upwards())


def _opt_ins(pyproject: dict[str, Any]) -> str:
    """Return the options that make Poetry install the optional groups and extras in which the tools are."""
    tools = {tool for tool, *_ in _TOOLS}
    groups, extras = table(pyproject, "tool", "poetry", "group"), table(pyproject, "project", "optional-dependencies")
    options = [
        f" --with {shlex.quote(name)}"
        for name in groups
        if table(groups, name).get("optional")
        for listed in [[*table(groups, name, "dependencies"), *_group(table(pyproject, "dependency-groups"), name)]]
        if any(_requires(listed, tool) for tool in tools)
    ]
    options += (f" --extras {shlex.quote(name)}" for name in extras if _requires(items(extras, name), "pytest"))
    return "".join(options)


def _declared_manager(place: Place) -> dict[str, Citation]:
    tools = table(place.toml(PYPROJECT), "tool")
    for name in ("poetry", "uv", "pixi"):
        if name in tools:
            return {name: place.cite(PYPROJECT, rf"^\[+tool\.{name}\b")}
    if place.has("pixi.toml"):
        return {"pixi": place.cite("pixi.toml")}
    for name, verbs in (("uv", "sync|run"), ("pdm", "install|sync")):
        if place.has(PYPROJECT) and (seen := place.seen(f"{name} ({verbs})")):
            return {name: seen.citation}
    return {}


def _pip_install(place: Place) -> Iterator[Finding]:
    pyproject = place.toml(PYPROJECT)
    extras = table(pyproject, "project", "optional-dependencies")
    extra = next((name for name in _DEVELOPMENT if name in extras), "")
    group = next((name for name in _DEVELOPMENT if name in table(pyproject, "dependency-groups")), "")
    files = [
        name
        for name in place.named(_REQUIREMENTS)
        if re.fullmatch(r"((dev|test)\w*.)?requirements(.(dev|test)\w*)?\.txt", name)
    ]
    parts = []
    if "project" in pyproject or place.has("setup.py"):
        parts.append(f'-e ".[{extra}]"' if extra else "-e .")
    parts += [f"--group {group}"] if group and not extra else [f"-r {name}" for name in files if not extra]
    if parts:
        source = place.first(*files) or place.first(PYPROJECT, "setup.py")
        yield stack("pip", place.cite(source))
        yield place.offer(Role.INSTALL, f"pip install {' '.join(parts)}", place.cite(source), weight=-4)


def _unittest_case(place: Place) -> Citation | None:
    example = place.example(r"test(?<![^/]test)[^/]*\.py")  # a plain start is found much sooner
    return example and (found if (found := place.repository.cite(example.path, "unittest")).line else None)


def _mypy_knows_its_files(place: Place) -> bool:
    settings = table(place.toml(PYPROJECT), "tool", "mypy")
    return bool(
        {"files", "packages", "modules"} & set(settings) or place.mention("mypy.ini", r"^(files|packages)[ \t]*=")
    )


def _group(groups: dict[str, object], name: str, seen: frozenset[str] = frozenset()) -> list[object]:
    entries = [] if name in seen else items(groups, name)
    included = (
        _group(groups, text(entry, "include-group"), seen | {name}) for entry in entries if isinstance(entry, dict)
    )
    return entries + [entry for group in included for entry in group]


def _requires(requirements: list[object], tool: str) -> bool:
    return any(
        isinstance(entry, str) and re.match(rf"{tool}\b(?!-)|{tool}-(?<=pytest-)", entry) for entry in requirements
    )


def _cited(facts: list[Fact], manager: str) -> tuple[Citation, ...]:
    return next(fact.citations for fact in facts if fact.field is Field.MANAGER and fact.value == manager)
