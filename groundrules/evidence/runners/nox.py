"""Reads nox's sessions from the syntax tree of noxfile.py. The file is never imported."""

import ast
import re
import shlex
import sys
import warnings
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.ecosystems.python import launcher_if_required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.runners.tox import ISOLATED
from groundrules.model.evidence import Citation

FILE = "noxfile.py"


def detect(place: Place) -> Iterator[Finding]:
    if not place.has(FILE) or not (module := parse(place, FILE)):
        return
    yield stack("nox", place.cite(FILE))
    nox = f"{launcher_if_required(place, 'nox')}nox"
    for function in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        for decorator in function.decorator_list:
            if last_name(decorator.func if isinstance(decorator, ast.Call) else decorator) == "session":
                name = given_name(decorator) or function.name
                nodes = list(ast.walk(function))
                body = tuple(filter(None, (_line(node) for node in nodes if isinstance(node, ast.Call))))
                forwards = "--" if any(last_name(node) == "posargs" for node in nodes) else None
                citation = Citation(place.path(FILE), function.lineno)
                yield Task(
                    "nox", name, f"{nox} -s {shlex.quote(name)}", body, citation, forwards=forwards, weight=ISOLATED
                )


def task_list(place: Place, name: str) -> TaskList | None:
    if not (module := parse(place, name)):
        return None
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    decorators = {decorator: function for function in functions for decorator in function.decorator_list}
    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call) and last_name(node.func) == "session"]
    is_computed = any(
        call not in decorators or (any(k.arg in ("name", None) for k in call.keywords) and not given_name(call))
        for call in calls
    )
    if is_computed or _may_import_sessions(place, module, functions):
        return None
    renamed = {decorators[call]: given_name(call) for call in calls}
    names = [renamed.get(function) or function.name for function in decorators.values()]
    # A session for several Pythons is also called as `tests-3.12`.
    return TaskList(names, also_runs=lambda session: re.split(r"-(?:\d|py|graalpy)[^-]*$", session)[0] in names)


def _may_import_sessions(place: Place, module: ast.Module, functions: list[ast.FunctionDef]) -> bool:
    """Tell whether it loads the project's own code, or a library for anything but the body of a function."""
    inside = {node for function in functions for statement in function.body for node in ast.walk(statement)}
    outside = [node for node in ast.walk(module) if node not in inside]
    used_outside = set(map(last_name, outside))
    only_inside = set(map(last_name, inside)) - used_outside
    libraries: set[str] = set()
    for node in (node for node in outside if isinstance(node, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            package = (alias.name if isinstance(node, ast.Import) else node.module or "").partition(".")[0]
            if package not in sys.stdlib_module_names and package not in ("nox", "nox_uv", "nox_poetry"):
                libraries.add(package)
                if (alias.asname or alias.name.partition(".")[0]) not in only_inside:
                    return True
    paths = place.repository.ending_in(".py") if libraries else []
    is_local = any(libraries.intersection(path.removesuffix(".py").split("/")) for path in paths)
    return is_local or bool(used_outside & {"exec", "import_module", "__import__", "run_path", "exec_module"})


def parse(place: Place, name: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(place.text(name))
    except (SyntaxError, RecursionError, MemoryError) as error:
        place.repository.report(place.path(name), getattr(error, "lineno", None), "not Python that we can parse")
        return None


def _line(call: ast.Call) -> str:
    start = {"run": "", "notify": "nox -s "}.get(last_name(call.func))
    words = (shlex.quote(str(word.value)) if isinstance(word, ast.Constant) else "$value" for word in call.args)
    return "" if start is None else start + " ".join(words)


def given_name(decorator: ast.expr) -> str:
    keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
    return next((str(k.value.value) for k in keywords if k.arg == "name" and isinstance(k.value, ast.Constant)), "")


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""
