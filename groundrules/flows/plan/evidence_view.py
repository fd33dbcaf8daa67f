"""Fills the evidence pane of a plan with the request, and with what the code says of the current slice."""

from groundrules.flows.plan import drafted, reach
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import origin_of
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.code import StoreOrEntryPoint
from groundrules.model.document import DRAFTED
from groundrules.model.draft import DraftedSlice
from groundrules.model.evidence import Citation, EvidenceRow
from groundrules.model.request import Kind

_FILES = 8
_LABELS = {Kind.NON_GOAL: "non-goal", Kind.CONSTRAINT: "limit", Kind.REPRODUCTION: "repro", Kind.CRITERION: "done if"}


def evidence_view(design: Design, work: SliceDraft | None) -> dict[str, list[EvidenceRow]]:
    statements = [s for s in design.request.statements if s.kind is not Kind.CONTEXT]
    if work and not work.is_alone:
        statements = [s for s in statements if s in work.statements or s.text in work.steps]
    request = [EvidenceRow(origin_of(s), _LABELS.get(s.kind, s.kind), s.text, (s.citation,)) for s in statements]
    related = work.reach.related if work else reach.whole(design).related if request else []
    found = {
        "The request": request,
        "The draft rests on": [
            EvidenceRow(DRAFTED + name, "", piece.title, _grounds(piece))
            for name, piece in (work.drafted if work else drafted.by_source(design)).items()
        ],
        "Likely files": [
            EvidenceRow(f"files:{f.path}", "", f.path, (f.citation,), note=f.why) for f in related[:_FILES]
        ],
        "Their tests": [
            EvidenceRow("tests:unit", "", path, (Citation(path),)) for path in (work.tests if work else ())
        ],
        "Stores": _places("state", design.subject.stores),
        "Entry points": _places("trigger", design.subject.entry_points),
    }
    return {title: entries for title, entries in found.items() if entries}


def _grounds(piece: DraftedSlice) -> tuple[Citation, ...]:
    callers = filter(None, (quote.citation for quote in piece.callers))
    return (*piece.covers[:1], *callers, *map(Citation, piece.files))


def _places(field: str, places: tuple[StoreOrEntryPoint, ...]) -> list[EvidenceRow]:
    return [EvidenceRow(f"{field}:{mark.key}", "", mark.label, (mark.citation,)) for mark in places]
