"""Reads Invoke's tasks from the syntax tree of tasks.py. The file is never imported."""

import ast
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.ecosystems.python import launcher_if_required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.runners.nox import given_name, last_name, parse
from groundrules.model.evidence import Citation

FILE = "tasks.py"


def detect(place: Place) -> Iterator[Finding]:
    imported = place.mention(FILE, r"^(from|import) invoke\b")
    # A collection made by hand gives the tasks other names.
    if not imported or place.mention(FILE, r"\bCollection\(") or not (module := parse(place, FILE)):
        return
    yield stack("invoke", imported)
    start = f"{launcher_if_required(place, 'invoke')}inv"
    for function in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        for decorator in function.decorator_list:
            call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
            if last_name(call.func) != "task":
                continue
            name = (given_name(call) or function.name).replace("_", "-")
            lists = {keyword.arg: getattr(keyword.value, "elts", []) for keyword in call.keywords}
            before = [f"inv {last_name(task).replace('_', '-')}" for task in (*call.args, *lists.get("pre", []))]
            yield Task(
                "invoke",
                name,
                f"{start} {shlex.quote(name)}",
                (*before, *_lines(function)),
                Citation(place.path(FILE), function.lineno),
                callable=len(function.args.args) - len(function.args.defaults) <= 1,
            )


def _lines(function: ast.FunctionDef) -> list[str]:
    """Return the command lines that a task hands to `run`, directly or through a variable."""
    nodes = list(ast.walk(function))
    assigned = {last_name(node.targets[0]): node.value for node in reversed(nodes) if isinstance(node, ast.Assign)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and last_name(node.func) == "run" and node.args]
    lines = []
    for call in sorted(calls, key=lambda call: call.lineno):
        line = assigned.get(last_name(call.args[0]), call.args[0])
        parts = line.values if isinstance(line, ast.JoinedStr) else [line]
        lines.append("".join(str(part.value) if isinstance(part, ast.Constant) else "$value" for part in parts))
    return lines
