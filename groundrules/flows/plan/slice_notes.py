"""Writes a slice's notes: its answers, and all in the request that its builder will need."""

from collections.abc import Iterator
from itertools import groupby

from groundrules.flows.plan import as_written, code_notes, contents, questions
from groundrules.flows.plan.design import NOT_CHOSEN, Design, is_alternative, leads_on, under_heading
from groundrules.flows.plan.scope import AGAIN, SOURCE, origin_of, remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.document import answer_origin
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind, Sample, Statement
from groundrules.plans import notes
from groundrules.plans.notes import Note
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


@remembered
def text(work: SliceDraft) -> str:
    """Work the notes into those that the plan has, and drop what they say of files that the slice has lost."""
    lines = work.old.decisions_notes.split("\n") if work.old else []
    return notes.composed("\n".join(line for line in lines if not code_notes.is_stale(work, line)), every(work))


@remembered
def every(work: SliceDraft) -> list[Note]:
    rest = [Note("Scope", notes.STEP, step) for step in contents.what(work)[1] if not as_written.text(work)]
    return [*rest, *_answers(work), *code_notes.of(work), *_own_answers(work), *_from_request(work), *_free(work)]


def with_source(work: SliceDraft, is_short: bool) -> str:
    """End a new slice's notes with its place in the request. Where the format wants longer notes, its words follow."""
    places = [] if work.old else _places(work)
    written = notes.composed(text(work), [Note("Context", notes.SOURCE, place) for place in places])
    words = Note("Context", notes.SOURCE, f"these words alone: “{' '.join(work.steps)}”")
    return notes.composed(written, [words]) if is_short and not notes.is_enough(written) else written


def _places(work: SliceDraft) -> list[str]:
    """Cite the slice's first line in each file of the request, and its phase."""
    steps, subject = {*map(folded, work.steps)}, work.design.subject
    own = [each for key, each in _by_text(work.design).items() if key in steps] or work.statements
    firsts = {at.path: str(at) for at in (each.citation for each in reversed(own)) if subject.tree.has(at.path)}
    return [*sorted(firsts.values()), *([f"phase {subject.phase} of .planning/ROADMAP.md"] if subject.phase else [])]


@remembered
def _by_text(design: Design) -> dict[str, Statement]:
    return {folded(each.text): each for each in design.request.all(Kind.GOAL, Kind.STEP)}


def _noted(work: SliceDraft) -> dict[str, str]:
    """Map each question whose answer is a note to its bucket."""
    bank = questions.bank_of(work)
    return _NOTED | {name: str(bank.entries[name]["bucket"]) for name in bank.team_ids}


def _answers(work: SliceDraft) -> Iterator[Note]:
    for name, bucket in _noted(work).items():
        field = questions.field_of(name)
        answer, said = work.value(field), work.said(field)
        if answer.skipped or (work.old and not said and not (answer.assumed and work.is_redone)):
            continue
        if field in ("tests", "goal") and not said:
            continue  # it tells the builder nothing that the slice's own fields do not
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
    passages: list[Statement | Sample] = [*statements, *background, *samples]
    if whole := as_written.text(work):
        yield Note("Context", notes.REQUEST, f"\n{whole}")
        passages = [passage for passage in passages if passage.citation.path == ANSWERS]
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
            yield Note(
                bucket, "Example" if first.kind is Kind.CONTEXT else header, notes.fenced(first.text, first.language)
            )
        else:
            joined = " ".join(sentence(passage.text) for passage in (first, *further)) if further else first.text
            header, lead = (NOT_CHOSEN, "") if is_alternative(first) else (header, under_heading(first))
            yield Note(bucket, header, lead + joined, origin_of(first))


def _free(work: SliceDraft) -> Iterator[Note]:
    if answer := work.said("notes"):
        yield Note("Decisions", "", answer.text, answer_origin(questions.full_id(work, "notes")))
