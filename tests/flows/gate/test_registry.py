"""A check is one module and one row."""

import sys
from pathlib import Path

import pytest

from groundrules.flows.gate import checks
from groundrules.model import checks as registry

MODULE = """
from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity


def examine(context):
    finding = Finding(
        "privacy-personal-data",
        Severity.MAJOR,
        "privacy",
        "May this hold personal data?",
        (Quote(None, "a word on personal data"),),
        "The design differs if it may.",
        (GateOption("no", "It holds none"), GateOption("yes", "It may")),
        "It holds none.",
    )
    return CheckResult("personal data", (finding,))
"""
ROW = registry.Check("privacy", ("intake",), "Personal data", "Does it say who may see the data?")


@pytest.fixture
def extended(library, tmp_path, monkeypatch):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/privacy.py").write_text(MODULE)
    monkeypatch.setattr(checks, "__path__", [*checks.__path__, str(tmp_path / "checks")])
    monkeypatch.setattr(registry, "CHECKS", (*registry.CHECKS, ROW))
    yield library
    sys.modules.pop(f"{checks.__name__}.privacy", None)


def test_a_new_check_blocks_is_reported_and_can_be_answered(extended):
    result = extended.run("gate", "ticket.md", "--json").json["result"]
    assert (result["verdict"], [question["lens"] for question in result["questions"]]) == ("BLOCKED", ["privacy"])
    assert "- Check: Personal data" in Path(result["report_path"]).read_text()
    assert extended.run("gate", "ticket.md", answers={"privacy-personal-data": "no"}).code == 0


def test_an_assistant_is_told_of_a_new_check(extended, tmp_path):
    extended.run("gate", "ticket.md", "--assist", f"cat > {tmp_path}/prompt")
    assert f"- privacy: {ROW.question}" in (tmp_path / "prompt").read_text()


@pytest.mark.parametrize("flow", ["init", "start"])
def test_a_team_cannot_take_the_id_of_a_new_check_s_finding(extended, flow):
    extended.add({f".groundrules/banks/{flow}.yaml": "questions: [{id: privacy-level, header: Mine, prompt: Which}]"})
    assert "the id 'privacy-level' is in use" in extended.run(flow, "--dry-run").err


def test_every_module_has_a_row():
    modules = {path.stem for path in Path(checks.__file__).parent.glob("[!_]*.py")}
    assert modules == {check.module or check.name for check in registry.CHECKS}
