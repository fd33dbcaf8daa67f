"""Builds the scaffolding that the answers ask for."""

from dataclasses import replace
from typing import cast

from groundrules.flows.start import conditions, questions
from groundrules.flows.start.scaffolding import commands, devcontainer, documents, scripts
from groundrules.flows.start.scaffolding.scripts import Language
from groundrules.flows.start.scaffolding.workspace import Scaffold
from groundrules.flows.start.subject import StartContext
from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.text.display import listing
from groundrules.text.patterns import lazy

COMMANDS = "scaffold.commands"


_LINE = lazy(r"(?i)(check|test|dev|prod) *: *+(.+)")


def prepared(question: Question, context: StartContext) -> Question:
    """Open the question about a new project's commands on its stack's usual ones."""
    if question.id != COMMANDS or not conditions.wants_scripts(context):
        return question
    usual = [f"{name}: {line}" for name, lines in commands.standard(context.workspace).items() for line in lines]
    prompt = "These are the stack's usual commands. Should the scripts run them?"
    return replace(question, prompt=prompt, known=Answer(text="\n".join(usual)), quotes=()) if usual else question


def language(context: StartContext) -> Language:
    chosen = context.answers.get("scaffold.language", Answer()).keys
    return "deno" if context.chose("scaffold.deno", "yes") else cast(Language, next(iter(chosen), "shell"))


def has_outdated_commands(context: StartContext) -> bool:
    """Tell whether the commands were confirmed for a stack that a restart has replaced."""
    was = context.answers.get("stack", Answer()).text
    is_earlier = context.answers.get(COMMANDS, Answer()).is_earlier
    return context.is_restart and is_earlier and was not in ("", ", ".join(context.project.stack))


def script_lines(context: StartContext) -> tuple[dict[str, list[str]], list[str]]:
    """Return the commands of each script, and the typed lines that name no script."""
    typed = _typed(context)
    found: dict[str, list[str]] = {}
    for match in filter(None, map(_LINE.fullmatch, typed)):
        found.setdefault(match[1].lower(), []).append(match[2])
    return found or commands.standard(context.workspace), [line for line in typed if not _LINE.fullmatch(line)]


def scaffold(context: StartContext) -> Scaffold:
    parts = (
        [documents.documents(context.workspace, questions.said(context))]
        if context.chose("scaffold.documents", "yes")
        else []
    )
    if conditions.wants_scripts(context):
        lines, unnamed = script_lines(context)
        notes = [f"No script runs “{line}”: start the line with check:, test:, dev: or prod:." for line in unnamed]
        if missing := scripts.missing(context.workspace, lines):
            notes.append(f"No script is written for {listing(missing, 'or')}: {_why_missing(context)}.")
        parts += [
            Scaffold((), tuple(notes)),
            *([scripts.scripts(context.workspace, lines, language(context))] if lines else []),
        ]
    if context.chose("scaffold.devcontainer", "yes"):
        parts.append(devcontainer.devcontainer(context.workspace))
    changes = tuple(change for part in parts for change in part.changes)
    return Scaffold(changes, tuple(note for part in parts for note in part.notes))


def check_command(context: StartContext) -> str:
    """Return the command that runs `check`, or nothing if there will be no such script."""
    has_check = conditions.wants_scripts(context) and "check" in script_lines(context)[0]
    return scripts.check_command(context.workspace, language(context)) if has_check else ""


def _typed(context: StartContext) -> list[str]:
    return [] if has_outdated_commands(context) else lists.lines(context.answers.get(COMMANDS, Answer()).text)


def _why_missing(context: StartContext) -> str:
    if any(map(_LINE.fullmatch, _typed(context))):
        return "your commands include none"
    return "no usual command is known for the stack" if context.workspace.is_new else "the project has no such command"
