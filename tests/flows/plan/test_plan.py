"""From a request to a new plan, without a screen."""

import pytest
import yaml

from groundrules.interview import cards, shapes
from groundrules.model.interview import Answer
from groundrules.model.request import Source
from groundrules.plans.gaps import STAND_IN
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from support import TICKET

BUG = """Overdue loans are counted a day early

`overdue_loans` lists a loan on the very day that it is due.

```python
>>> overdue_loans(today=loan.due)
[<Loan 1>]
```
"""
COMPLEX = {"intake.complexity": "complex"}


def asked(stages):
    return [question["id"] for stage in stages for question in stage["questions"]]


def first_or_text(question):
    return question["options"][0]["key"] if question["options"] else f"An answer about {question['id']}"


def test_a_ticket_becomes_slices_in_its_own_words_and_order(library):
    plan = library.plan("ticket.md")
    assert plan["meta"]["schema_version"] == "v3"
    assert plan["design"].pop("comment").startswith("A copy of groundrules' keys")
    assert plan["design"] == {
        "problem": "Lenders forget who has their books, because nothing tells them when a loan is late.",
        "goals": ["G1: Reminders for overdue loans"],
        "constraints": ["Not in scope: Sending e-mail"],
    }
    first, second, third = plan["slices"]
    assert [piece["deps"] for piece in plan["slices"]] == [[], [1], [2]]
    assert first["what"] == "Make `overdue_loans` return the loans that are past their date."
    assert first["files"] == ["src/shelf/loans.py"]
    assert first["tests"] == "Add tests to tests/test_loans.py. Run `uv run pytest tests/test_loans.py`."
    assert first["done_when"] == ["`overdue_loans` returns a loan due yesterday, and not one due today"]
    assert second["done_when"] == ["`remind` prints two lines for two borrowers"]
    assert (third["files"], third["done_when"]) == (["README.md"], [f"Describe reminders in README.md{STAND_IN}"])
    assert "slice-3: not asked yet: goal, criteria" in plan["meta"]["open_assumptions"]


def test_a_slice_of_documents_is_not_asked_about_its_data(library):
    ids = asked(library.interview("plan", "ticket.md", answers=COMPLEX, reply=first_or_text)[0])
    assert "slice-1/scope.0" in ids and "slice-3/scope.0" not in ids


@pytest.mark.parametrize(("item", "count"), [("Covers are kept on disk.", 1), ("Members can remove a cover.", 2)])
def test_a_list_that_only_describes_one_task_makes_one_slice(library, item, count):
    text = (
        f"# Covers\n\nAllow covers in src/shelf/store.py.\n\n## Requirements\n- The maximum size is 10 MB.\n- {item}\n"
    )
    assert len(library.add({"t.md": text}).plan("t.md")["slices"]) == count


def test_a_feature_request_is_planned_from_its_solution(library):
    text = (
        "### Is your feature request related to a problem? Please describe.\nA loan cannot be renewed.\n\n"
        "### Proposed solution\nAdd `renew()` to src/shelf/loans.py. It moves the date by 14 days.\n\n"
        "### Additional context\nPlease also add a line to README.md.\n"
    )
    [piece] = library.add({"t.md": text}).plan("t.md")["slices"]
    assert piece["what"].startswith("Add `renew()` to src/shelf/loans.py. It moves")
    assert piece["files"] == ["src/shelf/loans.py", "README.md"]
    assert piece["done_when"] == ["It moves the date by 14 days."]


