import json

import pytest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("isolaton: branch\n", ":1: isolaton: no such question; did you mean 'isolation'?"),
        ("rules: x\nisolation: worktre\n", ":2: isolation: 'worktre' is not an option; did you mean 'worktree'?"),
        ("isolation: repository\n", "'repository' is not an option"),
        ("isolation: [branch, direct]\n", "takes one option"),
        ("verify: [none, make it]\n", "'none' cannot go with another choice"),
        ("rules:\n  a: b\n", "expected text"),
        ("rules: true\n", "there are none here"),
        ("existing_file: burn it\n", "give one of append, update, rewrite"),
        ("rules: a\nrules: b\n", ":2: the key 'rules' is given twice"),
        ("rules: [a\n", ":2: not valid YAML"),
        ("- branch\n", "expected question ids"),
        ("rules: a\n---\ndone: tests\n", "a second YAML document"),
        ("rules: " + "[" * 70 + "]" * 70, "nested deeper"),
        ("rules: café\n".encode("cp1252"), ":1: not UTF-8"),
    ],
)
def test_a_wrong_file_exits_2_with_the_place_and_cause(shelf, content, message):
    before = shelf.contents()
    result = shelf.run("init", "--yes", "--json", answers=content)
    assert result.code == 2
    assert result.json["ok"] is False and "answers.yaml" in result.json["error"] and message in result.json["error"]
    assert shelf.contents() == before


@pytest.mark.parametrize(
    "content",
    [
        "rules: Café 🚀\r\nisolation: Direct  \r\n".encode("utf-8-sig"),
        "rules: Café 🚀\nisolation: commit on the current branch".encode("utf-16"),
        json.dumps({"rules": ["Café 🚀"], "isolation": ["direct"]}, indent="\t"),
    ],
)
def test_files_as_people_save_them_read_alike(shelf, content):
    text = shelf.init(content)
    assert "- Café 🚀\n" in text and "Commit directly" in text


@pytest.mark.parametrize("scalar", ["no", "3.10", "010", "2026-13-45", "1:30"])
def test_scalars_stay_as_typed(shelf, scalar):
    assert f"\n- {scalar}\n" in shelf.init(f"rules: {scalar}\n")


def test_answers_as_people_type_them_find_their_options(shelf):
    text = shelf.init("external_changes: No.\nisolation: Skip\ndone: tests, review\n")
    assert "Stay offline" in text and "Skip" not in text and "Re-read" in text


def test_true_takes_the_recommendation_and_false_skips(shelf):
    text = shelf.init("isolation: true\ndone: false\n")
    assert "Work on a branch" in text and "they must pass" not in text


def test_aliases_cannot_blow_up(shelf):
    levels = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    levels += [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 9)]
    assert "aliases expand" in shelf.run("init", answers="\n".join(levels)).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["init", "--answers", "missing.yaml"], "missing.yaml: cannot be read"),
        (["init", "--force"], "--force"),
        (["questions", "nothing"], "invalid choice"),
        (["scan", "-C", "no-such-folder"], "no such folder"),
    ],
)
def test_wrong_usage_exits_2_with_one_json_object(shelf, arguments, cause):
    result = shelf.run(*arguments, "--json")
    assert result.code == 2 and list(result.json) == ["ok", "error"] and cause in result.json["error"]
