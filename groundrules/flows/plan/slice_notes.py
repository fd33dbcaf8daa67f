"""Writes a slice's notes: its answers, and all in the request that its builder will need."""

import re
from collections.abc import Iterator
from itertools import groupby

from groundrules.flows.plan import contents, questions
from groundrules.flows.plan.design import NOT_CHOSEN, is_alternative, leads_on, under_heading
from groundrules.flows.plan.scope import AGAIN, SOURCE, origin_of, remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.document import DRAFTED, answer_origin
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind, Sample, Statement
from groundrules.plans import notes
from groundrules.plans.gaps import NONE_STATED
from groundrules.plans.notes import Note
from groundrules.text.display import counted
from groundrules.text.markdown import code
from groundrules.text.words import folded, sentence

_NOTED = {
    str(name): str(stage["bucket"])
    for stage in SOURCE["slice_stages"]
    for name in stage["ask"]
    if "noted" in questions.BANK.entries[name]
}
_HEADERS = {
    Kind.PROBLEM: "Today",
    Kind.REPRODUCTION: "To reproduce",
    Kind.DECISION: "From the request",
    Kind.CONTEXT: "Background",
    Kind.CRITERION: "Expected",
    Kind.GOAL: "Wanted",
    Kind.STEP: "Wanted",
    Kind.CONSTRAINT: "Limit",
}
_IN_NOTES = (Kind.PROBLEM, Kind.GOAL, Kind.STEP, Kind.REPRODUCTION, Kind.DECISION, Kind.CONSTRAINT)
_POINTER = "Look at"
_MAX_BACKGROUND = 20  # sentences
_MAX_SAMPLES = 10
_SAMPLE_HEAD, _SAMPLE_TAIL = 40, 20  # lines


@remembered
def text(work: SliceDraft) -> str:
    """Work the notes into those that the plan has, and drop pointers into files that the slice no longer changes."""
    earlier = work.old.decisions_notes if work.old else ""
    dropped = set(work.old.files) - set(work.files) if work.old else ()
    stale = tuple(f"- {_POINTER}: {path}:" for path in dropped)
    return notes.composed("\n".join(line for line in earlier.split("\n") if not line.startswith(stale)), every(work))


@remembered
def every(work: SliceDraft) -> list[Note]:
    rest = [Note("Scope", "Step", step) for step in contents.what(work)[1]]
    return [*rest, *_answers(work), *_starting_points(work), *_own_answers(work), *_from_request(work), *_free(work)]


def unstated(work: SliceDraft, is_all: bool) -> list[Note]:
    """Note each question that was put to a new slice and left open; with `is_all`, also those that were never put."""
    found = []
    for name, bucket in _noted(work).items():
        field, header = questions.field_of(name), str(questions.bank_of(work).entries[name]["header"])
        is_open = (work.answers_to(field) and not work.old) or (is_all and field in ("state", "goal", "tests"))
        if (
            is_open
            and not questions.bank_of(work).is_off(name)
            and field != "constraint"
            and not (field == "tests" and work.has_card and work.known(field))
            and not notes.noted(text(work), header)
        ):
            found.append(Note(bucket, header, NONE_STATED, answer_origin(questions.full_id(work, name)), True))
    return found


def _noted(work: SliceDraft) -> dict[str, str]:
    """Map each question whose answer is a note to its bucket."""
    bank = questions.bank_of(work)
    return _NOTED | {name: str(bank.entries[name]["bucket"]) for name in bank.team_ids}


def _answers(work: SliceDraft) -> Iterator[Note]:
    for name, bucket in _noted(work).items():
        field = questions.field_of(name)
        answer, said = work.value(field), work.said(field)
        if answer.skipped or (work.old and not said and not answer.assumed):
            continue
        if field == "tests" and work.has_card and not (said or answer.assumed):
            continue  # the slice's own field says it
        question = questions.from_bank(work, name)
        if work.old and answer.text and question.known and answer.text == question.known.text:
            continue
        chosen = [option for option in question.options if option.key in answer.keys]
        is_teams = "team" in questions.bank_of(work).entries[name] and field != "tests"  # which has its own place
        labels = [(is_teams and option.writes.strip()) or option.label for option in chosen]
        value = "; ".join([*labels, *filter(None, [answer.text.strip()])])
        if answer.assumed:
            value += questions.ASSUMED_MARK
        asked = AGAIN + field if AGAIN + field in work.answers else name
        yield Note(bucket, question.header, value, answer_origin(questions.full_id(work, asked)), is_answer=True)