@pytest.mark.parametrize(
    ("text", "criteria"),
    [
        (
            "# Roles\n\nAs a manager I want to control who can cancel loans.\n\nAdmins:\n- Can cancel a loan.\n\n"
            "Clerks:\n- Cannot cancel a loan.\n\nImplement in src/shelf/loans.py as `can(role, action)`.\n",
            ["Admins: Can cancel a loan.", "Clerks: Cannot cancel a loan."],
        ),
        (
            "# Add `--limit` to the list\n\n## Requirements\n- `--limit 0` prints 0 books.\n- `--limit 5` prints 5 books.\n",
            ["`--limit 0` prints 0 books.", "`--limit 5` prints 5 books."],
        ),
    ],
)
def test_rules_pass_the_gate_and_tell_when_one_slice_is_done(library, text, criteria):
    assert "READINESS_VERDICT=BLOCKED" not in library.add({"t.md": text}).run("gate", "t.md").out
    plan = library.plan("t.md")
    assert [piece["done_when"] for piece in plan["slices"]] == [criteria]
    assert plan["design"]["problem"].endswith(STAND_IN)


@pytest.mark.parametrize(
    ("body", "whats"),
    [
        (
            "Staff want to upload covers in src/shelf/covers.py.\n\n## Requirements\n- A cover must be a PNG.\n- Show a thumbnail.",
            ["Staff want to upload covers in src/shelf/covers.py. A cover must be a PNG.", "Show a thumbnail."],
        ),
        (
            "Add covers to src/shelf/covers.py.\n\n## Steps\n1. Store the image.\n2. Show a thumbnail.",
            ["Add covers to src/shelf/covers.py. Store the image.", "Show a thumbnail."],
        ),
        (
            "## Goals\n- Store the image.\n- Show a thumbnail.\n\n## Notes\nUpdate README.md.",
            ["Store the image.", "Show a thumbnail.", "Update README.md."],
        ),
        (
            "## Steps\n1. Store the image.\n2. Show a thumbnail.\n\n## Design\nAdd a column in src/shelf/store.py.",
            ["Store the image.", "Show a thumbnail.", "Add a column in src/shelf/store.py."],
        ),
    ],
)
def test_an_instruction_with_a_file_of_its_own_is_in_some_slice(library, body, whats):
    plan = library.add({"t.md": f"# Covers\n\n{body}\n"}).plan("t.md", "--assume")
    assert [piece["what"] for piece in plan["slices"]] == whats


@pytest.mark.parametrize(
    ("text", "constraint"),
    [
        (
            "Add `renew()` to src/shelf/store.py without touching src/shelf/loans.py.",
            "Not in scope: touching src/shelf/loans.py.",
        ),
        (
            "Add `renew()` to store.py, but leave `loans.py` alone, and log each renewal.",
            "Not in scope: leave `loans.py` alone",
        ),
        ("Make `overdue_loans` faster. Do not edit README.md or loans.py.", "Do not edit README.md or loans.py."),
        ("Make `overdue_loans` faster.\n\n## Avoid\n- Editing src/shelf/loans.py", "Avoid: Editing src/shelf/loans.py"),
    ],
)
def test_a_file_to_be_left_alone_is_in_no_slice(library, text, constraint):
    plan = library.add({"t.md": f"{text}\n\n## Done when\n- It prints 2.\n"}).plan("t.md")
    assert plan["design"]["constraints"] == [constraint]
    assert "src/shelf/loans.py" not in plan["slices"][0]["files"]


def test_a_ban_on_part_of_a_file_leaves_it_open(library):
    text = "Make `overdue_loans` faster. Do not change the signature of `overdue_loans` in src/shelf/loans.py."
    assert library.add({"t.md": text}).plan("t.md")["slices"][0]["files"] == ["src/shelf/loans.py"]


def test_a_name_that_several_files_define_is_looked_for_where_the_request_works(library):
    rivals = {f"src/shelf/{name}.py": "def title():\n    return 'title'\n" for name in ("books", "maps")}
    report = {"src/shelf/report.py": "def summary(rows):\n    return [row.title for row in rows]\n"}
    text = "# Report\n\n## Tasks\n- Add `as_json` to src/shelf/report.py\n- Include `title` for each\n"
    plan = library.add({**rivals, **report, "t.md": text}).plan("t.md")
    assert [piece["files"] for piece in plan["slices"]] == [["src/shelf/report.py"]] * 2


