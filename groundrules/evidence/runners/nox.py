"""nox: sessions, read from the syntax tree of noxfile.py. The file is never imported."""

import ast
import shlex
import warnings
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.ecosystems.python import launcher_if_required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.runners.tox import ISOLATED
from groundrules.model.evidence import Citation

FILE = "noxfile.py"


def detect(place: Place) -> Iterator[Finding]:
    if not place.has(FILE):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(place.text(FILE))
    except (SyntaxError, RecursionError, MemoryError) as error:
        place.repository.report(place.path(FILE), getattr(error, "lineno", None), "not Python that we can parse")
        return
    yield stack("nox", place.cite(FILE))
    nox = f"{launcher_if_required(place, 'nox')}nox"
    for function in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        for decorator in function.decorator_list:
            if _last_name(decorator.func if isinstance(decorator, ast.Call) else decorator) == "session":
                name = _given_name(decorator) or function.name
                nodes = list(ast.walk(function))
                body = tuple(filter(None, (_line(node) for node in nodes if isinstance(node, ast.Call))))
                forwards = "--" if any(_last_name(node) == "posargs" for node in nodes) else None
                citation = Citation(place.path(FILE), function.lineno)
                yield Task(
                    "nox", name, f"{nox} -s {shlex.quote(name)}", body, citation, forwards=forwards, weight=ISOLATED
                )


def _line(call: ast.Call) -> str:
    start = {"run": "", "notify": "nox -s "}.get(_last_name(call.func))
    words = (shlex.quote(str(word.value)) if isinstance(word, ast.Constant) else "$value" for word in call.args)
    return "" if start is None else start + " ".join(words)


def _given_name(decorator: ast.expr) -> str:
    keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
    return next((str(k.value.value) for k in keywords if k.arg == "name" and isinstance(k.value, ast.Constant)), "")


def _last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""
