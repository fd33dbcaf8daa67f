"""Reads, writes and merges a request's ledger of passes, and an assistant's findings on it."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from groundrules.model.evidence import Citation
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.readiness import Ledger, Pass, Resolution
from groundrules.plans import fingerprint
from groundrules.plans.file import Stored
from groundrules.system.state import StateDirectory, text_of


def file_name(request_id: str, mode: str) -> str:
    return f"gate/{request_id}-{mode}.json"


def dump(ledger: Ledger) -> dict[str, Any]:
    passes = [
        {"asked": each.asked, "rulings": [*map(asdict, each.resolutions)], "was_last": each.was_last}
        for each in ledger.passes
    ]
    return {"passes": passes, "assumed": dict(ledger.assumed)}


def parse(data: dict[str, Any]) -> Ledger:
    passes = (
        Pass(_texts(p["asked"]), tuple(map(_resolution, p["rulings"])), bool(p["was_last"])) for p in data["passes"]
    )
    return Ledger(tuple(passes), _pairs(data["assumed"].items()))


def without(ledger: Ledger, finding_id: str) -> Ledger:
    """Take an answer or an assumption back. Its question can then be answered again, even if the last pass was used."""
    passes = (Pass(p.asked, tuple(r for r in p.resolutions if r.id != finding_id), False) for p in ledger.passes)
    return Ledger(tuple(each for each in passes if each.resolutions), ledger.assumed_but({finding_id}))


def merged(base: Ledger, mine: Ledger, theirs: Ledger) -> Ledger:
    """Merge what two instances made of `base`. Passes of the same number count as one; of two answers, mine stands."""
    for taken_back in (r for r in base.resolutions if r.id not in mine.resolved and r in theirs.resolutions):
        theirs = without(theirs, taken_back.id)
    changed = (resolution for resolution in mine.resolutions if resolution not in base.resolutions)
    resolutions = {resolution.id: resolution for resolution in (*mine.resolutions, *theirs.resolutions, *changed)}
    passes = []
    for pair in zip_longest(mine.passes, theirs.passes, fillvalue=Pass((), (), False)):
        own = tuple(
            resolutions.pop(resolution.id)
            for each in pair
            for resolution in each.resolutions
            if resolution.id in resolutions
        )
        asked = tuple(dict.fromkeys(name for each in pair for name in each.asked))
        if own:
            passes.append(Pass(asked, own, any(each.was_last for each in pair)))
    both = Ledger(tuple(passes), tuple(dict((*theirs.assumed, *mine.assumed)).items()))
    dropped = {name for name, _ in set(base.assumed) - set(mine.assumed)}
    return replace(both, assumed=both.assumed_but(dropped | {resolution.id for resolution in both.resolutions}))


def newer_answers(root: Path, file: Stored, ledger: Ledger, name: str) -> list[Resolution]:
    """Return the answers that were changed here after the plan was made. `name` is that of the ledger's file."""
    entries, edited = fingerprint.read(file.plan), fingerprint.edited_answers(file.plan)
    planned = {question.id: question.answer for question in file.plan.questions}
    assumed = {entry.partition(": ")[0] for entry in file.plan.open_assumptions}
    found = []
    for each in ledger.resolutions:
        answer, entry = each.key or each.said, entries.get(fingerprint.ANSWER + each.id)
        if planned.get(each.id) != answer and (each.id in planned or each.id in assumed):
            # The plan may have moved on from this answer: by hand, or in another worktree.
            was_left = each.id in edited or (entry and fingerprint.digest(answer) in entry.digest)
            if not was_left or _saved(StateDirectory.of(root).path / name) > _saved(root / file.path):
                found.append(each)
    return found


def _saved(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0.0


def findings_file_name(request_id: str, mode: str) -> str:
    return f"gate/{request_id}-{mode}-assist.json"


def dump_findings(findings: Iterable[Finding]) -> dict[str, Any]:
    return {"findings": [*map(_dump_finding, findings)]}


def parse_findings(data: dict[str, Any]) -> dict[str, Finding]:
    return {finding.id: finding for finding in map(_finding, data["findings"])}


def _dump_finding(finding: Finding) -> dict[str, Any]:
    return vars(finding) | {"options": [(o.key, o.label, o.effect.name) for o in finding.options]}


def _finding(data: dict[str, Any]) -> Finding:
    return Finding(
        text_of(data["id"]),
        Severity(data["severity"]),
        text_of(data["lens"]),
        text_of(data["question"]),
        tuple(Quote(Citation(text_of(path), n and int(n)), text_of(text)) for (path, n), text in data["evidence"]),
        text_of(data["why_it_blocks"]),
        tuple(GateOption(text_of(key), text_of(label), Effect[effect]) for key, label, effect in data["options"]),
        text_of(data["default_if_unanswered"]),
    )


def _resolution(data: dict[str, Any]) -> Resolution:
    lists: dict[str, Any] = dict.fromkeys(("options", "adds", "rewrites"), _pairs)
    lists |= dict.fromkeys(("retracts", "overturns"), _texts)
    return Resolution(**{name: lists.get(name, text_of)(value) for name, value in data.items()})


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(map(text_of, values))


def _pairs(values: Any) -> tuple[tuple[str, str], ...]:
    return tuple((text_of(first), text_of(second)) for first, second in values)