def test_the_plan_also_meets_the_later_rules(library):
    path = library.run("plan", "ticket.md", "--yes", "--json").json["result"]["plan"]
    assert path == f".wipnote/plans/{yaml.safe_load(library.read(path))['meta']['id']}.yaml"
    assert library.run("validate", path, "--json").json["result"]["plans"][0]["warnings"] == []


@pytest.mark.parametrize("flags", [[], ["--dry-run"], ["--dry-run", "--yes"]])
def test_nothing_is_written_without_a_yes(library, flags):
    before = library.contents()
    assert "+  - id: slice-3" in library.run("plan", "ticket.md", *flags).out
    assert library.contents() == before


@pytest.mark.parametrize("answered", [False, True])
def test_a_second_run_changes_no_byte(library, answered):
    answers = library.interview("plan", "ticket.md", answers=COMPLEX, reply=first_or_text)[1] if answered else None
    library.plan("ticket.md", answers=answers)
    before = library.contents()
    library.plan("ticket.md", answers=answers)
    assert library.contents() == before
    assert bool(library.run("questions", "plan", "ticket.md").json["stages"]) is not answered


def test_undo_takes_the_plan_and_its_folders_away(library):
    before = library.contents()
    library.plan("ticket.md")
    library.run("undo", "--yes")
    assert library.contents() == before


@pytest.mark.parametrize(
    ("brief", "recommended"),
    [
        ("Fix the typo in README.md", "trivial"),
        ("Add a command that exports the shelf as CSV", "standard"),
        ("Migrate the loans to schema 2 and add OAuth login", "complex"),
    ],
)
def test_triage_comes_first_and_alone_with_its_reason(library, brief, recommended):
    [stage] = library.run("questions", "plan", "--brief", brief).json["stages"]
    [question] = stage["questions"]
    assert question["id"] == "intake.complexity"
    assert {option["key"] for option in question["options"]} == {"trivial", "standard", "complex", "paste"}
    assert question["recommended"] == [recommended] == [question["options"][0]["key"]]
    assert f"{recommended.title()} is recommended: " in question["why"]


@pytest.mark.parametrize(
    ("complexity", "keys"),
    [
        ("standard", ["requirements", "scope", "donewhen"]),
        ("complex", ["requirements", "scope", "contract", "donewhen"]),
    ],
)
def test_each_class_has_its_stages_of_three_questions_at_most(library, complexity, keys):
    brief = ("plan", "--brief", "Let readers export a shelf as CSV")
    without_cards = {"intake.complexity": complexity, "slices": False}
    stages, answers = library.interview(*brief, answers=without_cards, reply=first_or_text)
    seen = [stage["key"] for stage in stages if not stage["key"].startswith("followup.")]
    assert [key for key in seen if key != "requirements"] == ["intake", *keys[1:]]
    assert max(len(stage["questions"]) for stage in stages) <= 3
    [piece] = library.plan(*brief[1:], answers=answers)["slices"]
    assert piece["complexity"] == complexity


@pytest.mark.parametrize("count", [1, 3, 20])
def test_enter_alone_takes_a_clear_ticket_to_the_diff_in_a_few_presses(library, count):
    steps = "".join(f"{n}. Add a migration for column `c{n}` to `load_books`\n" for n in range(1, count + 1))
    library.add({"a.md": f"# More columns\n\n## Steps\n{steps}\n## Acceptance criteria\n- `load_books` returns `c1`\n"})
    run = library.run("plan", "a.md", "--plain", "--out", "p.yaml", typed="\n" * 4 + "y\nn\n")
    plan = yaml.safe_load(library.read("p.yaml"))
    assert run.code == 0 and len(plan["slices"]) == count and library.run("validate", "p.yaml").code == 0
    assert all(piece["files"] == ["src/shelf/store.py"] for piece in plan["slices"])
    assert not [gap for gap in plan["meta"].get("open_assumptions", ()) if gap.startswith("slice")]


