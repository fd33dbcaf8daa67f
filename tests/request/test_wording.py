"""The tables of banks/request_*.yaml."""

import re
from pathlib import Path

import pytest

import groundrules
from groundrules.request.wording import compiled, table

HEADINGS = table("headings")
RULES = table("wording")["rules"]
EVERY = {**RULES, **{f"heading {name}": rule for name, rule in (HEADINGS | HEADINGS["sections"]).items()}}
del EVERY["heading sections"]


@pytest.mark.parametrize("name", EVERY)
def test_a_rule_finds_its_example_and_misses_the_other(name):
    rule = EVERY[name]
    assert compiled(rule).search(rule["match"])
    assert not compiled(rule).search(rule["miss"])


def test_every_rule_that_the_code_names_exists():
    root = Path(groundrules.__file__).parent
    files = [*(root / "request").glob("*.py"), *(root / "flows" / "plan").glob("*.py")]
    named = {name for file in files for name in re.findall(r'\b(?:says|pattern)\("(\w+)"', file.read_text("utf-8"))}
    assert named and named <= RULES.keys()
