"""Lists the product's regular expressions whose time grows faster than their input.

    python benchmarks/patterns.py [WORD...]

WORD picks the files whose path holds it. Each pattern is called as the source calls it, on long runs of what it
repeats, at two sizes. A listed pattern is a fault unless its input is short by then: a file name, or text that was cut.
So the list is for reading, and the exit code is always 0.
"""

import ast
import builtins
import importlib
import itertools
import re
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from re import _compiler, _parser
from typing import Any

ROOT = Path(__file__).parent.parent
SIZE, SCALE, GROWTH = 1500, 4, 9
NOISE_SECONDS, PATIENCE_SECONDS = 0.0003, 0.1
METHODS = ("search", "findall", "finditer", "sub", "subn", "split", "fullmatch", "match")
GUESSED = "a search, if that is its use,"
TEXT_FUNCTIONS = ("escape", "format", "join", "map", "sorted")
RUNS = (" ", "\n", "-", ".", "a", "A", "1", "a ", "a-", "a.", "a/", "a, ")
LETTERS = "a 1A-./_,:*#`\n"


class Names(dict[str, Any]):
    """Holds a module's names. A local variable has the text first assigned to that name, or else a word."""

    def __init__(self, path: Path, tree: ast.Module) -> None:
        super().__init__(vars(importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))))
        self.assigned = {
            node.value: ast.unparse(node.targets[0]) for node in ast.walk(tree) if isinstance(node, ast.Assign)
        }
        for node, name in self.assigned.items():
            if name not in self and isinstance(node, ast.Constant | ast.JoinedStr):
                self.update((name, text) for text in self.texts(node))

    def __missing__(self, name: str) -> Any:
        return getattr(builtins, name, "x")

    def texts(self, node: ast.expr) -> list[Any]:
        """Returns the text that the expression gives, if it can be worked out without running the product."""
        if any(name not in TEXT_FUNCTIONS for _, _, name in calls(node)):
            return []
        with suppress(AttributeError, LookupError, NameError, SyntaxError, TypeError, ValueError):
            text = eval(ast.unparse(node), dict(self), self)
            return [text] if isinstance(text, str | bytes) and text != "x" else []
        return []


