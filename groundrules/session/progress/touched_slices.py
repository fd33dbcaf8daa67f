"""Says which slices an edited source touches, by trying its edits on the plan."""

from pathlib import Path

from groundrules.model.plan import FINISHED
from groundrules.model.request import Source
from groundrules.plans import edits, fingerprint, passages, revising
from groundrules.plans.file import Stored
from groundrules.plans.passages import Passage
from groundrules.request.parser import parse
from groundrules.session import earlier_request, plan_sources, prd_edits


def touched_slices(
    root: Path, read: plan_sources.Reader, file: Stored, name: str, source: Source
) -> tuple[tuple[int, ...], tuple[str, ...]] | None:
    """Give the slices and the new words, or None if the plan says what the source does."""
    entries, texts = earlier_request.of(root, file, {name: source})
    is_finished = all(piece.execution_status in FINISHED for piece in file.plan.slices)
    # The file of a finished ticket may since have been used for another.
    if name not in entries or (is_finished and not plan_sources.is_wording_of(source, entries[name], True)):
        return None
    now = passages.of(parse([source]))
    texts |= {each.mark: each.text for each in now}
    earlier = [Passage(key, texts.get(key[1:], "")) for key in entries[name].keys]
    found = edits.between(earlier, now)
    if found and file.plan.phase and name in plan_sources.documents(read):
        phase = plan_sources.source(read, fingerprint.phase_name(file.plan.phase))
        found = prd_edits.of_phase(prd_edits.since(root, read, file, source), source, phase) if phase else []
    revision = revising.revised(file, found, now, 0)
    if revision.touched or revision.said:
        return revision.touched, revision.said
    if edits.is_reordered(earlier, now) and name not in plan_sources.documents(read):
        return tuple(piece.num for piece in file.plan.slices if piece.execution_status not in FINISHED), ()
    return None
