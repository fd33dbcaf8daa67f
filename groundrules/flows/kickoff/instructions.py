"""AGENTS.md from the kickoff's answers, by way of the `init` flow, which then has no need to ask for them."""

from dataclasses import replace

from groundrules.evidence.facts import planning
from groundrules.flows.instructions.flow import FLOW as INIT
from groundrules.flows.kickoff import conditions, scaffold
from groundrules.flows.kickoff.subject import PROJECT
from groundrules.flows.kickoff.walk import Walk
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.model.interview import Answer
from groundrules.model.proposal import Proposal

_LABELS = {"check": "Check", "test": "Test", "dev": "Run"}


def shared(walk: Walk) -> dict[str, Answer]:
    """Only what the repository does not say, and nobody has told `init` already."""
    moment, project = walk.moment, walk.project
    facts = [fact for fact in moment.evidence.facts if all(cited.path != PROJECT for cited in fact.citations)]
    has = {fact.field for fact in facts}
    lines = scaffold.script_lines(moment)[0] if conditions.has_commands_to_confirm(moment) else {}
    texts = {
        "purpose": project.description * (Field.PURPOSE not in has),
        "stack": ", ".join(project.stack) * (Field.STACK not in has),
        "commands": "\n".join(
            f"{label}: {' && '.join(lines[name])}" for name, label in _LABELS.items() if name in lines
        ),
        "rules": "\n".join(project.key_decisions),
    }
    is_restart = moment.subject.is_planned
    found = {}
    for name, text in texts.items() if not walk.is_kept else ():
        earlier = moment.answers.get(name, Answer()).text
        if name == "rules" and earlier:
            text = "\n".join(dict.fromkeys([*earlier.split("\n"), *project.key_decisions]))
        if text and (is_restart or not earlier or name == "rules"):
            found[name] = Answer(text=text)
    return found


def proposal(walk: Walk) -> Proposal:
    """With the facts that the scan will find once the planning files are there, so that `init` then agrees."""
    evidence = walk.moment.evidence
    if walk.is_kept and evidence.instruction_file("AGENTS.md"):
        return Proposal((), ())
    own = [fact for fact in evidence.facts if walk.is_kept or all(cited.path != PROJECT for cited in fact.citations)]
    coming = [Fact(Field.NAME, walk.project.name, (Citation(PROJECT, 1),)), planning.ROADMAP_FACT] * (not walk.is_kept)
    facts = {fact.id: fact for fact in (*own, *coming)}
    return INIT.propose(replace(evidence, facts=tuple(facts.values())), {**walk.moment.answers, **shared(walk)})
