"""The edits of cards."""

import contextlib
import random
import re

import pytest

from groundrules.interview import cards, lists, shapes
from groundrules.model.interview import Answer
from sample_cards import ROWS, at, card, question, read

SHAPE = shapes.of(question())
LATE, REMIND, DOCS = "Find late loans", "Add a `remind` command", "Describe reminders and list the flags"


def test_a_merge_unites_the_fields_and_takes_the_larger_estimates():
    rows = cards.toggle_after(ROWS, at(ROWS, DOCS), at(ROWS, REMIND))[0]
    rows, index = SHAPE.merge(rows, at(rows, "src/shelf/cli.py"))
    assert rows[index] == ROWS[1]._replace(text=(title := f"{LATE}; {REMIND}"))
    assert read(rows)[title] == {
        "step": ["Compare each due date with today", "Sort them by borrower", REMIND],
        "file": ["src/shelf/loans.py", "src/shelf/cli.py", "src/shelf/remind.py"],
        "criterion": ["A loan due yesterday is late", "A loan due today is not", "Two borrowers give two lines"],
        "tests": ["Add tests to tests/test_loans.py."],
        "after": ["Store the loans"],
        "effort": ["M"],
        "risk": ["Med"],
    }
    assert read(rows)[DOCS] == {"after": [title]}
    assert rows[at(rows, REMIND)].sources == ("remind",)


def test_a_merge_takes_the_larger_class_and_a_split_takes_it_back():
    merged = SHAPE.merge((*card("a", "A", tag="trivial"), *card("b", "B")), 3)[0]
    assert merged[0].tag == ""
    assert [(row.text, row.sources) for row in cards.split(merged, 0)[0] if row.tag in ("", "trivial")] == [
        ("A", ("a",)),
        ("B", ("b",)),
    ]


@pytest.mark.parametrize(
    ("text", "title", "moved"),
    [
        (LATE, "Sort them by borrower", {}),
        ("Sort them by borrower", "Sort them by borrower", {}),
        ("A loan due today is not", "A loan due today is not", {"criterion": ["A loan due today is not"]}),
    ],
)
def test_a_split_makes_a_card_that_waits_and_is_waited_for(text, title, moved):
    rows, index = cards.split(ROWS, at(ROWS, text))
    shared = {field: read(ROWS)[LATE][field] for field in ("file", "tests", "effort", "risk")}
    assert (rows[index].text, rows[index].sources) == (title, ("late",))
    assert read(rows)[title] == {**shared, **moved, "after": [LATE]}
    assert title not in [text for texts in read(rows)[LATE].values() for text in texts]
    assert read(rows)[REMIND]["after"] == [title]


@pytest.mark.parametrize(
    ("rows", "titles"),
    [
        (card("a", "Read it and write it"), ["Read it", "write it"]),
        (card("a", "Export"), ["Export", "Export (part 2)"]),
        (card("a", "Export", "Read it and write it"), ["Export", "write it"]),
    ],
)
def test_a_card_of_one_sentence_can_be_split(rows, titles):
    rows, index = cards.split(rows, 0)
    assert (list(read(rows)), rows[index].text) == (titles, titles[1])


def test_a_row_goes_to_the_next_card_with_its_key_and_the_cursor():
    row = ROWS[index := at(ROWS, "Sort them by borrower")]
    rows, index = cards.send(ROWS, index, 1)
    assert rows[index] == row
    assert read(rows)[REMIND]["step"] == [row.text, REMIND]
    assert cards.move(ROWS, at(ROWS, row.text), 1) == (rows, index)
    assert read(cards.move(ROWS, at(ROWS, row.text), -1)[0])[LATE]["step"][0] == row.text


def test_what_waited_for_a_deleted_card_waits_for_what_that_did():
    rows, index = cards.delete(ROWS, at(ROWS, LATE))
    assert (rows[index].text, read(rows)[REMIND]["after"]) == (REMIND, ["Store the loans"])


