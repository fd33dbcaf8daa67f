"""Builds the scaffolding that the answers ask for."""

from dataclasses import replace
from typing import cast

from groundrules.flows.start import conditions, questions
from groundrules.flows.start.scaffolding import commands, devcontainer, documents, scripts
from groundrules.flows.start.scaffolding.scripts import Language
from groundrules.flows.start.scaffolding.workspace import Scaffold
from groundrules.flows.start.subject import Moment
from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.text.display import listing
from groundrules.text.patterns import lazy

COMMANDS = "scaffold.commands"


_LINE = lazy(r"(?i)(check|test|dev|prod) *: *+(.+)")


def prepared(question: Question, moment: Moment) -> Question:
    """Open the question about a new project's commands on its stack's usual ones."""
    if question.id != COMMANDS or not conditions.wants_scripts(moment):
        return question
    usual = [f"{name}: {line}" for name, lines in commands.standard(moment.site).items() for line in lines]
    prompt = "These are the stack's usual commands. Should the scripts run them?"
    return replace(question, prompt=prompt, known=Answer(text="\n".join(usual)), quotes=()) if usual else question


def language(moment: Moment) -> Language:
    chosen = moment.answers.get("scaffold.language", Answer()).keys
    return "deno" if moment.chose("scaffold.deno", "yes") else cast(Language, next(iter(chosen), "shell"))


def has_outdated_commands(moment: Moment) -> bool:
    """Tell whether the commands were confirmed for a stack that a restart has replaced."""
    was = moment.answers.get("stack", Answer()).text
    is_earlier = moment.answers.get(COMMANDS, Answer()).is_earlier
    return moment.is_restart and is_earlier and was not in ("", ", ".join(moment.project.stack))


def script_lines(moment: Moment) -> tuple[dict[str, list[str]], list[str]]:
    """Return the commands of each script, and the typed lines that name no script."""
    typed = _typed(moment)
    found: dict[str, list[str]] = {}
    for match in filter(None, map(_LINE.fullmatch, typed)):
        found.setdefault(match[1].lower(), []).append(match[2])
    return found or commands.standard(moment.site), [line for line in typed if not _LINE.fullmatch(line)]


def scaffold(moment: Moment) -> Scaffold:
    parts = (
        [documents.documents(moment.site, questions.said(moment))] if moment.chose("scaffold.documents", "yes") else []
    )
    if conditions.wants_scripts(moment):
        lines, unnamed = script_lines(moment)
        notes = [f"No script runs “{line}”: start the line with check:, test:, dev: or prod:." for line in unnamed]
        if missing := scripts.missing(moment.site, lines):
            notes.append(f"No script is written for {listing(missing, 'or')}: {_why_missing(moment)}.")
        parts += [
            Scaffold((), tuple(notes)),
            *([scripts.scripts(moment.site, lines, language(moment))] if lines else []),
        ]
    if moment.chose("scaffold.devcontainer", "yes"):
        parts.append(devcontainer.devcontainer(moment.site))
    changes = tuple(change for part in parts for change in part.changes)
    return Scaffold(changes, tuple(note for part in parts for note in part.notes))


def check_command(moment: Moment) -> str:
    """Return the command that runs `check`, or nothing if there will be no such script."""
    has_check = conditions.wants_scripts(moment) and "check" in script_lines(moment)[0]
    return scripts.check_command(moment.site, language(moment)) if has_check else ""


def _typed(moment: Moment) -> list[str]:
    return [] if has_outdated_commands(moment) else lists.lines(moment.answers.get(COMMANDS, Answer()).text)


def _why_missing(moment: Moment) -> str:
    if any(map(_LINE.fullmatch, _typed(moment))):
        return "your commands include none"
    return "no usual command is known for the stack" if moment.site.is_new else "the project has no such command"
