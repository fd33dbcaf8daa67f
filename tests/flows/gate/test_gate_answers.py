"""What is left of a request once an answer has overruled part of it."""

import pytest

from groundrules.flows.gate import passes
from groundrules.flows.gate.checks import coherence, conventions, decisions, reality
from groundrules.model.interview import Answer
from groundrules.request.resolutions import with_minutes
from support import LIBRARY

RECORDS = LIBRARY | {
    "docs/adr/0001-storage.md": "# 1. Storage\n\n## Status\n\nAccepted\n\n## Decision\n\nWe will use PostgreSQL.\n",
    "AGENTS.md": "# shelf\n\n## Rules\n\n- No new dependencies.\n",
}
GOAL = "Sessions in src/shelf/store.py must expire after {} of inactivity."
CRITERION = "A session expires after {} of inactivity."
TIMEOUT = f"# Timeout\n\n{GOAL.format('30 minutes')}\n\n## Acceptance criteria\n\n- {CRITERION.format('two hours')}\n"


def after(project, check, text, key="", words=""):
    case = project.add(RECORDS).case(text)
    finding = check.examine(case).findings[0]
    return with_minutes(case.request, [passes.resolution(finding, Answer((key,), words))])


def texts(request):
    return [statement.text for statement in request.statements]


@pytest.mark.parametrize(
    ("key", "words", "value"),
    [("first", "", "30 minutes"), ("second", "", "two hours"), ("", "half a day", "half a day")],
)
def test_the_chosen_value_goes_into_both_sentences(project, key, words, value):
    assert texts(after(project, coherence, TIMEOUT, key, words))[1:3] == [GOAL.format(value), CRITERION.format(value)]


def test_a_whole_sentence_in_answer_leaves_the_work_in_the_plan(project):
    left = texts(after(project, coherence, TIMEOUT, words="Sessions expire after 45 minutes of inactivity"))
    assert GOAL.format("45 minutes") in left and CRITERION.format("two hours") not in left


def test_a_word_that_is_no_value_is_put_into_no_sentence(project):
    left = texts(after(project, coherence, TIMEOUT, words="whichever"))
    assert f"{GOAL.format('30 minutes')[:-1]} (amended to “whichever”)." in left


def test_a_sentence_that_would_only_repeat_the_other_goes(project):
    text = "## Requirements\n\n- The maximum cover size is 10 MB.\n- The maximum cover size is 25 MB.\n"
    assert texts(after(project, coherence, text, "second"))[:-1] == ["The maximum cover size is 25 MB."]


@pytest.mark.parametrize(
    ("check", "text", "left"),
    [
        (decisions, "Add a wishlist, backed by MongoDB, with a badge.", ["Add a wishlist, backed by PostgreSQL, with a badge."]),
        (decisions, "Store the loans in Mongo.", ["Store the loans in PostgreSQL."]),
        (decisions, "Replace the files with MongoDB.", []),
        (decisions, "Store points in MongoDB using pymongo.", ["Store points in PostgreSQL."]),
        (decisions, "Use MongoDB, with a MongoDB-side index.", ["Use PostgreSQL, with a PostgreSQL-side index."]),
        (conventions, "Print the loans as a table using the `rich` library.", ["Print the loans as a table."]),
    ],
)  # fmt: skip
def test_keeping_a_rule_changes_the_means_and_keeps_the_work(project, check, text, left):
    assert texts(after(project, check, text, "keep"))[:-1] == left


def test_a_reworded_step_keeps_its_turn(project):
    request = after(
        project, decisions, "# Loans\n\n## Steps\n\n1. Store loans in MongoDB\n2. Then count them in Mongo\n", "keep"
    )
    assert [part.title for part in request.parts] == ["Store loans in PostgreSQL", "Count them in PostgreSQL"]


def test_a_bare_path_takes_the_place_of_the_missing_one(project):
    request = after(project, reality, "Change src/shelf/fines.py to round up.", words="src/shelf/loans.py")
    assert texts(request) == ["Change src/shelf/loans.py to round up."]


def test_a_reply_stands_beside_its_question(project):
    *_, minute = texts(after(project, reality, "Change src/shelf/fines.py to round up.", words="The loans module"))
    assert minute.endswith("Which code is to change? The loans module")


def test_what_waited_for_a_dropped_step_waits_for_the_one_before(project):
    steps = "## Steps\n\n1. Add `fine()`\n2. Then add `overdue_loans()`\n3. Then print the fines\n"
    first, last = after(project, reality, steps, "done").parts
    assert last.after == (first.id,)


def test_two_answers_mend_one_sentence(project):
    case = project.add(RECORDS).case("Change `load_book()` in src/shelf/stores.py to skip lost books.")
    resolutions = [passes.resolution(finding, Answer(("near-1",))) for finding in reality.examine(case).findings]
    assert texts(with_minutes(case.request, resolutions)) == [
        "Change `load_books()` in src/shelf/store.py to skip lost books."
    ]


def test_a_path_does_not_take_the_place_of_a_function(project):
    text = "Change `send_invoice()` to round up."
    assert texts(after(project, reality, text, words="src/shelf/loans.py"))[0] == text


def test_an_answer_to_one_of_several_clashes_leaves_the_others_open(library):
    ticket = "# History\n\nAdd a history to src/shelf/cli.py.\n\n## Acceptance criteria\n\n- {}\n- The default page size is {}.\n"
    library.add({"a.md": ticket.format("Loans are sorted newest first.", 20)})
    library.add({"b.md": ticket.format("Loans are sorted oldest first.", 50)})
    result = library.run("gate", "a.md", "b.md", "--json", answers={"coherence-ticket-conflict": "Newest first."})
    [left] = [question for question in result.json["result"]["questions"] if question["severity"] == "BLOCKER"]
    assert left["id"] == "coherence-remaining-conflict" and "page size" in left["question"]


@pytest.mark.parametrize(
    "text",
    [
        "## Phase 1\n\n- The flag is off by default.\n\n## Phase 2\n\n- The flag is on by default.\n",
        "## Test plan\n\n1. Fail twice. The account is not locked.\n2. Fail again. The account is locked.\n",
    ],
    ids=["rollout", "test by hand"],
)
def test_stages_do_not_clash(project, text):
    assert not coherence.examine(project.case(f"# Locks\n\nAdd a lock.\n\n{text}")).findings
