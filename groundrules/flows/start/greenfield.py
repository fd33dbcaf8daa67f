"""Gives the fields of the JSON result, under the names that other tools know them by."""

from typing import Any

from groundrules.flows.start import tables
from groundrules.flows.start.replay import Replay
from groundrules.text.words import distinct, sentence

NOT_STATED = "Not stated"


def fields(replay: Replay) -> dict[str, Any]:
    project, context = replay.project, replay.context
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
        "preferences": [
            name for name, pattern in tables.patterns("pitch", "preferences").items() if pattern.search(decisions)
        ],
        "use_deno_tooling": context.chose("scaffold.deno", "yes"),
        "use_devcontainer": context.chose("scaffold.devcontainer", "yes"),
    }