def _starting_points(work: SliceDraft) -> Iterator[Note]:
    """Point to the line that the search found in each of the slice's files, or to the callers that were drafted."""
    for name, piece in work.drafted.items():
        yield from (
            Note("Scope", _POINTER, f"{at} (relies on this: {code(words)})", DRAFTED + name)
            for at, words in piece.callers
        )
        if piece.new_names:
            yield Note("Scope", "Not in the repository yet", ", ".join(map(code, piece.new_names)), DRAFTED + name)
    if (work.answers_to("files") or work.is_seen) and not (work.old or work.drafted):
        for found in (found for found in work.related if found.path in work.files and found.line > 1):
            yield Note("Scope", _POINTER, f"{found.citation} ({found.why})", f"files:{found.path}")


def _own_answers(work: SliceDraft) -> Iterator[Note]:
    asked = questions.own_questions(work).items()
    for (name, question), own in zip(asked, work.questions, strict=False):
        if (answer := work.answers.get(name)) and not (answer.assumed or answer.skipped):
            header = " ".join(own.text.split()).rstrip("?？:")
            yield Note("Decisions", header, question.describe(answer), answer_origin(question.id), is_answer=True)


def _from_request(work: SliceDraft) -> Iterator[Note]:
    """Yield the request's passages in their order, so that an example follows the sentence that leads to it."""
    said = folded(f"{work.design.problem} {contents.why(work)} {work.title} {' '.join(work.steps)}")
    statements = [s for s in work.all(*_IN_NOTES) if folded(s.text) not in said or leads_on(s)]
    background = [statement for statement in work.all(Kind.CONTEXT) if folded(statement.text) not in said]
    inline = " ".join(statement.text for statement in work.design.request.statements) if work.samples else ""
    samples = [sample for sample in work.samples if not (sample.introduction and code(sample.text) in inline)]
    passages: list[Statement | Sample] = [*statements, *background[:_MAX_BACKGROUND], *samples[:_MAX_SAMPLES]]
    names = [source.name for source in work.design.request.sources] + [ANSWERS]
    passages.sort(key=lambda passage: (names.index(passage.citation.path), passage.citation.line or 0))
    for _, run in groupby(
        passages,
        lambda p: (p.kind, p.citation.path, p.headings) if isinstance(p, Statement) and not p.is_listed else id(p),
    ):
        first, *further = run
        bucket, header = "Decisions" if first.kind is Kind.DECISION else "Context", _HEADERS.get(first.kind, "Example")
        if first.citation.path == ANSWERS:
            yield from (Note(bucket, "Settled before planning", passage.text) for passage in (first, *further))
        elif isinstance(first, Sample):
            yield Note(bucket, "Example" if first.kind is Kind.CONTEXT else header, _fenced(first))
        else:
            joined = " ".join(sentence(passage.text) for passage in (first, *further)) if further else first.text
            header, lead = (NOT_CHOSEN, "") if is_alternative(first) else (header, under_heading(first))
            yield Note(bucket, header, lead + joined, origin_of(first))
    if left := len(background[_MAX_BACKGROUND:]) + len(samples[_MAX_SAMPLES:]):
        yield Note("Context", "Left out", f"{counted(left, 'further passage')} of the request")


def _free(work: SliceDraft) -> Iterator[Note]:
    if answer := work.said("notes"):
        yield Note("Decisions", "", answer.text, answer_origin(questions.full_id(work, "notes")))


def _fenced(sample: Sample) -> str:
    lines = sample.text.strip("\n").split("\n")
    if (cut := len(lines) - _SAMPLE_HEAD - _SAMPLE_TAIL) > 1:
        lines[_SAMPLE_HEAD:-_SAMPLE_TAIL] = [f"[{cut} lines left out]"]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", sample.text))])
    return "\n".join(["", fence + sample.language, *lines, fence])