def test_what_is_changed_on_a_card_is_written_and_outdoes_an_earlier_answer(library):
    edits = ["file 1 src/shelf/store.py", "risk 1 High", "tests 1 An integration test", "criterion 3 It is there", ""]
    earlier = {"slice-1/donewhen.3": "Med", "slice-2/donewhen.2": "L", "slice-2/scope.1": ["src/shelf/new.py"]}
    library.run("plan", "ticket.md", "--plain", "--yes", "--out", "p.yaml", answers=earlier, typed="\n".join(["", *edits, ""]))  # fmt: skip
    first, second, third = yaml.safe_load(library.read("p.yaml"))["slices"]
    assert (first["files"], first["risk"]) == (["src/shelf/loans.py", "src/shelf/store.py"], "High")
    assert first["tests"].startswith("Add a test that drives it from outside")
    assert (second["effort"], second["files"], third["done_when"][-1]) == ("L", ["src/shelf/new.py"], "It is there")


def test_a_file_of_one_sentence_is_not_lost_beside_a_list_of_goals(library):
    library.add(
        {
            "a.md": "# Remove books\n\n- Add `remove_book` to the store.\n- Removing a missing title raises `KeyError`.\n",
            "b.md": "Sorting must be stable.\n",
        }
    )
    assert "G3: Sorting must be stable." in library.plan("a.md", "b.md", "--assume")["design"]["goals"]


@pytest.mark.parametrize("deleted", [None, "Make"])
def test_a_topic_answered_from_the_cards_shows_on_them(library, deleted):
    navigator = Navigator(session := Session(library.root, PlanSetup(Order((Source("ticket.md", TICKET),)))))
    navigator.answer(navigator.question, Answer(("standard",)))
    if deleted:
        navigator.hold(navigator.question, Answer(items=cards.delete(navigator.question.deck().rows, 0)[0]))
    navigator.call_up("slice-2/donewhen.2")
    navigator.answer(navigator.question, Answer(("L",)))
    assert navigator.question.id == "slices"
    navigator.answer(navigator.question, shapes.of(navigator.question).default(navigator.opening(navigator.question)))
    written = yaml.safe_load(session.propose().documents[0].text)["slices"]
    assert navigator.stop is Stop.REVIEW and [p["effort"] for p in written] == ["S", "L", "S"][bool(deleted) :]


def test_trivial_asks_for_one_criterion_only_if_there_is_none(library):
    trivial = {"intake.complexity": "trivial"}
    stages, _ = library.interview("plan", "--brief", "Fix the typo in README.md", answers=trivial)
    assert asked(stages) == ["slice-1/donewhen.1"]
    brief = "Fix the typo in README.md. Done when it says lend."
    assert library.interview("plan", "--brief", brief, answers=trivial)[0] == []
    [piece] = library.plan("--brief", brief, answers=trivial)["slices"]
    assert (piece["complexity"], piece["files"], piece["effort"], piece["risk"]) == (
        "trivial",
        ["README.md"],
        "S",
        "Low",
    )


def test_what_the_request_says_is_not_asked(library):
    ids = asked(library.interview("plan", "ticket.md")[0])
    assert not {"intake.problem", "intake.goals", "intake.constraints"} & set(ids)
    assert not {"slice-1/donewhen.1", "slice-2/scope.2", "slice-3/scope.1", "slice-1/requirements.1"} & set(ids)
    assert len(ids) == len(set(ids))


def test_a_pasted_spec_is_asked_only_for_what_it_lacks(library):
    answers = {"intake.complexity": "paste", "intake.spec": library.read("ticket.md")}
    assert asked(library.interview("plan", answers={"intake.complexity": "paste"})[0])[0] == "intake.spec"
    stages, answers = library.interview("plan", answers=answers)
    assert asked(stages) == ["slices"]
    assert len(library.plan(answers=answers)["slices"]) == 3


