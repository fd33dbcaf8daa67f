"""Finds the plans whose request has changed since they were made. Where none has, it only compares hashes."""

import contextlib
import functools
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from groundrules.evidence.unchanged_plans import unchanged_plans
from groundrules.model.plan import FINISHED
from groundrules.model.readiness import Ledger
from groundrules.model.request import Source
from groundrules.model.source_change import SourceChange
from groundrules.plans import fingerprint
from groundrules.plans.file import Stored
from groundrules.session import plan_sources
from groundrules.session.gate import ledgers
from groundrules.session.plan_sources import Reader
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory
from groundrules.text.encoding import skim
from groundrules.text.masking import masked

GATE = "the gate's answer"


def source_changes(root: Path, files: Sequence[Stored]) -> dict[str, list[SourceChange]]:
    """List the changes by the plan's path. A plan without any is left out."""
    read = functools.cache(plan_sources.on_disk(root))
    differing = {file.path: _differing(read, file) for file in files}
    # Without a fingerprint, a few calls to git for all plans together clear those whose files nobody has touched.
    undated = {
        file.path: [path for name in differing[file.path] for path in plan_sources.paths_of(name)]
        for file in files
        if differing[file.path] and not file.plan.fingerprint
    }
    differing |= {path: [] for path in (unchanged_plans(root, undated) if undated else ())}
    moved = plan_sources.moved(root, [file for file in files if differing[file.path] and _open(file)])
    found = {
        file.path: [
            *_of_sources(root, read, file, differing[file.path], moved.get(file.path, {})),
            *_of_answers(root, file),
        ]
        for file in files
    }
    return {path: changes for path, changes in found.items() if changes}


def _differing(read: Reader, file: Stored) -> list[str]:
    """Name the sources whose hash is not the plan's. Their words may be the same all the same."""
    watched = plan_sources.watched(file, read)
    with contextlib.suppress(GroundrulesError):
        if not file.plan.fingerprint:
            texts = [Source(name, skim(read(name) or b"")) for name in watched]
            return [] if plan_sources.is_as_gated(file, texts) else list(watched)
        return [name for name, digest in watched.items() if plan_sources.digest(read, name, str) != digest]
    return list(watched)


def _of_sources(
    root: Path, read: Reader, file: Stored, names: Sequence[str], moved: Mapping[str, str]
) -> Iterator[SourceChange]:
    for name in names:
        from groundrules.session.progress.touched_slices import touched_slices  # it needs the request's parser

        path = moved.get(name, name)
        event = "" if path == name else f"has moved to {path}" if path else "is gone"
        try:
            source = plan_sources.source(read, path) if path else None
            found = touched_slices(root, read, file, name, source) if source else []
        except GroundrulesError as error:
            source, found, event = None, [], f"cannot be read ({getattr(error, 'cause', error)})"
        if event and not found and _open(file):
            found = [(() if source else _open(file), ())]
        yield from (
            SourceChange(name, slices, words, _command(file), event or "has changed") for slices, words in found
        )


def _of_answers(root: Path, file: Stored) -> Iterator[SourceChange]:
    """Yield the answers that were edited in the plan, or given anew at the gate."""
    plan, ledger, name = file.plan, None, ledgers.file_name(file.plan.readiness_report, "intake")
    if (plan.questions or plan.open_assumptions) and plan.readiness_report.replace("-", "").isalnum():
        with contextlib.suppress(GroundrulesError):
            ledger = StateDirectory.of(root).load(name, ledgers.parse)
    edited = (question for question in plan.questions if question.id in fingerprint.edited_answers(plan))
    changed = {q.id: (q.text, dict(q.options).get(q.answer, q.answer), tuple[str, ...]()) for q in edited}
    changed |= {
        r.id: (r.question, r.said, r.retracts) for r in ledgers.newer_answers(root, file, ledger or Ledger(), name)
    }
    live = [piece for piece in plan.slices if piece.execution_status != "superseded"]
    for question, said, retracted in changed.values():
        texts = {p.num: " ".join([p.title, p.what, *p.done_when, p.decisions_notes]) for p in live}
        holders = (tuple(n for n in texts if any(w in texts[n] for w in words)) for words in (retracted, [question]))
        yield SourceChange(
            GATE, next(filter(None, holders), tuple(texts)), (masked(f"{question} {said}"),), _command(file)
        )


def _open(file: Stored) -> tuple[int, ...]:
    return tuple(piece.num for piece in file.plan.slices if piece.execution_status not in FINISHED)


def _command(file: Stored) -> str:
    """Give the command that plans it again. A request that was typed or piped has to be given once more."""
    return shlex.join(
        ["groundrules", "plan", "--amend", file.path, *([] if plan_sources.watched(file) else ["REQUEST"])]
    )
