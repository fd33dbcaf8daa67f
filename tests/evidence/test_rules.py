"""The tables of the evidence: every rule against its own examples, and every language's file against the registry."""

import re
from importlib import import_module

import pytest

from groundrules.evidence import languages, rules
from groundrules.system import yaml

BANKS = languages.FOLDER.parent
FILES = sorted([*BANKS.glob("languages/*.yaml"), *BANKS.glob("evidence/*.yaml")])


def load(path):
    return yaml.load(path.read_text("utf-8"), path.name)


def rules_in(value):
    if isinstance(value, dict):
        if "match" in value or "miss" in value:
            yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from rules_in(item)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_rule_matches_one_example_and_misses_the_other(path):
    found = list(rules_in(load(path)))
    assert [rule["match"] for rule in found if not rules.matcher(rule)(rule["match"])] == []
    assert [rule["miss"] for rule in found if rules.matcher(rule)(rule["miss"])] == []
    assert len(re.findall(r"(?:^ +|- |\{|, )(?:search|whole|path_end):", path.read_text("utf-8"), re.M)) <= len(found)


@pytest.mark.parametrize("language", languages.languages(), ids=lambda language: language.name)
def test_a_language_has_documented_keys_and_its_detector(language):
    whole = load(languages.FOLDER / f"{language.name}.yaml")
    assert {key: language.get(key) for key in whole} == whole
    assert set(whole) <= set(re.findall(r"`(\w+)`", (languages.FOLDER / "README.md").read_text("utf-8")))
    if language.has_detector:
        assert callable(import_module(f"groundrules.evidence.ecosystems.{language.name}").detect)


def test_languages_name_only_known_stores_and_entry_points():
    stores = {key for group in ("sql_engines", "mappers", "others") for key in rules.entry(f"stores.{group}")}
    assert set(languages.merged("stores")) <= stores
    assert set(languages.merged("entry_points")) <= {"start", *rules.entry("entry_points.triggers")}


def test_files_are_known_by_their_language():
    assert [languages.language_of(path) for path in ("a/b.exs", "a.ts", "a.sh", "go")] == ["elixir", "node", "", ""]
    assert languages.is_manifest("api/dev-requirements.txt")
    assert not languages.is_manifest("requirements.md")
    assert languages.is_test_file("lib/shelf_test.go")
    assert not languages.is_test_file("shelf_test.go/main.go")