def test_the_intake_alone_makes_a_plan(library):
    answers = {"intake.problem": "Lists cannot leave.", "intake.goals": "Export as CSV\nExport as JSON"}
    plan = library.plan(answers=answers | {"intake.constraints": ["Standard library only"]})
    assert plan["design"]["goals"] == ["G1: Export as CSV", "G2: Export as JSON"]
    assert [piece["why"] for piece in plan["slices"]] == [f"Lists cannot leave. Serves G{n}." for n in (1, 2)]


def test_options_come_from_the_repository(library):
    stages, _ = library.interview("plan", "ticket.md", answers=COMPLEX | {"slices": False})
    labels = {q["id"]: [o["label"] for o in q["options"]] for stage in stages for q in stage["questions"]}
    assert labels["slice-2/scope.1"][0] == "src/shelf/cli.py" and "slice-1/scope.1" not in labels
    assert "SQLite" in labels["slice-1/scope.0"]
    assert "The `shelf` command" in labels["slice-1/contract.0"]


def test_answers_are_composed_into_the_notes(library):
    answers = COMPLEX | {
        "slice-1/requirements.0": "Bug fix",
        "slice-1/scope.0": "memory",
        "slice-1/scope.1": ["loans.py", "src/shelf/dates.py"],
        "slice-1/contract.0": "cron",
        "slice-1/contract.1": "in: a date\nout: loans",
        "slice-1/contract.2": "Local time or UTC? UTC",
        "slice-1/donewhen.0": "manual",
        "slice-1/followup.criteria": "A returned loan is never overdue",
    }
    piece = library.plan("ticket.md", answers=answers)["slices"][0]
    assert piece["decisions_notes"] == (
        "### Scope\n- State: Memory only\n- Look at: src/shelf/loans.py:4 (defines `overdue_loans`)\n"
        "- Also used: `overdue_loans`, in src/shelf/cli.py:1\n\n"
        "### Decisions\n- Goal: Bug fix\n- Trigger: cron\n- Payload: in: a date\n  out: loans\n\n"
        "### Context\n- Acceptance: A check by hand\n- Asked in: ticket.md:6\n"
    )
    assert piece["questions"] == [{"id": "q-decision", "text": "Local time or UTC?", "answer": "UTC"}]
    assert piece["blocks"][0]["entries"] == ["src/shelf/loans.py", "src/shelf/dates.py (new)"]
    assert (piece["complexity"], len(piece["done_when"])) == ("complex", 2)


def test_a_skipped_mandatory_field_brings_one_follow_up_and_is_never_padded(library):
    brief = ("plan", "--brief", "Let readers export a shelf as CSV")
    stages, answers = library.interview(*brief, answers=COMPLEX, reply=lambda question: False)
    again = [stage for stage in stages if "/followup." in stage["questions"][0]["id"]]
    assert [stage["key"].partition(".")[2] for stage in again] == [
        "files",
        "criteria",
        "tests",
        "effort",
        "risk",
        "decision",
    ]
    assert all(len(stage["questions"]) == 1 for stage in again)
    plan = library.plan(*brief[1:], answers=answers)
    [piece] = plan["slices"]
    assert (piece["files"], piece["done_when"]) == (["."], [f"Let readers export a shelf as CSV{STAND_IN}"])
    assert piece["tests"] == f"Add tests. Run `uv run pytest`.{STAND_IN}"
    assert (piece["complexity"], "questions" in piece) == ("standard", False)
    assert "slice-1: none stated: files, decision, tests, criteria" in plan["meta"]["open_assumptions"]