def test_a_file_is_listed_once_and_the_tests_are_one_row():
    rows = cards.fill(ROWS, 1, cards.FILE, "./src/shelf/loans.py\n1. odd name.txt")[0]
    rows = cards.fill(rows, 1, cards.TESTS, "Run it.\nRead it.")[0]
    assert read(rows)[LATE]["file"] == ["src/shelf/loans.py", "1. odd name.txt"]
    assert read(rows)[LATE]["tests"] == ["Add tests to tests/test_loans.py. Run it. Read it."]


BETWEEN = (*card("a", "A"), *card("c", "C", after=["b"]), *card("b", "B", after=["a"]))


@pytest.mark.parametrize(
    ("edit", "arguments", "reason"),
    [
        (cards.toggle_after, (BETWEEN, 0, 3), "neither could start"),
        (cards.toggle_after, (ROWS, 1, 2), "itself"),
        (cards.merge, (BETWEEN, 3), "between these two"),
        (cards.merge, (ROWS, 1), "finished"),
        (SHAPE.retag, (ROWS, 0), "finished"),
        (cards.delete, (card("a", "A"), 0), "needs a slice"),
        (cards.send, (ROWS, 2, -1), "no open slice above"),
        (cards.send, (ROWS, 1, 1), "Only a step"),
        (cards.fill, (ROWS, 1, cards.FILE, "src/../../x"), "not inside"),
        (cards.fill, (ROWS, 1, cards.FILE, "/x"), "not inside"),
    ],
)
def test_a_refusal_says_why(edit, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        edit(*arguments)


def test_the_finished_slices_alone_are_still_the_users_cards():
    assert SHAPE.opening_rows(Answer(items=ROWS[:1])) == ROWS[:1]


def words(rows):
    return {word for row in rows if row.tag not in cards.FIELDS[4:] for word in re.findall(r"[\w/]+", row.text)} - {
        "and"
    }


def sources(rows):
    return {source for row in rows for source in row.sources}


def check_form(rows):
    assert len({row.key for row in rows} - {""}) == len(rows) and not rows[0].is_nested
    titles = {group[0].key for group in lists.groups(rows)}
    for top, *members in lists.groups(rows):
        tags, after = [row.tag for row in members], cards.values((top, *members), cards.AFTER)
        assert tags == sorted(tags, key=cards.FIELDS.index)
        assert top == ROWS[0] or (tags.count("effort"), tags.count("risk")) == (1, 1)
        assert tags.count("tests") <= 1 and all(row.text for row in (top, *members[:-2]))
        assert len(set(after)) == len(after) and titles.issuperset(after)
        assert top.key not in cards.waiting_for(rows, top.key)


@pytest.mark.parametrize("seed", range(40))
def test_no_edit_loses_a_text_or_a_source_or_leaves_a_card_malformed(seed):
    chance, rows = random.Random(seed), ROWS
    for turn in range(80):
        index, other, step = chance.randrange(len(rows)), chance.randrange(len(rows)), chance.choice([-1, 1])
        if rows[index].tag in cards.FIELDS[4:]:
            index = lists.group_span(rows, index)[0]  # no editor puts the cursor on such a row
        text = chance.choice([f"w{turn}", f"w{turn}\nv{turn}", "same"])
        edit, *arguments = chance.choice(
            [
                (cards.add, text),
                (cards.fill, chance.choice([*cards.NAMES]), text),
                (cards.edit, f"{rows[index].text} {text}"),
                (cards.delete,),
                (cards.move, step),
                (cards.send, step),
                (cards.send_to, other),
                *[(cards.toggle_after, other)] * 2,
                (cards.estimate, cards.EFFORT, chance.choice(["", "S", "L"])),
                (SHAPE.retag,),
                *[(SHAPE.merge,), (cards.split,)] * 2,
            ]
        )
        with contextlib.suppress(ValueError):
            before, (rows, cursor) = rows, edit(rows, index, *arguments)
            check_form(rows)
            assert rows[cursor].tag not in cards.FIELDS[4:]
            kept = lists.delete(before, index)[0] if edit is cards.delete else before
            typed = set(text.split()) if edit in (cards.add, cards.fill, cards.edit) else set()
            assert words(kept) | typed <= words(rows) and sources(kept) <= sources(rows)
            assert ROWS[0] in rows
