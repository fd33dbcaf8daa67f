"""Passes the answers to the `init` flow, which writes AGENTS.md from them and does not ask again."""

from dataclasses import replace

from groundrules.evidence.facts import planning
from groundrules.flows.start import conditions, restart, scaffold
from groundrules.flows.start.replay import Replay
from groundrules.flows.start.subject import PROJECT
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.model.interview import Answer
from groundrules.model.proposal import Proposal

_LABELS = {"check": "Check", "test": "Test", "dev": "Run"}
_WITHDRAWN = Answer(assumed=True)  # it writes nothing, and is asked again


def shared(replay: Replay) -> dict[str, Answer]:
    """Return the answers that `init` lacks and the repository does not give. A restart withdraws the old ones."""
    if not replay.writes_plan:
        return {}
    context, project = replay.context, replay.project
    rules = list(filter(None, replay.answer("rules").text.split("\n")))
    rules = restart.own_rules(context, rules) if context.is_restart else rules
    facts = [fact for fact in context.evidence.facts if all(cited.path != PROJECT for cited in fact.citations)]
    has = {fact.field for fact in facts}
    lines = scaffold.script_lines(context)[0] if conditions.has_commands_to_confirm(context) else {}
    texts = {
        "purpose": "" if Field.PURPOSE in has or project.description in project.drafted else project.description,
        "stack": "" if Field.STACK in has else ", ".join(project.stack),
        "commands": "\n".join(
            f"{label}: {' && '.join(lines[name])}" for name, label in _LABELS.items() if name in lines
        ),
        "rules": "\n".join(dict.fromkeys([*rules, *project.key_decisions])),
    }
    found = {scaffold.COMMANDS: _WITHDRAWN} if scaffold.has_outdated_commands(context) else {}
    for name, text in texts.items():
        earlier = replay.answer(name).text
        if text and (context.is_restart or not earlier or name == "rules"):
            found[name] = Answer(text=text)
        elif earlier and context.is_restart and (name != "commands" or _is_from_the_scripts(replay)):
            found[name] = _WITHDRAWN
    return found


def proposal(replay: Replay) -> Proposal:
    """Propose AGENTS.md with the facts that the planning files will add, so that a later `init` agrees."""
    evidence = replay.context.evidence
    if not replay.writes_plan and evidence.instruction_file("AGENTS.md"):
        return Proposal((), ())
    own, coming = list(evidence.facts), []
    if replay.writes_plan:
        own = [fact for fact in own if all(cited.path != PROJECT for cited in fact.citations)]
        coming = [Fact(Field.NAME, replay.project.name, (Citation(PROJECT, 1),)), planning.ROADMAP_FACT]
    facts = {fact.id: fact for fact in (*own, *coming)}
    return replay.context.subject.propose_instructions(
        replace(evidence, facts=tuple(facts.values())), {**replay.context.answers, **shared(replay)}
    )


def _is_from_the_scripts(replay: Replay) -> bool:
    labels = {line.partition(": ")[0] for line in replay.answer("commands").text.split("\n")}
    return replay.context.chose("scaffold.scripts") and labels <= set(_LABELS.values())