def test_a_slices_own_questions_are_its_last_stage(library):
    library.add(
        {"ticket.md": library.read("ticket.md") + "\n## Open questions\n- Does `remind` give two books two lines?\n"}
    )
    stages, answers = library.interview(
        "plan", "ticket.md", answers={"intake.complexity": "standard"}, reply=first_or_text
    )
    keys = [
        stage["key"] for stage in stages if stage["title"].startswith("Slice 2 ") and "followup" not in stage["key"]
    ]
    assert keys[-1] == "slice-questions"
    piece = library.plan("ticket.md", answers=answers | {"slice-2/slicequestion.q-1": "One"})["slices"][1]
    assert piece["questions"] == [{"id": "q-1", "text": "Does `remind` give two books two lines?", "answer": "One"}]


def test_a_bug_report_brings_its_example_along(library):
    library.add({"bug.md": BUG})
    plan = library.plan("bug.md")
    [piece] = plan["slices"]
    assert plan["design"]["goals"] == ["G1: Fix: Overdue loans are counted a day early"]
    assert "  >>> overdue_loans(today=loan.due)\n" in piece["decisions_notes"]
    assert piece["done_when"] == ["The request's example no longer shows this: Overdue loans are counted a day early"]


def test_the_list_of_slices_can_be_given(library):
    steps = ["Make `overdue_loans` return the loans that are past their date", "Add a `remind` command that prints one line for each borrower"]  # fmt: skip
    plan = library.plan(
        "ticket.md", answers={"slices": [{"The code": steps}, "Describe reminders in README.md [trivial]"]}
    )
    merged, docs = plan["slices"]
    assert (merged["title"], merged["what"], len(merged["done_when"])) == ("The code", ". ".join(steps) + ".", 2)
    assert (docs["num"], docs["complexity"], docs["deps"]) == (2, "trivial", [1])


def test_a_criterion_can_be_moved_to_a_slice_that_has_none(library):
    answers = {"slice-3/donewhen.1": "criterion-2", "slice-2/donewhen.1": "It exits 0"}
    done = [piece["done_when"] for piece in library.plan("ticket.md", answers=answers)["slices"][1:]]
    assert done == [["It exits 0"], ["`remind` prints two lines for two borrowers"]]


def test_an_answer_without_a_slice_is_for_them_all(library):
    plan = library.plan("ticket.md", answers={"donewhen.3": "High", "slice-2/donewhen.3": "Low"})
    assert [piece["risk"] for piece in plan["slices"]] == ["High", "Low", "High"]


def test_a_long_what_goes_on_in_the_notes(library):
    steps = [
        f"Teach the loans module a further trick, so that it can {verb} a book"
        for verb in ("lend", "renew", "fetch", "mend", "weigh", "label", "shelve")
    ]
    library.add({"t.md": "# Tricks\n\n## Steps\n1. Add tricks\n" + "".join(f"   - {step}\n" for step in steps)})
    [piece] = library.plan("t.md", "--assume")["slices"]
    assert len(piece["what"].split()) <= 56
    assert all(step in piece["what"] + piece["decisions_notes"] for step in steps)


@pytest.mark.parametrize("title", ["用户登录", "Экспорт отчёта", "🚀", "no", "a: b #c [d] {e} *f", "1e3"])
def test_a_title_is_kept_as_typed(library, title):
    library.plan("ticket.md")
    plan = library.plan("--brief", f"# {title}\n\nAdd a command that exports a shelf as CSV.", "--export")
    assert plan["meta"]["title"] == plan["slices"][0]["title"] == title
    assert len(list(library.root.glob(".wipnote/plans/*.yaml"))) == 2


def test_the_markdown_view_is_exported_with_the_waves(library):
    result = library.run("plan", "--brief", "Goals:\n- Add <name> to store.py\n- Speed up loans.py", "--out", "docs/p.yaml", "--assume", "--export", "--yes", "--json")  # fmt: skip
    assert result.json["result"]["waves"] == [[1, 2]]
    assert "### Wave 1, side by side\n\n- Slice 1: Add `<name>` to store.py\n" in library.read("docs/p.md")


