"""Gathers for `plan` what an existing plan was made from, and the numbers that it has used."""

import contextlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from groundrules.flows.plan import recording
from groundrules.flows.plan.subject import Earlier, Subject
from groundrules.model.request import Source
from groundrules.plans import fingerprint, numbers, passages
from groundrules.plans.file import Stored
from groundrules.plans.fingerprint import ANSWER, UNWATCHED, Entry
from groundrules.session import earlier_request, plan_sources, prd_edits
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.progress.holders import Holders
from groundrules.system import git, git_history
from groundrules.system.errors import GroundrulesError

_REVISIONS = 200


def completed(root: Path, subject: Subject, file: Stored | None, shelf: Callable[[], list[Stored]]) -> Subject:
    """Add the digests of the subject's sources and, where it has a plan already, what that was made from."""
    subject = _with_document(root, subject, file, shelf) if subject.phase is not None else subject
    on_disk = plan_sources.on_disk(root)

    def read(path: str) -> bytes | None:
        return subject.carried.get(path) or on_disk(path)

    # A resumed interview may hold a text that has been edited since. It must not pass for the file's.
    digests = {
        each.name: plan_sources.digest(read, each.name) if found == each else fingerprint.digest(each.text)
        for each in (*subject.sources, *subject.background)
        if (found := _readable(read, each.name))
    }
    subject = replace(subject, digests=digests)
    if file is None:
        return subject
    unmerged = frozenset(num for num, each in Holders(root, [file]).of(file).items() if each[0].is_done)
    return replace(subject, earlier=_earlier(root, file, subject), last_num=_last_num(root, file), unmerged=unmerged)


def _with_document(root: Path, subject: Subject, file: Stored | None, shelf: Callable[[], list[Stored]]) -> Subject:
    """Bring a phase up to date with the document that its roadmap was made from, as far as any plan can tell."""
    phase, *others = subject.sources
    document = next((_readable(subject.read, name) for name in plan_sources.documents(subject.read)), None)
    if document is None:
        return subject
    plans = [file] if file else [each for each in shelf() if each.plan.phase]
    found = [*dict.fromkeys(edit for each in plans for edit in prd_edits.since(root, subject.read, each, document))]
    carried = prd_edits.carried(subject.read, found, document)
    gained = prd_edits.additions(prd_edits.of_phase(found, document, phase), document)
    now = carried and plan_sources.source(lambda path: carried.get(path) or subject.read(path), phase.name)
    return replace(subject, sources=(now or phase, *others, *gained), background=(document,), carried=carried)


def with_answers(subject: Subject, file: Stored, keeper: Gatekeeper) -> Subject:
    """Add what the answers did to the request, for a plan that has no fingerprint to say so."""
    if file.plan.fingerprint:
        return subject
    answers = recording.of_answers(keeper.gate_input.request, keeper.as_planned(file.plan), {})
    return replace(subject, earlier=replace(subject.earlier, entries={**subject.earlier.entries, **answers}))


def present(root: Path, file: Stored) -> list[Source]:
    """Read those of a plan's sources that are still there, wherever they have moved."""
    moved = plan_sources.moved(root, [file])[file.path]
    found = (
        plan_sources.source(plan_sources.on_disk(root), moved.get(name) or name) for name in plan_sources.watched(file)
    )
    return [*filter(None, found)]


def is_reworded(root: Path, file: Stored, sources: Sequence[Source], is_named: bool) -> bool:
    """Tell whether the sources are the plan's own under another title, or under another name."""
    entries = (
        fingerprint.read(file.plan)
        or earlier_request.of(root, file, dict(zip(plan_sources.watched(file), sources, strict=False)))[0]
    )
    own = [entry for name, entry in entries.items() if not name.startswith(ANSWER)]
    return any(plan_sources.is_wording_of(each, entry, is_named) for each in sources for entry in own)


def _is_free(root: Path, name: str, entry: Entry) -> bool:
    return entry.digest == UNWATCHED or not os.path.lexists(root / plan_sources.paths_of(name)[0])


def _earlier(root: Path, file: Stored, subject: Subject) -> Earlier:
    recorded, moved = fingerprint.read(file.plan), plan_sources.moved(root, [file])[file.path]
    own = {*recorded, *plan_sources.watched(file)}
    names = {}
    for each in subject.sources:
        name = recording.name_of(each.name)
        is_typed = each.name not in subject.files and not plan_sources.phase_of(name)
        alike = (
            was
            for was, entry in recorded.items()
            if not was.startswith(ANSWER) and _is_free(root, was, entry) and plan_sources.is_wording_of(each, entry)
        )
        was = name if name in own and not is_typed else next((was for was in moved if moved[was] == name), "")
        if was := was or next(alike, ""):
            names[each.name] = was
    present = {names[each.name]: each for each in subject.sources if each.name in names}
    entries, texts = earlier_request.of(root, file, present)
    # Where neither the plan nor git tells what went, a sentence that is like a new one is kept and told of.
    unknown = Entry(UNWATCHED, tuple(kind + passages.mark("") for kind in passages.KINDS))
    entries = dict.fromkeys(present, unknown) | entries
    is_asked = subject.only is None and not subject.renumbers
    lost = tuple(name for name, path in moved.items() if is_asked and not path and name not in names.values())
    return Earlier(entries, names, texts, lost)


def _readable(read: plan_sources.Reader, name: str) -> Source | None:
    with contextlib.suppress(GroundrulesError):
        return None if name.startswith(("/", "..")) else plan_sources.source(read, name)
    return None


def _last_num(root: Path, file: Stored) -> int:
    """Find the highest number that the plan ever had. Its file may once have held another plan."""
    texts = []
    with contextlib.suppress(git.GitError):
        revisions = git_history.revisions(root, file.path, _REVISIONS) if git.is_worktree(root) else ()
        texts = ["\n".join(lines) for each in revisions for lines in (each.before, each.after)]
    return max(
        [numbers.highest(file), *(numbers.highest_in(text) for text in texts if file.plan.id and file.plan.id in text)]
    )
