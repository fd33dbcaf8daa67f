"""How `check` reports: one finding for each cause, the forms for a pull request, and a change's companions."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from groundrules.cli import annotations
from groundrules.evidence.check.causes import by_cause
from groundrules.model.instructions import Finding
from support import Project

SCHEMA, PAGE = "src/schema.py", "docs/fields.md"
ACTION = Path(__file__).parents[2] / "action.yml"


@pytest.fixture
def stale(project):
    files = {f"src/old/{name}.py": "" for name in "abc"}
    text = "# shelf\n\n" + "".join(f"- Read `{path}` first.\n" for path in files) + "- Run `make gone`.\n"
    project.add(files | {"AGENTS.md": text, "Makefile": "test:\n\ttrue\n", "src/kept.py": ""}).commit()
    project.git("rm", "-rq", "src/old")
    return project.commit()


@pytest.fixture
def branch(project):
    """A branch of a repository in which the schema and its page have changed together ten times."""
    project.add({"AGENTS.md": "# shelf\n", SCHEMA: "", PAGE: "", "notes.txt": ""}).commit()
    for number in range(10):
        project.add({SCHEMA: f"a = {number}\n", PAGE: f"{number}\n"}).commit()
        project.add({"notes.txt": f"{number}\n"}).commit()
    project.git("checkout", "-qb", "work")
    return project


def test_a_removed_folder_is_one_finding_with_its_places(stale):
    folder, command = stale.run("check", "--json").json["result"]["findings"]
    assert "src/old/" in folder["message"] and [place["line"] for place in folder["places"]] == [3, 4, 5]
    assert [place["subject"] for place in command["places"]] == ["make gone"]
    printed = stale.run("check").out
    assert "\n    AGENTS.md:4: src/old/b.py" in printed and "\n2 findings in " in printed


def test_github_annotations_are_all_of_standard_output(stale):
    result = stale.run("check", "--format", "github")
    first, second = result.out.splitlines()
    assert first.startswith("::error file=AGENTS.md,line=3,") and "%0AAGENTS.md:5: src/old/c.py" in first
    assert second.startswith("::error file=AGENTS.md,line=6,title=groundrules stale-command::`make gone`")
    assert result.code == 1 and "2 findings" in result.err


def test_an_odd_name_or_message_stays_text():
    [cause] = by_cause([Finding("a, b:é.md", 2, "stale-path", "x", "100% of [a](b)\nis gone.", is_advice=True)])
    assert annotations.github(cause) == (
        "::notice file=a%2C b%3Aé.md,line=2,title=groundrules stale-path::100%25 of [a](b)%0Ais gone."
    )
    [result] = annotations.sarif([cause])["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%2C%20b%3A%C3%A9.md"
    assert (result["level"], result["message"]["text"]) == ("note", "100% of \\[a\\](b)\nis gone.")


def test_sarif_has_a_result_for_each_finding(stale):
    result = stale.run("check", "--format", "sarif")
    [run] = result.json["runs"]
    assert result.code == 1 and result.json["version"] == "2.1.0"
    assert [run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"] for each in run["results"]] == [
        "stale-path",
        "stale-command",
    ]
    places = [*run["results"][0]["locations"], *run["results"][0]["relatedLocations"]]
    assert [place["physicalLocation"]["region"]["startLine"] for place in places] == [3, 4, 5]


def test_json_and_another_format_cannot_both_be_printed(stale):
    assert stale.run("check", "--json", "--format", "sarif").code == 2


@pytest.mark.parametrize("base", [[], ["main"]], ids=["default", "named"])
def test_a_companion_that_the_change_left_out_is_a_note(branch, base):
    for number in range(5):  # these must not weaken the rule
        branch.add({SCHEMA: f"b = {number}\n"}).commit()
    result = branch.run("check", "--changes", *base)
    assert result.code == 0
    assert f"note: {SCHEMA}:1: This change leaves out {PAGE}, which changed with it in 10 of 10 commits." in result.out
    found = branch.run("check", "--json", "--changes", *base).json["result"]["companions"]
    assert found == [{"changed": SCHEMA, "untouched": [PAGE], "held": 10, "of": 10}]
    assert "leaves out" not in branch.add({PAGE: "more\n"}).run("check", "--changes", *base).out


def test_what_the_base_gained_later_is_no_part_of_the_change(branch):
    branch.git("checkout", "-q", "main")
    branch.add({SCHEMA: "c = 1\n"}).commit().git("checkout", "-q", "work")
    assert branch.run("check", "--changes", "--json").json["result"]["companions"] == []


@pytest.mark.parametrize("base", ["nowhere", "--all"])
def test_an_unknown_base_is_named(branch, base):
    result = branch.run("check", f"--changes={base}")
    assert result.code == 2 and f"--changes {base}: no such commit" in result.err


def test_a_shallow_clone_says_that_it_cannot_tell(branch, tmp_path):
    branch.git("clone", "-q", "--depth", 1, f"file://{branch.root}", tmp_path / "shallow")
    result = Project(tmp_path.resolve() / "shallow", git=False).run("check", "--changes", "origin/main")
    assert result.code == 0 and "shallow clone" in result.out


def test_the_action_annotates_writes_sarif_and_fails_on_a_finding(stale, tmp_path):
    program = tmp_path / "groundrules/bin/groundrules"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\nexec '{sys.executable}' -m groundrules \"$@\"\n")
    program.chmod(0o755)
    given = {"RUNNER_TEMP": str(tmp_path), "CHANGES": "true", "SARIF_FILE": "a b.sarif", "GITHUB_BASE_REF": "main"}
    line = ["bash", "-eo", "pipefail", "-c", yaml.safe_load(ACTION.read_text())["runs"]["steps"][-1]["run"]]
    result = subprocess.run(line, cwd=stale.root, env=os.environ | given, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and result.stdout.count("::error file=AGENTS.md") == 2
    assert '"ruleId": "stale-command"' in stale.read("a b.sarif")
