"""An author's own markers, the blanks of a template, and what the gate admits that it did not check."""

import pytest

from groundrules.flows.gate.checks import sufficiency
from groundrules.model.gate import Severity
from support import Project

COUNT = "# Count\n\nAdd `count_books` to `src/shelf/cli.py`.\n\n## Acceptance criteria\n- Two books count as 2\n"
BLANK = """# Spec: [TITLE]

## Story 1 - [A few words]

[Say who does what]

## Requirements
- **FR-001**: The tool MUST [do a thing, e.g., "list the loans"]
- **FR-002**: The tool MUST keep loans for [NEEDS CLARIFICATION: how long?]
"""
FORM = "---\nname: Wish\nabout: Suggest a feature for the shelf\n---\n\nTell us what the shelf should list.\n"


def found(project, text):
    return sufficiency.examine(project.case(text)).findings


def judged(project, text, answers=None):
    return project.add({"t.md": text}).run("gate", "t.md", "--json", answers=answers).json["result"]


def names(lines):
    return {line.partition(":")[0] for line in lines}


@pytest.mark.parametrize(
    "line",
    [
        "- Counts are kept for [NEEDS CLARIFICATION: how long?]",
        "- Counts are kept for [needs clarification:\n  how long (days)?]",
        "- Counts expire after TBD days",
        "- The limit is **[TBD]**.",
        "- Limit: to be decided",
        "- Limit: ???",
        "- TODO: choose the separator",
        "- It uses the format (TBC: ask the desk) of the bank",
        "| Limit | TBD |",
    ],
)
def test_a_marker_stops(project, line):
    [finding] = found(project, COUNT + line)
    assert (finding.id[:24], finding.severity) == ("sufficiency-open-marker-", Severity.MAJOR)
    assert str(finding.evidence[0]) == "a.md:7"


def test_a_marker_stops_in_any_language(project):
    [finding] = found(project, "# Zählen\n\n- Der Befehl zählt die Bücher mit einer Grenze von TBD")
    assert finding.id.startswith("sufficiency-open-marker-")


@pytest.mark.parametrize(
    "text",
    [
        COUNT + "- A missing count shows `TBD`, and the export has TBD too",
        COUNT + '- A missing count shows "TBD"',
        COUNT + "- No [NEEDS CLARIFICATION] markers are left",
        COUNT + "- No TODO comments are left",
        COUNT + "- [x] Limit: TBD",
        COUNT + "- ~~Limit: TBD~~",
        COUNT + "```\n# TODO: count\n```\n<!-- TBD -->",
        COUNT + "\n## Out of scope\n- Prices, which are TBD",
        COUNT + "\nTODO:\n- Add tests",
        COUNT + "- See [the guide](docs/guide.md) and press [Count now]",
        COUNT + "- Usage: count <shelf name> [options]",
        "# Hide TBD dates in the list\n\n`list` prints TBD for a loan with no date. It should print 0.",
        "TODO: rename `load_books` to `read_books`",
        "[Bug report] [cli] `count` crashes on an empty shelf",
    ],
)
def test_a_mention_or_other_brackets_do_not(project, text):
    assert found(project, text) == ()


@pytest.mark.parametrize(
    ("sentence", "answer", "expected"),
    [
        ("Counts MUST be kept in [NEEDS CLARIFICATION: which store?]", "memory", "Counts MUST be kept in [memory]"),
        ("Counts expire after TBD days.", "30", "Counts expire after 30 days."),
        ("A missing count is shown as TBD.", "text", "A missing count is shown as `TBD`."),
    ],
)
def test_an_answer_takes_the_place_of_its_marker_and_the_plan_does_not_ask_again(library, sentence, answer, expected):
    [question] = judged(library, COUNT.replace("\n## ", f"\n{sentence}\n\n## "))["questions"]
    plan = library.plan("t.md", answers={question["id"]: answer})
    assert expected in str([plan["design"], plan["slices"]])
    assert not any(piece.get("questions") for piece in plan["slices"])


@pytest.mark.parametrize("rest", ["", "\n## Acceptance criteria\nTBD\n"])
def test_a_missing_criterion_is_asked_for_once_and_the_answer_is_one(library, rest):
    [question] = judged(library, f"Add reminders to the shelf.\n{rest}")["questions"]
    plan = library.plan("t.md", answers={question["id"]: "A late loan sends one mail"})
    assert plan["slices"][0]["done_when"] == ["A late loan sends one mail"]


def test_the_default_for_a_missing_criterion_is_the_request_itself(library):
    [question] = judged(library, "Add reminders to the shelf.")["questions"]
    assert question["default_if_unanswered"].endswith('marked as assumed: "Add reminders to the shelf".')


@pytest.mark.parametrize(
    "text",
    [
        BLANK,
        "# <Title>\n\n## Problem\n<What is wrong today?>\n\n## Acceptance criteria\n- [ ] <criterion 1>",
        "# {{title}}\n\n## Goal\n{{goal}}",
        "# 功能：[功能名称]\n\n## 需求\n- 系统必须 [具体能力]",
        "# [Bug]:\n\n### What happened?\n\n_No response_\n\n### Steps to reproduce\n\n_No response_",
        FORM,
    ],
)
def test_a_template_that_nobody_filled_in_is_no_request(project, text):
    [finding] = found(project.add({".github/ISSUE_TEMPLATE/wish.md": FORM}), text)
    assert (finding.id, finding.severity) == ("sufficiency-no-goal", Severity.BLOCKER)


def test_a_stated_goal_takes_the_place_of_a_blank_template(library):
    goal = "Add `count_books` to `src/shelf/cli.py`."
    plan = library.add({"t.md": BLANK}).plan("t.md", answers={"sufficiency-no-goal": goal})
    assert [piece["what"] for piece in plan["slices"]] == [goal]
    assert not any(word in str(plan) for word in ("[TITLE]", "a thing"))


def test_blanks_that_are_left_over_can_be_dropped(library):
    [question] = judged(library, f"{COUNT}- [Another measure]\n")["questions"]
    assert (question["id"], question["severity"]) == ("sufficiency-unfilled-template", "MAJOR")
    plan = library.plan("t.md", answers={question["id"]: "drop"})
    assert plan["slices"][0]["done_when"] == ["Two books count as 2"]


@pytest.mark.parametrize("git", [True, False])
def test_nothing_is_said_to_be_checked_against_an_empty_folder(tmp_path, git):
    result = judged(Project(tmp_path / "empty", git=git), "Rename `load_books` to `read_books`.")
    assert names(result["checked"]) == {"sufficiency", "scope"}
    assert names(result["unchecked"]) >= {"coherence", "reality", "decisions", "conventions", "verifiability"}


def test_wording_in_another_language_is_not_said_to_be_checked(library):
    result = judged(library, "Der Befehl `count` zählt die Bücher und gibt eine Zahl aus.")
    assert names(result["checked"]) == {"sufficiency"}
    assert library.run("gate", "t.md").out.startswith("READY · Most checks were left out: wording is read only in")
