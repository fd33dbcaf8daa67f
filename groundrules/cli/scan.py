"""Print the evidence. Read-only."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import output
from groundrules.evidence.scan import scan
from groundrules.model.evidence import Citation, Evidence, Field
from groundrules.runner import sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes only the common flags."""


def run(root: Path, arguments: argparse.Namespace) -> int:
    evidence = scan(root)
    for problem in evidence.problems:
        output.warn(str(problem))
    if arguments.json:
        return output.succeed(_result(evidence))
    _print_table(evidence)
    return 0


def _result(evidence: Evidence) -> dict[str, Any]:
    return {
        "state": evidence.state,
        "name": evidence.name,
        "stack": sheet.stack(evidence),
        "commands": [
            {
                "role": c.role,
                "run": c.run,
                "cwd": c.cwd,
                "evidence": _cited(c.citations),
                "picked": c.picked,
                "tied": c.tied,
            }
            for c in evidence.commands
        ],
        "instructions": [{"path": file.path, "hosts": file.hosts} for file in evidence.instructions],
        "facts": [
            {
                "id": fact.id,
                "field": fact.field,
                "value": fact.value,
                "detail": fact.detail,
                "evidence": _cited(fact.citations),
            }
            for fact in evidence.facts
            if fact.field is not Field.HINT
        ],
        "fields": {name: "resolved" if known else "unknown" for name, known in sheet.fields(evidence).items()},
        "problems": [{"file": p.citation.path, "line": p.citation.line, "message": p.cause} for p in evidence.problems],
    }


def _cited(citations: tuple[Citation, ...]) -> list[str]:
    return [str(citation) for citation in citations]


def _print_table(evidence: Evidence) -> None:
    groups = sheet.groups(evidence)
    entries = [entry for group in groups.values() for entry in group]
    label_width = max((len(entry.label) for entry in entries), default=0)
    value_width = min(max((len(entry.value) for entry in entries), default=0), 44)
    output.say(sheet.headline(evidence))
    for title, group in groups.items():
        output.say(f"\n{title}")
        for entry in group:
            source = ", ".join(_cited(entry.citations[:2]))
            output.say(f"  {entry.label:{label_width}}  {entry.value:{value_width}}  {source}".rstrip())
    if unknown := sheet.unknown(evidence):
        output.say(f"\nUnknown\n  {', '.join(unknown)}")
