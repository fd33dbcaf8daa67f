"""The gate's word lists and phrases."""

import re
from pathlib import Path

from groundrules.flows import gate
from groundrules.flows.gate.word_lists import pattern, phrases, table
from groundrules.system.resources import packaged


def test_every_rule_matches_its_example_and_ignores_the_other():
    bank = packaged("banks", "gate_phrases.yaml")
    rules = [(phrases(name), rule["examples"]) for name, rule in bank["phrases"].items()]
    rules += [(pattern(name), rule["examples"]) for name, rule in bank["patterns"].items()]
    rules += [(re.compile(rule["find"]), rule["examples"]) for rule in bank["rewrites"]]
    assert [each for rule, each in rules if not rule.search(each["matches"])] == []
    assert [each for rule, each in rules if rule.search(each["ignores"])] == []


def test_the_code_and_the_banks_name_the_same_lists():
    source = "".join(path.read_text() for path in Path(gate.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'phrases\("(\w+)"\)', source)) == set(packaged("banks", "gate_phrases.yaml")["phrases"])
    assert set(re.findall(r'pattern\("(\w+)"\)', source)) == set(packaged("banks", "gate_phrases.yaml")["patterns"])
    assert set(re.findall(r'(?:_list|stems)\("(\w+)"\)', source)) == set(table("lists"))
