"""Corrects or drops a fact. A correction is an answer like any other, so it is saved and shared the same way."""

from collections.abc import Mapping
from dataclasses import replace

from groundrules.model.evidence import Command, Evidence, Fact, Field, Role
from groundrules.model.interview import Answer, Answers, Option, Question
from groundrules.model.proof import Proof

PREFIX = "correct/"
KEEP, DROP = "keep", "drop"

# The other fields hold one of a few known values, which free text cannot replace.
_FREE_TEXT = (
    Field.NAME,
    Field.PURPOSE,
    Field.RUNTIME,
    Field.ENVIRONMENT,
    Field.GENERATED,
    Field.VENDORED,
    Field.OUTPUT,
    Field.BRANCHES,
)


def question_id(subject_id: str) -> str:
    return PREFIX + subject_id


def question(name: str, evidence: Evidence) -> Question | None:
    """Return the question with the id `name`, if its subject is still in the uncorrected `evidence`."""
    subjects: list[Command | Fact] = [*evidence.commands, *evidence.facts]
    subject = next((subject for subject in subjects if question_id(subject.id) == name), None)
    if subject is None:
        return None
    rivals: list[Command] = []
    if isinstance(subject, Command):
        rivals = [rival for rival in evidence.commands_for(subject.role, subject.cwd) if not rival.picked][:2]
        shown, kind, placeholder = subject.run, f"{subject.role.replace('_', ' ')} command", "the right command"
    else:
        shown, kind, placeholder = subject.value, "fact", "the right value" if subject.field in _FREE_TEXT else ""
    options = (
        Option(KEEP, "Keep it", shown),
        *(Option(rival.run, f"Use {rival.run}", f"From {rival.citations[0]}") for rival in rivals),
        Option(DROP, "Drop it", "It is not written, now or on later runs"),
    )
    return Question(
        name,
        "Correct",
        f"Is this {kind} right?",
        "single",
        options,
        placeholder,
        takes_command=True,
        facts=(subject.id,),
    )


def apply(evidence: Evidence, answers: Answers) -> Evidence:
    """Apply the user's corrections. A changed fact keeps its id, so that its correction can be found again."""
    corrections = {name.removeprefix(PREFIX): answer for name, answer in answers.items() if name.startswith(PREFIX)}
    if not corrections:
        return evidence
    facts = []
    for fact in evidence.facts:
        if value := _corrected(fact.value, corrections.get(fact.id)):
            facts.append(fact if value == fact.value else replace(fact, value=value, citations=(), corrects=fact.id))
    replaced = [c for c in evidence.commands if c.picked and _corrected(c.run, corrections.get(c.id)) != c.run]
    commands = []
    for command in evidence.commands:
        run = _corrected(command.run, corrections.get(command.id))
        if run and run != command.run:
            commands.append(replace(command, run=run, citations=(), body=(), tied=False, corrects=command.id))
        elif run and (command.id in corrections or not _is_form_of(command, replaced)):
            commands.append(command)
    return replace(evidence, facts=tuple(facts), commands=tuple(commands))


def with_proofs(answers: Answers, evidence: Evidence, proofs: Mapping[str, Proof]) -> dict[str, Answer]:
    """Assume that each command that failed is dropped, until it passes or the user decides."""
    settled = dict(answers)
    for command in evidence.commands if proofs else ():
        name, proof = question_id(command.id), proofs.get(command.line)
        earlier = settled.get(name)
        if command.picked and proof and (earlier is None or earlier.assumed or earlier.skipped):
            if proof.status == "failed":
                settled[name] = Answer((DROP,), assumed=True)
            elif proof.status == "passed":
                settled.pop(name, None)
    return settled


def _corrected(value: str, answer: Answer | None) -> str:
    """Return the corrected value, which is empty if it is dropped."""
    if answer is None or answer.skipped or KEEP in answer.keys:
        return value
    return "" if DROP in answer.keys else " ".join(answer.text.split()).strip("`") or answer.keys[0]


def _is_form_of(command: Command, others: list[Command]) -> bool:
    """Tell whether the command is one of `others` as CI runs it, or extends one as `npm test -- <file>` does."""
    if command.role is Role.CI:
        return any(command.line == other.line for other in others)
    return "<" in command.run and any(command.run.startswith(f"{other.run} ") for other in others)
