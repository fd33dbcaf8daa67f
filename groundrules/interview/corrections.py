"""Corrects or drops a fact. A correction is an answer like any other, so it is saved and shared the same way."""

from collections.abc import Mapping
from dataclasses import replace

from groundrules.model.evidence import Command, Evidence, Fact, Field, Reach, Role
from groundrules.model.interview import Answer, Answers, Option, Question
from groundrules.model.proof import Proof

PREFIX = "correct/"
OF_TESTS = f"{PREFIX}{Role.TEST}:"
KEEP, DROP = "keep", "drop"

_OF_FOLDER = f"{OF_TESTS}in "  # no shell line starts with this word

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


def tests_question_id(folder: str) -> str:
    """Name the correction that stands for all of a folder's test commands, and needs none to be there."""
    return _OF_FOLDER + folder


def question(name: str, evidence: Evidence) -> Question | None:
    """Return the question with the id `name`, if its subject is still in the uncorrected `evidence`."""
    if name.startswith(_OF_FOLDER):
        found = Option(KEEP, "Use what the repository says", "The command that you set is dropped")
        text, facts = "Which command runs these tests?", (name.removeprefix(PREFIX),)
        return Question(name, "Correct", text, "single", (found,), "the right command", takes_command=True, facts=facts)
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
    found = with_given_tests(evidence, answers).commands
    replaced = [
        c
        for c in evidence.commands
        if c.picked and (c not in found or _corrected(c.run, corrections.get(c.id)) != c.run)
    ]
    commands = []
    for command in found:
        run = _corrected(command.run, corrections.get(command.id))
        if run and run != command.run:
            commands.append(_as_given(command, run, command.id))
        elif run and (command.id in corrections or not _is_form_of(command, replaced)):
            commands.append(command)
    return replace(evidence, facts=tuple(facts), commands=tuple(commands))


def with_given_tests(evidence: Evidence, answers: Answers) -> Evidence:
    """Put each test command that the user set for a folder in the place of those that were found there."""
    commands = list(evidence.commands)
    for name, answer in answers.items():
        if name.startswith(_OF_FOLDER) and (run := _corrected("", answer)):
            folder = name.removeprefix(_OF_FOLDER)
            given = _as_given(
                Command(Role.TEST, run, (), folder, frozenset([Role.TEST])), run, name.removeprefix(PREFIX)
            )
            place = next((i for i, c in enumerate(commands) if (c.role, c.cwd) == (Role.TEST, folder)), len(commands))
            commands = [c for c in commands if (c.role, c.cwd) != (Role.TEST, folder)]
            commands.insert(place, given)
    return replace(evidence, commands=tuple(commands))


def _as_given(command: Command, run: str, corrects: str) -> Command:
    """Take the user's word that their command fills the role for its whole folder."""
    reaches = frozenset([Reach(command.role, command.cwd)])
    return replace(
        command, run=run, citations=(), body=(), tied=False, corrects=corrects, reaches=reaches, only_checks=True
    )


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
