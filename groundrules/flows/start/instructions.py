"""AGENTS.md from the kickoff's answers, by way of the `init` flow, which then has no need to ask for them."""

from dataclasses import replace

from groundrules.evidence.facts import planning
from groundrules.flows.start import conditions, restart, scaffold
from groundrules.flows.start.subject import PROJECT
from groundrules.flows.start.walk import Walk
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.model.interview import Answer
from groundrules.model.proposal import Proposal

_LABELS = {"check": "Check", "test": "Test", "dev": "Run"}
_WITHDRAWN = Answer(assumed=True)  # it writes nothing, and is asked again


def shared(walk: Walk) -> dict[str, Answer]:
    """Only what the repository does not say, and nobody has told `init` already. A restart withdraws the old."""
    if not walk.writes_plan:
        return {}
    moment, project = walk.moment, walk.project
    rules = list(filter(None, walk.answer("rules").text.split("\n")))
    rules = restart.own_rules(moment, rules) if moment.is_restart else rules
    facts = [fact for fact in moment.evidence.facts if all(cited.path != PROJECT for cited in fact.citations)]
    has = {fact.field for fact in facts}
    lines = scaffold.script_lines(moment)[0] if conditions.has_commands_to_confirm(moment) else {}
    texts = {
        "purpose": project.description * (Field.PURPOSE not in has),
        "stack": ", ".join(project.stack) * (Field.STACK not in has),
        "commands": "\n".join(
            f"{label}: {' && '.join(lines[name])}" for name, label in _LABELS.items() if name in lines
        ),
        "rules": "\n".join(dict.fromkeys([*rules, *project.key_decisions])),
    }
    found = {scaffold.COMMANDS: _WITHDRAWN} if scaffold.has_outdated_commands(moment) else {}
    for name, text in texts.items():
        earlier = walk.answer(name).text
        if text and (moment.is_restart or not earlier or name == "rules"):
            found[name] = Answer(text=text)
        elif earlier and moment.is_restart and (name != "commands" or _is_from_the_scripts(walk)):
            found[name] = _WITHDRAWN
    return found


def proposal(walk: Walk) -> Proposal:
    """With the facts that the scan will find once the planning files are there, so that `init` then agrees."""
    evidence = walk.moment.evidence
    if not walk.writes_plan and evidence.instruction_file("AGENTS.md"):
        return Proposal((), ())
    own, coming = list(evidence.facts), []
    if walk.writes_plan:
        own = [fact for fact in own if all(cited.path != PROJECT for cited in fact.citations)]
        coming = [Fact(Field.NAME, walk.project.name, (Citation(PROJECT, 1),)), planning.ROADMAP_FACT]
    facts = {fact.id: fact for fact in (*own, *coming)}
    return walk.moment.subject.propose_instructions(
        replace(evidence, facts=tuple(facts.values())), {**walk.moment.answers, **shared(walk)}
    )


def _is_from_the_scripts(walk: Walk) -> bool:
    labels = {line.partition(": ")[0] for line in walk.answer("commands").text.split("\n")}
    return walk.moment.chose("scaffold.scripts") and labels <= set(_LABELS.values())
