"""The eleven fields of a greenfield interview, under the names that other tools know them by."""

import re
from typing import Any

from groundrules.flows.start.walk import Walk
from groundrules.text.words import distinct, sentence

NOT_STATED = "Not stated"

_PREFERENCES = {
    "tdd": r"\btdd\b|test.driven|tests? (?:first|before)",
    "strict-mode": r"strict",
    "few-dependencies": r"(?:few|no|avoid|minimal) (?:\w+ )?dependenc",
    "conventional-commits": r"conventional commits",
}


def fields(walk: Walk) -> dict[str, Any]:
    project, moment = walk.project, walk.moment
    decisions = " ".join(map(sentence, project.key_decisions))
    texts = {
        "project_name": project.name,
        "vision_statement": " ".join(map(sentence, distinct(filter(None, [project.description, project.value])))),
        "target_audience": project.users,
        "problem_statement": project.problem,
        "solution_differentiators": project.differentiators,
        "risks_assumptions": "; ".join(project.risks),
        "architecture": project.architecture,
        "key_decisions": decisions,
    }
    return {name: text or NOT_STATED for name, text in texts.items()} | {
        "stack": list(project.stack),
        "preferences": [name for name, pattern in _PREFERENCES.items() if re.search(pattern, decisions, re.IGNORECASE)],
        "use_deno_tooling": moment.chose("scaffold.deno", "yes"),
        "use_devcontainer": moment.chose("scaffold.devcontainer", "yes"),
    }
