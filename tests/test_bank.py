"""The bank keeps its conventions, both as written and as filled in for a repository."""

import re
from collections import Counter

import pytest

from groundrules.flows.instructions.flow import BANK
from groundrules.interview.bank import Situation
from support import SHELF, package_json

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
        "setup": ["Layout", "Components", "Agents", "CLAUDE.md", "Skill"],
    }


@pytest.mark.parametrize("files", REPOSITORIES.values(), ids=REPOSITORIES)
def test_every_choice_has_two_to_four_options_and_none_is_other(project, files):
    topics = [
        t for t in BANK.topics(Situation(project.add(files).scan(), {})) if t.available and t.question.id != "hosts"
    ]
    for question in (topic.question for topic in topics):
        assert len(question.options) in ((0,) if question.shape == "text" else (2, 3, 4)), question.id
        assert not [o for o in question.options if re.match(r"(?i)other|something else|skip", o.label)]
        assert max(Counter(option.key for option in question.options).values(), default=1) == 1
        assert "{" not in f"{question.prompt}{question.why}{[o.label + o.writes for o in question.options]}"


def test_no_question_asks_for_a_secret():
    secret = r"(?i)secret|password|token|credential|api.?key|private key|env\w* (var|value)|e-?mail|phone"
    assert not re.findall(secret, str(BANK.source["questions"]))


def test_every_name_in_the_bank_is_defined():
    for condition in re.findall(r"'(?:\w*when|applies)': '(\w+)'", str(BANK.source)):
        assert callable(getattr(BANK.conditions, condition))
    assert all(entry["when"] and entry["why"] for entry in BANK.entries.values())
