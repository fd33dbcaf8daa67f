"""The bank keeps its conventions, both as written and as filled in for a repository."""

import re

import pytest

from groundrules.flows.init.flow import BANK
from groundrules.flows.plan.questions import BANK as PLAN
from groundrules.flows.start.questions import BANK as START
from groundrules.interview import conventions
from groundrules.interview.bank import Situation
from groundrules.interview.yaml_checks import ShapeError
from support import SHELF, package_json

BANKS = {"init": BANK, "plan": PLAN, "start": START}
KEYS = (
    *("id", "header", "group", "field", "prompt", "shape", "placeholder", "takes_a_word", "when", "applies", "why", "about"),
    *("section", "text_writes", "noted", "options", "options_from", "fixed_options"),
)  # fmt: skip
OPTION_KEYS = ("key", "label", "description", "writes", "offered_when", "recommended_when", "alone", "wants_text", "needs_consent")  # fmt: skip
REPOSITORIES = {
    "empty": {},
    "python": SHELF,
    "bare code": {"main.c": ""},
    "many commands": {"package.json": package_json(test="jest", check="eslint . && jest"), "CONTRIBUTING.md": ""},
    "every lockfile": dict.fromkeys(["yarn.lock", "bun.lock", "pnpm-lock.yaml", "package-lock.json"], "")
    | {"package.json": package_json(test="jest"), "AGENTS.md": "Mine.\n", "CLAUDE.md": "Mine too.\n"},
}


def test_the_bank_holds_every_header_in_its_group():
    groups = {}
    for entry in BANK.entries.values():
        groups.setdefault(entry["group"], []).append(entry["header"])
    assert groups == {
        "core": ["Purpose", "Verify", "Rules", "Isolation", "Done", "Sensitive", "External changes", "Existing file"],
        "state": ["Stack", "Commands", "Target", "Related docs", "Preserve", "Scope"],
        "optional": ["Priorities", "Planning", "Commits", "Release", "Performance", "Environment", "Finish"],
        "gap": ["Package manager", "Broken link"],
        "setup": ["Layout", "Components", "Agents", "CLAUDE.md", "Scoped rules", "Slim", "Skill"],
    }


@pytest.mark.parametrize("files", REPOSITORIES.values(), ids=REPOSITORIES)
def test_every_choice_has_two_to_four_options_and_none_is_other(project, files):
    topics = [
        t for t in BANK.topics(Situation(project.add(files).scan(), {})) if t.available and t.question.id != "hosts"
    ]
    for question in (topic.question for topic in topics):
        assert len(question.options) in ((0,) if question.shape == "text" else (2, 3, 4)), question.id
        options = [{"key": option.key, "label": option.label} for option in question.options]
        conventions.check_question(vars(question) | {"options": options})
        assert "{" not in f"{question.prompt}{question.why}{[o.label + o.writes for o in question.options]}"


@pytest.mark.parametrize("bank", BANKS.values(), ids=BANKS)
def test_our_banks_pass_the_checks_that_a_teams_must(bank):
    faults = {}
    conventions.check_unique(bank.source["questions"], "id")
    for name, entry in bank.entries.items():
        conventions.check_form(entry, name, KEYS, dir(bank.conditions), dir(bank.fillers))
        for option in entry.get("options", []):
            conventions.check_form(option, name, OPTION_KEYS, dir(bank.conditions), dir(bank.fillers))
        try:
            conventions.check_question(entry)
        except ShapeError as error:
            faults[name] = str(error).partition(", not")[0]
    # The kickoff's menus and catalogues are longer.
    longer = ["stack", "deploy-target", "platforms", "devices", "summary"]
    longer = ["vision.summary", *(f"requirements.{name}" for name in longer)] if bank is START else []
    assert faults == dict.fromkeys(longer, "a choice has 2 to 4 options")


def test_no_question_mentions_a_secret_and_each_says_when_and_why():
    assert not conventions.SECRET.search(str(BANK.source["questions"]))
    assert all(entry["when"] and entry["why"] for entry in BANK.entries.values())


@pytest.mark.parametrize("bank", BANKS.values(), ids=BANKS)
def test_every_name_in_the_bank_is_defined(bank):
    terms = bank.source["teams"]
    for condition in (*re.findall(r"'(?:\w*when|applies)': '(\w+)'", str(bank.source)), *terms["conditions"]):
        assert callable(getattr(bank.conditions, condition))
    assert all(callable(getattr(bank.fillers, name)) for name in terms["fillers"])
    assert {*terms["may_turn_off"], *terms["may_change_options"], *terms["keep_header"]} <= set(bank.entries)
