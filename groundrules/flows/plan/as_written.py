"""Keeps a request as its author wrote it, where one slice builds it all. Sorted by kind, a story loses its thread."""

from groundrules.flows.plan import outline, quoting
from groundrules.flows.plan.scope import remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.request import Kind

_TOLD = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.CONTEXT, Kind.DECISION)


@remembered
def text(work: SliceDraft) -> str:
    """Return the request's text, or nothing if it tells no story, or an answer has overruled a part of it."""
    design, given = work.design, work.design.given
    if not work.is_alone or design.old.slices:
        return ""
    is_reworded = [row.text for row in work.group] != [row.text for row in outline.proposed(design)]
    has_story = given.samples or any(not each.is_title for each in given.all(*_TOLD))
    if is_reworded or not has_story or any(map(design.said, ("problem", "goals", "constraints"))):
        return ""
    return quoting.quote(given, design.request)
