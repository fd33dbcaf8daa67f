"""Shows the slices as cards, and assumes for a slice with a card what is not worth a question."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from groundrules.flows.plan import conditions, contents, drafted, estimates, questions, sharing
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import QUESTION_OF, remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.interview import cards, lists
from groundrules.model.interview import Answer, Deck, Item
from groundrules.model.plan import FINISHED
from groundrules.model.request import Kind

ASSUMED = ("why", "tests", "effort", "risk", "notes")  # where the card has none; the plan says that they are


def deck(design: Design, works: Sequence[SliceDraft]) -> Deck:
    keys = {work.num: work.group[0].key for work in works}
    written = (
        text
        for piece in drafted.by_source(design).values()
        for text in (piece.title, piece.what, piece.tests, *piece.files, *piece.done_when)
    )
    rows = [(work, row) for work in works for row in (*work.group, *_details(work, keys))]
    return Deck(
        tuple(row for _, row in rows),
        design.subject.search.files,
        {
            work.group[0].key: {found.path: found.why for found in work.reach.related}
            for work in works
            if _is_open(work)
        },
        frozenset(filter(None, written)),
        frozenset((row.key, row.text) for work, row in rows if _is_guess(work, row)),
    )


def kept(design: Design) -> Design:
    """Read the answer `keep` as Enter on the cards, which `groundrules questions` writes out."""
    if (answer := design.answers.get("slices")) is None or answer.assumed or answer.keys != (lists.KEEP,):
        return design
    if not conditions.has_slices_to_review(design):  # as in a second run on the same answers
        return design
    rows = deck(design, sharing.works(design, {})).rows
    return Design(design.evidence, {**design.answers, "slices": Answer(items=rows)}, design.subject)


@remembered
def settled(work: SliceDraft) -> SliceDraft:
    return _assuming(work, ASSUMED) if work.is_brief and not work.old else work


def _assuming(work: SliceDraft, fields: Sequence[str]) -> SliceDraft:
    """Take the recommended answer for each of the fields that is still open."""
    names = (QUESTION_OF[field] for field in fields if not (work.answers_to(field) or work.known(field)))
    return replace(work, answers={name: questions.from_bank(work, name).assumed() for name in names} | {**work.answers})


def _details(work: SliceDraft, keys: Mapping[int, str]) -> Iterator[Item]:
    if not _is_open(work):
        return
    shown = work if work.old or work.is_seen else _assuming(work, ("files", "criteria", "state"))
    is_specified = not (work.old or work.is_seen) and work.design.request.all(Kind.CRITERION)
    values = {
        cards.FILE: shown.files,
        # Where the request's criteria all went to other slices, this one's own words say when it is done.
        cards.CRITERION: shown.rows("criteria") or (work.steps if is_specified else []),
        cards.TESTS: cards.values(work.card, cards.TESTS) if work.card and not work.said("tests") else _tests(shown),
        cards.AFTER: [keys[num] for num in contents.deps(work) if num in keys],
        cards.EFFORT: work.value("effort").keys[:1] or ["" if work.old else estimates.effort(shown).key],
        cards.RISK: work.value("risk").keys[:1] or ["" if work.old else estimates.risk(shown).key],
    }
    labels = [option.label for option in questions.from_bank(shown, QUESTION_OF["tests"]).options]
    for field, texts in values.items():
        for place, text in enumerate(texts):
            is_proposal = field == cards.TESTS and text in labels
            yield Item(f"{work.group[0].key}.{field}.{place}", text, field, True, (text,) if is_proposal else ())


def _is_guess(work: SliceDraft, row: Item) -> bool:
    """Tell whether a row holds a guessed file, or the slice's own words in place of a criterion."""
    is_stand_in = row.tag == cards.CRITERION and row.text in work.steps and not work.all(Kind.CRITERION)
    return not (work.old or work.drafted) and (is_stand_in or (row.tag == cards.FILE and work.reach.is_guess(row.text)))


def _tests(work: SliceDraft) -> list[str]:
    """Give the slice's tests, or else the label of the recommended way, which stays true when its files change."""
    if work.said("tests") or work.known("tests"):
        return [contents.tests(work)]
    question = questions.from_bank(work, QUESTION_OF["tests"])
    return [option.label for option in question.options if option.recommended and work.complexity != "trivial"][:1]


def _is_open(work: SliceDraft) -> bool:
    return not (work.old and work.old.execution_status in FINISHED)
