"""Says which slices an edited source touches, by trying its edits on the plan."""

from itertools import chain
from pathlib import Path

from groundrules.model.plan import FINISHED
from groundrules.model.request import Source
from groundrules.plans import edits, fingerprint, passages, revising
from groundrules.plans.file import Stored
from groundrules.plans.passages import Passage
from groundrules.plans.rewording import pattern
from groundrules.request.parser import parse
from groundrules.session import earlier_request, plan_sources, prd_edits

_MAX_GROUPS = 5


def touched_slices(
    root: Path, read: plan_sources.Reader, file: Stored, name: str, source: Source
) -> list[tuple[tuple[int, ...], tuple[str, ...]]]:
    """Give each group of slices with the new words for it. New work has no slices."""
    entries, texts = earlier_request.of(root, file, {name: source})
    is_finished = all(piece.execution_status in FINISHED for piece in file.plan.slices)
    # The file of a finished ticket may since have been used for another.
    if name not in entries or (is_finished and not plan_sources.is_wording_of(source, entries[name], True)):
        return []
    now = passages.of(request := parse([source]))
    texts |= {each.mark: each.text for each in now}
    earlier = [Passage(key, texts.get(key[1:], "")) for key in entries[name].keys]
    found = edits.between(earlier, now)
    if found and file.plan.phase and name in plan_sources.documents(read):
        phase = plan_sources.source(read, fingerprint.phase_name(file.plan.phase))
        found = prd_edits.of_phase(prd_edits.since(root, read, file, source), source, phase) if phase else []
    revision = revising.revised(file, found, now)
    is_ordered = any(part.after for part in request.parts) and name not in plan_sources.documents(read)
    steps = edits.reordered(earlier, now) if is_ordered else []
    waiting = (piece for piece in file.plan.slices if piece.execution_status not in FINISHED)
    held = (p.num for p in waiting if any(pattern(step.text).search(f"{p.what} {p.decisions_notes}") for step in steps))
    groups: dict[tuple[str, ...], tuple[int, ...]] = {}
    for num, words in (dict.fromkeys(held, tuple(step.text for step in steps)) | revision.touched).items():
        groups[words] = (*groups.get(words, ()), num)
    if len(groups) > _MAX_GROUPS:
        groups = {tuple(dict.fromkeys(chain(*groups))): tuple(sorted(chain(*groups.values())))}
    new = tuple(each.text for each in revision.unplanned if not any(each.text in words for words in groups))
    return [*((nums, words) for words, nums in groups.items()), *([((), new)] if new else [])]