def test_a_ticket_from_outside_leaves_no_private_path(library):
    (outside := library.root.parent / "inbox.md").write_text(BUG)
    assert library.plan(outside)["meta"]["source"] == ["inbox.md"]
    assert not [text for text in library.contents().values() if text and bytes(outside.parent) in text]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "there is no request"),
        (["missing.md"], "missing.md: cannot be read"),
        (["binary.md"], "binary.md: a binary file"),
        (["ticket.md", "--out", "../plan.yaml"], "inside the repository"),
        (["ticket.md", "--out", "mine.yaml"], "mine.yaml: not a slice plan"),
        (["--amend", "broken.yaml"], "broken.yaml:2: the key 'meta' is given twice"),
        (["--slice", "1"], "no unfinished plan"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(library, arguments, message):
    library.add({"binary.md": b"\0\1\2", "mine.yaml": "a: 1\n", "broken.yaml": "meta: {}\nmeta: {}\n"})
    before = library.contents()
    result = library.run("plan", "--yes", *arguments)
    assert (result.code, message in result.err, library.contents() == before) == (2, True, True), result.err


def test_the_ticket_itself_is_never_a_file_to_change(library):
    stages, _ = library.interview("plan", "ticket.md")
    assert "ticket.md" not in [o["key"] for stage in stages for q in stage["questions"] for o in q["options"]]


HARDENING = """# Session hardening

Sessions can be replayed.

## Tasks
- Add a `MAX_AGE` setting to src/shelf/cli.py
- Reject expired loans in src/shelf/loans.py (after `MAX_AGE`)

## Acceptance criteria
- An expired loan gives 401

Effort: L
Risk: high

## Bemerkung
- See [the standard](https://example.invalid/std)
"""


def test_order_risk_and_background_are_taken_wherever_they_stand(library):
    plan = library.plan("--brief", HARDENING)
    assert [(p["title"][:6], p["deps"], p["risk"]) for p in plan["slices"]] == [
        ("Add a ", [], "High"),
        ("Reject", [1], "High"),
    ]
    assert [text for piece in plan["slices"] for text in piece["done_when"] if STAND_IN not in text] == [
        "An expired loan gives 401"
    ]
    assert plan["design"]["problem"] == "Sessions can be replayed."
    assert "Bemerkung: See [the standard](https://example.invalid/std)" in plan["meta"]["description"]


@pytest.mark.parametrize("complexity", ["trivial", "standard", "complex", "paste", None])
def test_guesses_stay_on_record_however_often_it_is_run(library, complexity):
    library.add({"t.md": HARDENING + "\n## Goals\n- Migrate the schema\n- Add OAuth\n- Teleport zebras\n"})
    answers = complexity and {"intake.complexity": complexity}
    first = library.plan("t.md", "--out", "plan.yaml", "--assume", answers=answers)
    assert library.plan("t.md", "--out", "plan.yaml", answers=answers) == library.plan("--amend", "plan.yaml") == first
    assert library.run("gate", "plan.yaml").code == 0


def test_a_deleted_slice_takes_its_criterion_along(library):
    plan = library.plan(
        "ticket.md", answers={"slices": ["Make `overdue_loans` return the loans that are past their date"]}
    )
    assert plan["slices"][0]["done_when"] == ["`overdue_loans` returns a loan due yesterday, and not one due today"]


def test_the_export_never_takes_the_plans_own_path(library):
    assert library.plan("ticket.md", "--out", "plan.md", "--export")["slices"]
    assert library.read("plan.md.md").startswith("# Reminders")


def gift_cards(criteria, last="Describe gift cards in README.md"):
    steps = f"1. Add a `GiftCard` model in src/shelf/cards.py\n2. Redeem a card in src/shelf/loans.py\n3. {last}"
    return f"# Gift cards\n\nWe lose sales.\n\n## Steps\n{steps}\n\n## Acceptance criteria\n{criteria}\n"


@pytest.mark.parametrize(
    "last",
    ["Describe gift cards in README.md", "Update the docs for gift cards", "Add gift cards to the changelog", "Docs"],
)
def test_a_slice_of_documents_gets_only_criteria_about_documents(library, last):
    ticket = gift_cards("- An empty gift card raises `EmptyCard`\n- The README shows how to redeem a card", last)
    *code, docs = library.plan("--brief", ticket)["slices"]
    assert docs["done_when"] == ["The README shows how to redeem a card"]
    assert ["An empty gift card raises `EmptyCard`"] in [piece["done_when"] for piece in code]


@pytest.mark.parametrize("last", ["Export the balance to report.md", "Add a balance command that writes to NOTES.md"])
def test_code_that_writes_a_document_is_still_code(library, last):
    piece = library.plan("--brief", gift_cards("- The balance is 20.00", last))["slices"][2]
    assert piece["done_when"] == ["The balance is 20.00"]


@pytest.mark.parametrize(
    ("criterion", "is_guess"), [("A card of 50 pays 30", True), ("loans.py redeems a card once", False)]
)
def test_a_guessed_placement_is_on_record_until_it_is_confirmed(library, criterion, is_guess):
    def guesses(plan):
        return [gap[:7] for gap in plan["meta"]["open_assumptions"] if "assumed" in gap and "criteria" in gap]

    plan = library.plan("--brief", gift_cards(f"- {criterion}"), "--out", "p.yaml")
    assert plan["slices"][1]["done_when"] == [criterion]
    assert guesses(plan) == guesses(library.plan("--amend", "p.yaml")) == ["slice-2"] * is_guess
    assert ("slice-2/donewhen.1" in asked(library.interview("plan", "--amend", "p.yaml", answers={"slices": False})[0])) is is_guess  # fmt: skip
    assert not guesses(library.plan("--amend", "p.yaml", answers={"slice-2/donewhen.1": "keep"}))


def test_a_criterion_finds_its_slice_by_a_name_or_a_command(library):
    steps = "1. Add a coupon model that raises `CouponExpired`\n2. Add `shelf coupons` to the CLI\n3. Document coupons"
    criteria = ["An expired coupon raises `CouponExpired`", "`shelf coupons` prints one line per coupon"]
    plan = library.plan("--brief", f"# Coupons\n\n## Tasks\n{steps}\n\n## Done when\n- " + "\n- ".join(criteria))
    assert [piece["done_when"] for piece in plan["slices"]] == [
        criteria[:1],
        criteria[1:],
        [f"Document coupons{STAND_IN}"],
    ]


def test_a_criterion_within_the_brief_is_not_asked_for(library):
    brief = "Add a `--count` flag to src/shelf/cli.py: it should print 3 for three books"
    assert library.interview("plan", "--brief", brief, answers={"intake.complexity": "trivial"})[0] == []


@pytest.mark.parametrize(
    "lead",
    [
        "## Alternatives\n",
        "## Rejected ideas\n",
        "**Options considered**\n",
        "We also considered:\n",
        "- Alternatives:\n",
    ],
)
def test_alternatives_do_not_read_as_work(library, lead):
    brief = f"# Export\n\nAdd a command that exports a shelf as CSV.\n\n{lead}  - Filter in Excel\n  - Add a web UI\n"
    [piece] = library.plan("--brief", brief)["slices"]
    assert f"  {lead}    - Filter in Excel\n    - Add a web UI\n" in piece["decisions_notes"]
    assert "web UI" not in piece["what"]
    [piece] = library.plan("--brief", f"{brief}.", answers={"intake.problem": "Lists are stuck."})["slices"]
    assert "- Alternative, not a task: Add a web UI" in piece["decisions_notes"]
