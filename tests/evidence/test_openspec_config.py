"""The conventions in OpenSpec's configuration."""

import pytest

from groundrules.evidence.decisions.conventions import conventions
from groundrules.evidence.repository import Repository

CONFIG = """schema: spec-driven

context: |
  Shelf lends books.

  Paths:
  - Never hardcode slashes

rules:
  design:
    - "Use httpx, not requests"
"""


@pytest.mark.parametrize("path", ["openspec/config.yaml", "openspec/config.yml"])
def test_its_context_and_rules_are_cited_by_line(project, path):
    found = conventions(Repository(project.add({path: CONFIG}).root))
    assert [(rule.text, str(rule.citation)) for rule in found] == [
        ("Never hardcode slashes", f"{path}:7"),
        ("Use httpx, not requests", f"{path}:11"),
    ]


@pytest.mark.parametrize("text", ["", "context: [a]\nrules: never\n", "rules:\n  specs: {a: b}\n  tasks:\n", "a: ["])
def test_any_other_shape_gives_no_rule(project, text):
    assert conventions(Repository(project.add({"openspec/config.yaml": text}).root)) == []
