"""Rules and Sensitive offer what the repository suggests, and write only what is ticked."""

import pytest

from support import RECORD

RULE = (
    "Avoid `moment`: Dates go through `src/dates.py`, which knows the time zone of each branch of the library, always."
)
MUST = "Prices must be whole cents."
BAN = f'[lint.flake8-tidy-imports.banned-api]\n"moment".msg = "{RULE.partition(": ")[2]}"\n'


@pytest.fixture
def strict(shelf):
    return shelf.add({"ruff.toml": BAN, "CONTRIBUTING.md": f"# Contributing\n\n{MUST}\n"})


def test_candidates_are_cited_unticked_and_never_assumed(strict):
    question = strict.questions()["Rules"]
    assert [(option["label"], option["description"]) for option in question["options"]] == [
        (RULE, "Ruff rule · ruff.toml:2"),
        (MUST, "The guide says so · CONTRIBUTING.md:3"),
    ]
    assert (question["multiSelect"], question["recommended"]) == (True, [])
    assert "moment" not in strict.init() and MUST not in strict.read()


def test_without_candidates_it_is_a_text_box(shelf):
    assert shelf.questions()["Rules"]["type"] == "text"


def test_ticks_and_typed_lines_are_both_written(strict):
    text = strict.init({"rules": [RULE, "Loans are closed, not deleted.\nTabs"]})
    assert f"- {RULE}\n- Loans are closed, not deleted.\n- Tabs\n" in text and MUST not in text


def test_one_typed_word_is_still_a_rule(strict):
    assert "\n- tabs\n" in strict.init({"rules": "tabs"})


def test_a_ticked_rule_outlasts_its_evidence_and_is_not_asked_again(strict):
    text = strict.init({"rules": [RULE]})
    strict.add({"ruff.toml": BAN.replace("moment", "arrow").replace("Dates", "Times")})
    assert "Rules" not in strict.questions()
    assert strict.init() == text
    assert RULE not in strict.init({"rules": None})


def test_an_answer_of_the_first_release_stands_beside_new_candidates(strict):
    strict.add({RECORD: "version: 1\nanswers:\n  rules: {text: Loans are never deleted.}\n"})
    assert "Rules" not in strict.questions()
    assert "- Loans are never deleted.\n" in strict.init()


def test_what_an_instruction_file_says_is_not_offered(strict):
    strict.add({"AGENTS.md": "# Notes\n\nPrices must be\nwhole cents.\n"})
    assert [option["label"] for option in strict.questions()["Rules"]["options"]] == [RULE]


def test_line_mode_takes_numbers_and_own_words(strict):
    result = strict.run("init", "--plain", "--yes", typed="2,o\nNo globals.\n")
    assert f"- {MUST}\n- No globals.\n" in strict.read(), result.out


def test_sensitive_offers_the_migrations_and_the_deployment(shelf):
    shelf.add({"db/migrate/1.sql": "", "terraform/notes.txt": ""})
    assert [option["key"] for option in shelf.questions()["Sensitive"]["options"]] == [
        "merged_migrations",
        "deploy_files",
    ]
    assert "terraform/`" not in shelf.init().partition("## Limits")[2]
    text = shelf.init({"sensitive": ["deploy_files", "migrations"]})
    assert "- Ask before you change `terraform/`.\n- Off limits: migrations\n" in text


def test_what_an_earlier_run_assumed_goes_and_what_was_answered_stays(shelf):
    shelf.init({"isolation": "branch", "done": "review"})
    shelf.add({RECORD: shelf.read(RECORD).replace("  isolation:\n", "  isolation:\n    assumed: true\n")})
    text = shelf.init()
    assert "Work on a branch" not in text and "Re-read your whole diff" in text


def test_a_must_about_the_base_branch_is_not_offered(shelf):
    guide = "# Contributing\n\nPull requests go against the `dev` branch.\n\nAlways start from the `dev` branch.\n"
    shelf.add({"CONTRIBUTING.md": guide})
    assert shelf.facts("base_branch") == ["dev"] and shelf.questions()["Rules"]["type"] == "text"
