"""`done` lists each criterion with what shows it."""

import pytest

from groundrules.flows.progress import criteria
from groundrules.model.plan import Slice
from groundrules.model.work import FileWork, Work
from groundrules.session import plans
from groundrules.session.progress.finishing import Finishing
from groundrules.tui.done import DoneApp
from shop import CART, COUNT, TESTS
from support import press, screen_text

CAPPED = "\n\ndef test_count_is_capped():\n    assert cart_count(range(12)) == 10\n"
CRITERIA = ["12 items count as 10.", "The badge shows <b>9+</b> in red."]


@pytest.fixture
def built(shop):
    shop.planned({"what": "Add `cart_count`.", "files": [CART], "done_when": CRITERIA})
    return shop.append(CART, COUNT).append(TESTS, CAPPED)


@pytest.mark.parametrize(
    ("criterion", "path", "text", "line"),
    [
        (
            "`Rating(6)` raises ValueError",
            "test_a.py",
            "def test_a():\n    with raises(ValueError):\n        Rating(6)",
            1,
        ),
        ("`Rating(6)` raises ValueError", "test_a.py", "def test_a():\n    Rating(5)", None),
        ("An empty cart shows a hint", "a.test.ts", "it('sums', () => {})\nit('shows a hint when empty', () => {})", 2),
        ("An empty cart shows a hint", "a.test.ts", "it('sums a cart', () => {})", None),
        ("An empty cart shows a hint", "a.test.ts", "it('sums', () => {})\n// an empty cart shows a hint", None),
        ("`late` skips returned books", "test_a.py", "def test_due():\n    assert late() == []", None),
        ("12 items count as 10", "a.rs", "fn a() {}\n#[cfg(test)]\nmod t {\n    fn b() { eq(count(12), 10) }\n}", 4),
        ("12 items count as 10", "test_a.py", "@mark.skip\ndef test_a():\n    assert count(12) == 10", None),
        ("12 items count as 10", "test_a.py", "def test_12_items_count_as_10():\n    pass", None),
        ("12 items count as 10", "a.rs", "fn b() { eq(count(12), 10) }", None),
    ],
)
def test_a_changed_test_shows_a_criterion_whose_words_it_has(criterion, path, text, line):
    work = Work({path: FileWork(None, text.encode(), frozenset(text.split("\n")))})
    assert criteria.of(Slice(done_when=(criterion,)), work)[0].test == (f"{path}:{line}" if line else "")


def test_a_test_that_did_not_change_shows_nothing():
    work = Work({TESTS: FileWork(None, f"{CAPPED}def test_none(): ...".encode(), frozenset(["def test_none(): ..."]))})
    assert criteria.of(Slice(done_when=(CRITERIA[0],)), work)[0].shown_by == "not shown"


def test_each_criterion_is_listed(built):
    printed = built.run("done", 1, "--yes").out
    assert f"Criterion 1 (test {TESTS}:8): {CRITERIA[0]}\nCriterion 2 (not shown): {CRITERIA[1]}\n" in printed


def test_a_tick_is_kept_in_the_plan_and_may_come_after_done(built):
    built.done(1)
    assert built.done(1, "--tick", 2)["written"] and built.card(1)["done_ticked"] == CRITERIA[1:]
    assert [each["ticked"] for each in built.done(1)["criteria"]] == [False, True]
    assert built.run("validate", built.root / "plan.yaml").code == 0


def test_a_tick_of_no_criterion_is_refused(built):
    result = built.run("done", 1, "--yes", "--tick", 3)
    assert result.code == 2 and "has no criterion 3" in result.err


def test_markdown_is_all_of_standard_output_and_needs_no_write(built):
    before = built.read("plan.yaml")
    printed = built.run("done", 1, "--markdown", "--prove").out
    assert printed.startswith("## Add `cart_count`\n") and built.read("plan.yaml") == before
    assert (
        f"- [x] 12 items count as 10. (test `{TESTS}:8`)\n- [ ] The badge shows `<b>9+</b>` in red. (not shown)"
        in printed
    )
    assert "`make test` passed" in printed
    built.done(1)
    assert f"(test `{TESTS}:8`)" in built.commit().run("done", 1, "--plan", "plan.yaml", "--markdown").out


async def test_a_criterion_is_ticked_on_the_confirm_screen(built):
    async with DoneApp(Finishing(built.root, plans.named(built.root, "plan.yaml"), 1)).run_test() as pilot:
        await press(pilot, "down", "space", "down", "space", "down", "down", "space")
        assert "Criterion 2 (ticked by a person)" in screen_text(pilot)
        await press(pilot, "w")
    assert built.card(1)["done_ticked"] == CRITERIA[1:]