def calls(tree: ast.AST) -> Iterator[tuple[ast.Call, str, str]]:
    """Yields each call, the last name before its dot, and the name that is called."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            *_, owner, name = ["", *ast.unparse(node.func).split(".")]
            yield node, owner, name


def sites(path: Path, tree: ast.Module, used: dict[str, set[str]]) -> list[tuple[int, str, int, str]]:
    """Returns the line, text, flags and method of each pattern. One in a table or passed on is taken to be searched."""
    names, found = Names(path, tree), []
    for call, owner, name in calls(tree):
        if name == "lazy" or (owner == "re" and name in (*METHODS, "compile")):
            variable = names.assigned.get(call, "")
            methods = {name} & {*METHODS} or used[f"{path}:{variable}"] or used[variable]
            method = min(methods, key=METHODS.index, default=GUESSED)
            flags = sum({getattr(re, flag) for flag in re.findall(r"\bre\.([A-Z]+)\b", ast.unparse(call))})
            found += [(call.lineno, text, flags, method) for text in names.texts(call.args[0])]
    for node in ast.walk(tree):
        for text in names.texts(node) if isinstance(node, ast.Constant | ast.JoinedStr) else ():
            is_pattern = isinstance(text, str) and re.search(r"(\\[sSwWd]|[.\]])[*+]", text)
            if is_pattern and not any(isinstance(known, str) and text in known for _, known, _, _ in found):
                found.append((node.lineno, text, re.MULTILINE, GUESSED))
    return sorted(found, key=lambda site: site[0])


def walk(nodes: Any, before: str, repeats: list[tuple[str, str]]) -> str:
    """Returns `before` and a text that the nodes match, and notes each open repeat with the text ahead of it."""
    for node in nodes:
        kind, value = str(node[0]), node[1]
        if kind == "LITERAL":
            before += chr(value)
        elif kind in ("IN", "ANY", "NOT_LITERAL"):
            one = _compiler.compile(_parser.SubPattern(nodes.state, [node]))
            own = "".join(chr(code) for part, code in value if str(part) == "LITERAL") if kind == "IN" else ""
            before += next(filter(one.match, LETTERS + own), "")
        elif kind in ("SUBPATTERN", "ATOMIC_GROUP"):
            before = walk(value[-1] if kind == "SUBPATTERN" else value, before, repeats)
        elif kind == "BRANCH":
            before, *_ = [walk(branch, before, repeats) for branch in value[1]]
        elif kind.startswith("ASSERT"):
            seen = walk(value[1], before, repeats)
            before = seen if kind == "ASSERT" and value[0] < 0 else before
        elif kind.endswith("REPEAT"):
            unit = walk(value[2], before, repeats)[len(before) :]
            if value[1] == _parser.MAXREPEAT:
                repeats.append((before, unit))
            before += unit * value[0]
    return before


def pumps(pattern: re.Pattern[str]) -> list[tuple[str, str]]:
    """Returns the openings and the units to repeat after them."""
    repeats: list[tuple[str, str]] = []
    walk(_parser.parse(pattern.pattern, pattern.flags), "", repeats)
    runs = [*RUNS, *re.findall(r"[^\w\\?^$]", pattern.pattern if isinstance(pattern.pattern, str) else "")]
    found = [("a", run) for run in runs if repeats] + [("", run) for run in runs if repeats]
    for before, unit in repeats:
        found += itertools.product((before, f"a{before}", before + unit, f"{before}a"), (unit, *" \n1-_", "a "))
        found += [("", before), ("", f"{before} "), ("", before + unit), ("", f"{before}{unit} ")]
    return [pump for pump in dict.fromkeys(found) if pump[1]]


def give_up(*_: object) -> None:
    raise TimeoutError


def seconds(pattern: re.Pattern[str], method: str, before: str, unit: str, size: int) -> float:
    text: Any = f"{before}{unit * (size // len(unit))}\0é\n\0é"
    run = getattr(pattern, method if method in ("search", "match", "fullmatch") else "findall")
    start = time.thread_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
    with suppress(TimeoutError):
        run(text.encode() if isinstance(pattern.pattern, bytes) else text)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return time.thread_time() - start
    return float("inf")


def slow_input(pattern: re.Pattern[str], method: str) -> str:
    for before, unit in pumps(pattern):
        if seconds(pattern, method, before, unit, SIZE) > NOISE_SECONDS:
            small = seconds(pattern, method, before, unit, SIZE)
            if all(seconds(pattern, method, before, unit, SIZE * SCALE) >= GROWTH * small for _ in range(2)):
                return f"{small * 1000:.0f} ms on {before!r} + {unit!r} * n"
    return ""


def main() -> None:
    signal.signal(signal.SIGVTALRM, give_up)
    trees = {path: ast.parse(path.read_bytes()) for path in sorted(ROOT.glob("groundrules/*/**/*.py"))}
    used: dict[str, set[str]] = defaultdict(set)
    for path, tree in trees.items():
        for _, owner, name in calls(tree):
            if name in METHODS and owner:
                used[f"{path}:{owner}"].add(name)
                used[owner].add(name)
    tried = slow = 0
    for path, tree in trees.items():
        if any(word in str(path) for word in sys.argv[1:] or [""]):
            for line, text, flags, method in sites(path, tree, used):
                with suppress(re.error):
                    cause = slow_input(re.compile(text, flags), method)
                    tried, slow = tried + 1, slow + bool(cause)
                    if cause:
                        print(f"{path.relative_to(ROOT)}:{line}: {method} takes {cause}: {text!r:.70}", flush=True)
    print(f"{slow} of {tried} patterns grow faster than their input")


if __name__ == "__main__":
    main()
