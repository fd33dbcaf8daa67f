"""Checks that the files of the unfinished slices are still as the plan knew them."""

import re
from typing import NamedTuple

from groundrules.flows.gate.act import absent_files, names
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.views import File, SliceView
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.drift import Fate, Shift
from groundrules.model.evidence import Citation
from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind
from groundrules.plans.paths import TAKES_AWAY, is_prose, is_test
from groundrules.text.display import counted
from groundrules.text.patterns import lazy
from groundrules.text.words import headline

CHECK = "drift"

_TAKES_AWAY = lazy(TAKES_AWAY + r"(?: the)?(?: old)?(?: file)? `?(\S+)", re.IGNORECASE)


class _Stale(NamedTuple):
    slice_: SliceView
    file: File
    shift: Shift


def examine(context: ActContext) -> CheckResult:
    plan_view, drift = context.plan_view, context.drift
    stale = [
        _Stale(slice_, file, drift.shifts[file.path])
        for slice_ in plan_view.unfinished
        for file in slice_.files
        if file.path in drift.shifts and not (slice_.is_started or file.is_new or _is_taken_away(slice_, file))
    ]
    begun = [slice_ for slice_ in plan_view.slices if slice_.is_started or slice_.is_finished]
    worked_on = {file.path for slice_ in begun for file in slice_.files}
    changed = [each for each in stale if each.shift.fate is Fate.CHANGED and each.file.path not in worked_on]
    lost = [(each, name) for each in changed for name in _lost_symbols(each, context)]
    reported = {each.file.path for each, _ in lost}
    findings = (
        _renamed([each for each in stale if each.shift.fate is Fate.RENAMED]),
        _removed([each for each in stale if each.shift.fate is Fate.REMOVED]),
        _symbols_gone(lost),
        _changed([each for each in changed if each.file.path not in reported]),
        absent_files.finding(context),
    )
    files = counted(len(plan_view.paths), "file")
    checked = f"{files}, for changes since {drift.since}" if drift.since else f"whether {files} can be found"
    unchecked = "; ".join(drift.unchecked) if plan_view.paths else "no files are named"
    return CheckResult(checked if plan_view.paths else "", tuple(filter(None, findings)), unchecked=unchecked)


def _is_taken_away(slice_: SliceView, file: File) -> bool:
    targets = (target.strip("`.,;:") for target in _TAKES_AWAY.findall(slice_.wording))
    return file.is_leaving or any(f"/{file.path}".endswith(f"/{target}") for target in targets)


def _lost_symbols(stale: _Stale, context: ActContext) -> list[str]:
    """List the symbols of the slice that are gone. One that only moved to another file is not."""
    if is_prose(stale.file.path) or is_test(stale.file.path):
        return []
    lost = filter(stale.shift.lost_words.__contains__, names.symbols_in(stale.slice_.wording))
    undefined = (name for name in lost if not context.repo_context.search.definitions(name))
    return [name for name in undefined if name in stale.shift.lost_definitions or not context.code_mentions(name)]


def _quotes(found: list[_Stale]) -> tuple[Quote, ...]:
    quotes = []
    for slice_, file, shift in {each.file.path: each for each in reversed(found)}.values():
        cause = ", not committed yet"
        if shift.commits:
            more = f" and {counted(len(shift.commits) - 1, 'other commit')}" if len(shift.commits) > 1 else ""
            cause = f' in {shift.commits[0].id} "{headline(shift.commits[0].subject, 50)}"{more}'
        fate = f"{shift.fate} to {shift.renamed_to}" if shift.renamed_to else shift.fate
        place = shift.renamed_to or (".git" if shift.fate is Fate.REMOVED else file.path)
        quotes += [Quote(Citation(place), f"{fate}{cause}"), Quote(file.citation, f"{slice_.name}: {file.path}")]
    return tuple(quotes[::-1][:MAX_QUOTES])


def _renamed(found: list[_Stale]) -> Finding | None:
    if not found:
        return None
    moves = {each.file.path: each.shift.renamed_to for each in found}
    (old, new), *others = moves.items()
    more = f", and {len(others)} more moved" if others else ""
    rule = f"Work in {few((f'{new} instead of {old}' for old, new in moves.items()), 240)}"
    return Finding(
        finding_id("drift-renamed", moves),
        Severity.MAJOR,
        CHECK,
        f"{few([old], 34)} was renamed to {few([new], 34)}{more}. Work there?",
        _quotes(found),
        f"The files of {few(each.slice_.name for each in found)} would send an agent to a path that is gone.",
        (GateOption("follow", rule, adds=(Kind.DECISION, f"{rule}.")), amend("choose the files again")),
        f"{rule}.",
    )


def _removed(found: list[_Stale]) -> Finding | None:
    if not found:
        return None
    paths, slices = few(each.file.path for each in found), few((each.slice_.name for each in found), 24)
    rule = f"Build {slices} without {paths}"
    return Finding(
        finding_id("drift-removed", (each.file.path for each in found)),
        Severity.MAJOR,
        CHECK,
        f"Other work removed {paths}. Where is the work of {slices} to be done?",
        _quotes(found),
        f"The files of {slices} would send an agent to a path that is gone.",
        (
            amend(f"choose other files for {slices}"),
            GateOption("without", rule, adds=(Kind.DECISION, f"{rule}.")),
            GateOption("restore", f"Create {paths} again", adds=(Kind.DECISION, f"Create {paths} again.")),
        ),
        f"{rule}.",
    )


def _symbols_gone(lost: list[tuple[_Stale, str]]) -> Finding | None:
    if not lost:
        return None
    (first, _), symbols = lost[0], few((f"`{name}`" for _, name in lost), 36)
    rule = f"Work on what has replaced {symbols}"
    return Finding(
        finding_id("drift-symbol-gone", (name for _, name in lost)),
        Severity.MAJOR,
        CHECK,
        f"{few([first.file.path], 30)} no longer has {symbols}. What does {first.slice_.name} use now?",
        (first.slice_.quote, *_quotes([each for each, _ in lost]), Quote(None, f"a definition of {symbols}")),
        f"What {first.slice_.name} is to do is told in terms of code that is gone.",
        (
            amend("describe the slice against today's code"),
            GateOption("successor", rule, adds=(Kind.DECISION, f"{rule}.")),
        ),
        f"{rule}.",
    )


def _changed(found: list[_Stale]) -> Finding | None:
    if not found:
        return None
    paths = few(each.file.path for each in found)
    return Finding(
        "drift-changed",
        Severity.MINOR,
        CHECK,
        f"Other work has changed {paths}. Does the plan still fit?",
        _quotes(found),
        f"The description of {few(each.slice_.name for each in found)} may be out of date.",
        (GateOption("fits", "Yes, build on the files as they are now"), amend("review the slices against the changes")),
        f"The plan still fits after the changes to {paths}.",
    )
