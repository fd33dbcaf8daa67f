"""Proposes the files that the `plan` flow writes, with what the user should know first."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

from groundrules.flows.plan import draft, gap_status, line_origins, view
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.slice_draft import SliceDraft, cited_goals
from groundrules.model.document import Document, Line
from groundrules.model.interview import Answer
from groundrules.model.plan import Plan
from groundrules.model.proposal import Change, Offer, Proposal
from groundrules.plans.reading import parse
from groundrules.plans.rules import validate
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.display import listing
from groundrules.text.encoding import encode, skim, split_lines
from groundrules.text.masking import masked

_EXPORT = Offer("The plan as Markdown too, for people to read", "export", ("markdown",))
_WANTED = {"criteria": "a second criterion", "decision": "a design question with its answer"}


def propose(design: Design, works: Sequence[SliceDraft], export_answer: Answer | None) -> Proposal:
    try:
        text = draft.text(design, works)
    except FileError as error:
        return Proposal((), (), refusal=f"{error}. The plan is left as it is")
    data = yaml.load(text, design.path)
    plan = parse(data, design.path)
    readable = _aside(f"{re.sub(r'[.]ya?ml$', '', design.path)}.md", "Markdown", masked(view.markdown(plan)))
    documents = (
        Document(design.path, line_origins.lines(text, data, design, works), text, {}, "YAML"),
        _aside("Waves", "Waves", "\n".join(view.waves_in_full(plan)) or "No slice yet."),
        readable,
        _aside("AGENTS.md", "AGENTS.md", design.subject.instructions),
    )
    if not works and not design.stored and design.answers_to("goals"):
        return Proposal(
            documents, (), refusal="There is nothing to plan: the request has no goal or step, and none was given"
        )
    export = _export(design, readable, export_answer.keys if export_answer else ())
    errors = validate(data).errors if gap_status.is_over(design, works) else ()
    faults = [f"Not valid yet: {fault.field} {fault.message}. {fault.fix}" for fault in errors]
    path = shlex.quote(design.path)
    return Proposal(
        documents,
        tuple(change for change in (_change(design, text), *export) if change.before != change.after),
        notes=(*_notes(design, works, plan), *faults),
        offers=(_EXPORT,) if not export and export_answer is None else (),
        summary=tuple(view.wave_lines(plan, 6)) if len(plan.slices) > 1 else (),
        next_steps=(
            ("Hand the first slice to an agent", f"groundrules next --plan {path}"),
            ("Revise it", f"groundrules plan --amend {path}"),
        ),
    )


def _change(design: Design, text: str) -> Change:
    before = design.subject.read(design.path)
    if design.stored is None:
        return Change(design.path, before, text.encode(errors="replace"), "the plan")
    is_kept = design.on_disk is not None and text == design.on_disk.text
    after = design.stored.content if is_kept else encode(text, design.stored.content)
    return Change(design.path, before, after, "the plan, revised", ticked=before in (None, design.stored.content))


def _export(design: Design, readable: Document, chosen: tuple[str, ...]) -> list[Change]:
    """Write the Markdown view if it was asked for, or update an untouched one. Any other file there is the user's."""
    before = design.subject.read(readable.path)
    old = skim(before or b"")
    planned = design.on_disk.plan if design.on_disk else Plan()
    is_ours = before is not None and _unquoted(old) == _unquoted(view.markdown(planned))
    if "none" in chosen or not (is_ours or "markdown" in chosen):
        return []
    after = encode(readable.text.replace("\n", "\r\n" if "\r\n" in old else "\n"), before)
    return [Change(readable.path, before, after, "for people", (design.path,), ticked=is_ours or before is None)]


def _unquoted(export: str) -> bytes:
    """Leave out how words are quoted and whether they are masked, which differs between versions."""
    return encode(re.sub(r"[\\`]", "", masked(export.replace("\r\n", "\n"))))


def _aside(path: str, tab: str, text: str) -> Document:
    return Document(path, tuple(Line(line, tab) for line in split_lines(text)), text, {}, tab, is_aside=True)


def _notes(design: Design, works: Sequence[SliceDraft], plan: Plan) -> Iterator[str]:
    if design.stored and not design.subject.is_amending:
        yield f"{design.stored.path} is there already, so it is revised and not replaced."
    yield from design.followed.told
    for name in (each.name for each in design.subject.sources if each.name not in design.subject.digests):
        if posixpath.splitext(name)[1]:  # else it was typed or piped
            yield f"{name} is outside the repository, so the plan will not notice when it changes."
    kept = {work.num for work in works} | {piece.num for work in works for piece in work.merged}
    for piece in design.old.slices:
        if piece.num not in kept:
            yield f"Removes slice {piece.num}: {piece.title}"
    for work in works:
        yield from (f"Merges slice {piece.num} into slice {work.num}." for piece in work.merged)
        outside = [path for path in work.files if path.startswith(("/", "~", "../")) and work.said("files")]
        yield from (f"Slice {work.num} names a file outside the repository: {path}" for path in outside)
    for field, wanted in _WANTED.items():
        if lowered := [str(work.num) for work in works if field in gap_status.lowered_for(work)]:
            yield f"Recorded as standard, since a complex slice needs {wanted}: slice {listing(lowered)}."
    served = {label for piece in plan.slices for label in cited_goals(piece.why)}
    idle = [goal.label for goal in design.goals if goal.is_new and goal.label not in served]
    if idle and gap_status.is_over(design, works):
        yield f"No slice serves {listing(idle)}."
