"""Check that slice plans follow the plan format."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import output, terminal
from groundrules.model.plan import Fault, Verdict
from groundrules.plans import rules
from groundrules.system import yaml
from groundrules.system.errors import FileError, UsageError
from groundrules.text.conflicts import CONFLICT
from groundrules.text.display import counted
from groundrules.text.encoding import decode
from groundrules.text.patterns import lazy

MAX_BYTES = 16 * 1024**2
MAX_TOTAL_BYTES = 64 * 1024**2
_CONTROL = lazy(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")

# The fix for each phrase in the loader's error. The first that matches wins.
_FIXES = {
    CONFLICT: "Resolve it, as for any file.",
    "given twice": "Keep one of the two, or merge their values.",
    "aliases expand": "Use fewer aliases, and none of a value that holds aliases itself.",
    "nested deeper": "Flatten it: no field of a plan lies that deep.",
    "nesting depth": "Flatten it: no field of a plan lies that deep.",
    "second YAML document": "Remove the `---`, or put each plan in a file of its own.",
    "names no anchor": "Put the text in quotes.",
    "mapping values are not allowed": "Put text that holds `: ` in quotes, and check the indentation.",
    "cannot start any token": "Indent with spaces, and put text that starts with @, % or ` in quotes.",
    "tab character": "Indent with spaces.",
    "control character": "Remove that character.",
    "not UTF-": "Convert the file to UTF-8.",
    "larger than": "Split the plan.",
    "": "Check the indentation, and that each quote and bracket is closed, on this line and those above it.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plans", nargs="+", metavar="PLAN", help="a plan's YAML file; - for standard input")


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.plans.count(terminal.STANDARD_INPUT) > 1:
        raise UsageError("standard input can be read only once; give - once")
    contents = terminal.read_arguments(terminal.all_located(arguments.plans, arguments), MAX_BYTES, MAX_TOTAL_BYTES)
    judged = [(name, _judge(content, name)) for name, content in zip(arguments.plans, contents, strict=True)]
    all_valid = all(verdict.valid for _, verdict in judged)
    if arguments.json:
        output.print_json({"ok": all_valid, "result": {"plans": [_as_json(*pair) for pair in judged]}})
    else:
        for name, verdict in judged:
            _print(terminal.display_name(name), verdict)
        if len(judged) > 1:
            output.say(f"{sum(verdict.valid for _, verdict in judged)} of {len(judged)} plans valid.")
    return int(not all_valid)


def _judge(content: bytes, name: str) -> Verdict:
    try:
        data = _load(content, name)
    except FileError as error:
        fix = next(fix for phrase, fix in _FIXES.items() if phrase in error.cause)
        return Verdict(errors=(Fault("yaml", error.line or 1, error.cause, fix),))
    return rules.validate(data)


def _load(content: bytes, name: str) -> Any:
    if len(content) > MAX_BYTES:
        raise FileError(name, 1, f"larger than {MAX_BYTES >> 20} MB")
    text = decode(content, name)
    # The loader refuses these too, but does not say which: an editor shows nothing there.
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileError(name, line, f"not valid YAML: it holds the control character U+{ord(control[0]):04X}")
    return yaml.load(text, name)


def _as_json(name: str, verdict: Verdict) -> dict[str, Any]:
    errors, warnings = ([fault._asdict() for fault in faults] for faults in (verdict.errors, verdict.warnings))
    return {"file": name, "valid": verdict.valid, "errors": errors, "warnings": warnings}


def _print(name: str, verdict: Verdict) -> None:
    for label, faults in (("", verdict.errors), ("warning: ", verdict.warnings)):
        for fault in faults:
            output.say(f"{name}:{fault.line}: {label}{fault.field}: {fault.message}")
            output.say(f"    fix: {fault.fix}")
    summary = "valid" if verdict.valid else f"invalid, {counted(len(verdict.errors), 'error')}"
    if verdict.warnings:
        summary += f", {counted(len(verdict.warnings), 'warning')}"
    output.say(f"{name}: {summary}")
