"""The list editor's operations, and the editor in the app."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from groundrules.interview import lists
from groundrules.model.interview import Item, Question
from support import press, running, screen_text


def rows(text):
    """Capitals are top rows, and small letters nested ones."""
    return tuple(Item(name, name, is_nested=name.islower(), sources=(name,)) for name in text.split())


def shown(edited):
    return " ".join(f"-{row.text}" if row.is_nested else row.text for row in edited[0])


@pytest.mark.parametrize(
    ("operation", "before", "arguments", "after"),
    [
        (lists.move, "A a B b c", (0, 1), "B -b -c A -a"),
        (lists.move, "A a B b c", (2, -1), "B -b -c A -a"),
        (lists.move, "A a B", (1, 1), "A B -B -a"),
        (lists.move, "A a B", (1, -1), "A -a B"),
        (lists.merge, "A B C", (1,), "A; B -A -B C"),
        (lists.merge, "A a B b", (2,), "A; B -a -b"),
        (lists.merge, "A a b", (2,), "A -a; b"),
        (lists.split, "A a b c", (2,), "A -a b -b -c"),
        (lists.split, "A a b c d", (0,), "A -a -b c -c -d"),
        (lists.delete, "A a B", (0,), "B"),
        (lists.add, "A a B", (0, "- X\n2. Y"), "A -a X Y B"),
        (lists.edit, "A a B", (0, "X\nY"), "X -a Y B"),
    ],
)
def test_an_edit(operation, before, arguments, after):
    assert shown(operation(rows(before), *arguments)) == after


def test_a_split_takes_back_a_merge():
    again = lists.split(lists.merge(rows("A B"), 1)[0], 0)[0]
    assert [(row.text, row.sources) for row in again] == [("A", ("A",)), ("B", ("B",))]


@given(st.lists(st.tuples(st.sampled_from(["merge", "split", "up", "down"]), st.integers(0, 20)), max_size=25))
def test_rearranging_loses_no_work_and_repeats_no_key(steps):
    now = rows("A a b B C c")
    for name, place in steps:
        arguments = (now, place % len(now))
        now, index = getattr(lists, name)(*arguments) if name in ("merge", "split") else lists.move(*arguments, 1 - 2 * (name == "up"))  # fmt: skip
        assert 0 <= index < len(now)
        assert not now[0].is_nested
        assert len({row.key for row in now}) == len(now)
    assert {"a", "b", "c", "B"} <= {word for row in now for word in row.text.split("; ")}


def written(project):
    [file] = project.root.glob(".wipnote/plans/*.yaml")
    return yaml.safe_load(file.read_text())


async def test_answers_stay_with_their_slice_when_it_moves(library):
    async with running(library, app=library.plan_app()) as pilot:
        await press(pilot, "3", "enter", "enter", "3", "enter", "escape", "escape", "J", "enter", "ctrl+r", "w")
    first, second, _ = written(library)["slices"]
    assert (first["title"][:13], first["deps"], "Bug fix" in first["decisions_notes"]) == ("Add a `remind", [2], False)
    assert (second["id"], "- Goal: Bug fix\n" in second["decisions_notes"]) == ("slice-2", True)


async def test_a_row_half_typed_comes_back_after_quitting(library):
    async with running(library, app=library.plan_app()) as pilot:
        await press(pilot, "enter", "d", "a", "'Log them")
    async with running(library, app=library.plan_app()) as pilot:
        await press(pilot, "' all", "enter", "c")
        assert "2  Log them all" in screen_text(pilot) and "complex · effort auto" in screen_text(pilot)
        await press(pilot, "u", "enter", "ctrl+r", "w")
    assert [piece["title"][:12] for piece in written(library)["slices"]] == [
        "Add a `remin",
        "Log them all",
        "Describe rem",
    ]


async def test_the_app_and_an_answers_file_give_the_same_bytes(library):
    answers = library.interview("plan", "ticket.md", reply=lambda question: question["recommended"] or False)[1]
    expected = library.run("plan", "ticket.md", "--json", answers=answers).json["result"]["files"][0]["diff"]
    async with running(library, app=library.plan_app(files=("ticket.md",))) as pilot:
        await press(pilot, *["enter"] * len(answers), "w")
    [file] = library.root.glob(".wipnote/plans/*.yaml")
    assert file.read_text().splitlines() == [line[1:] for line in expected.splitlines()[5:]]


async def test_an_interview_that_is_set_aside_is_kept_but_not_resumed(library):
    async with running(library, app=library.plan_app()) as pilot:
        await press(pilot, "enter", "f8")
    [kept] = library.root.parent.glob("state/**/plan-*.json.kept-*")
    assert "intake.complexity" in kept.read_text()
    async with running(library, app=library.plan_app()) as pilot:
        assert "How much design" in screen_text(pilot)


async def test_what_is_said_after_the_write_is_of_the_plan_that_was_written(library):
    async with running(library, app=library.plan_app()) as pilot:
        await press(pilot, "enter", "d", "enter", "ctrl+r", "w")
        assert ("Wave 2: slice 2" in screen_text(pilot), "Wave 3" in screen_text(pilot)) == (True, False)


def test_new_rows_from_a_file_have_keys_of_their_own():
    rows = lists.from_rows(Question("q", "", "", "list", nests=True), [("Top", ["One", "Two"])])
    assert [row.text for row in rows] == ["Top", "One", "Two"] and len({row.key for row in rows}) == 3
