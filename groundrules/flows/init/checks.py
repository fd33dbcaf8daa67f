"""Words the checks that CI holds a pull request to, and the recipes that some changes call for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.tools import find_tools
from groundrules.flows.init import commands, files
from groundrules.flows.init.carry import is_scoped
from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Need
from groundrules.model.evidence import Command, Evidence, Field, Role
from groundrules.text.display import listing
from groundrules.text.markdown import code

MAX_CHECKS = 10  # on one line
MAX_FOLDER_LINES, MAX_RECIPES = 8, 5


def lines(situation: Situation, template: Mapping[str, Any]) -> Iterator[Line]:
    """Yield the checks that the Commands section has too, then the root's others, then those of each folder."""
    phrases, usable = template["phrases"], commands.trusted(situation)
    related = [] if situation.chose("related_docs", "leave") else files.related(situation)
    linked = [file.path for file in (*related, files.override(situation.evidence)) if file and not is_scoped(file)]
    theirs = "\n".join(files.own_text(situation.evidence, path) for path in (files.target(situation), *linked)).strip()
    checks = [command for command in usable if command.role is Role.CI and not _is_named(command, theirs)]
    known = {command.line for command in usable if command.role is not Role.CI}
    usual = [check for check in checks if check.cwd == "." and check.line in known]
    others = [check for check in checks if check.cwd == "." and check.line not in known]
    if theirs and others:  # a person's file may get the second line without the first
        usual, others = [], [*usual, *others]
    if usual:
        yield _line(phrases["checks"], "checks", usual, Need.WITHOUT_COMMANDS)
    if others:
        yield _line(phrases["more_checks" if usual else "checks"], "checks.more", others, Need.ALWAYS)
    by_folder: dict[str, list[Command]] = {f.value: [] for f in situation.evidence.all(Field.PACKAGE)}  # largest first
    for check in (check for check in checks if check.cwd != "."):
        by_folder.setdefault(check.cwd, []).append(check)
    alike: dict[tuple[str, ...], list[Command]] = {}
    for found in filter(None, by_folder.values()):
        alike.setdefault(tuple(check.run for check in found), []).extend(found)
    for found in list(alike.values())[:MAX_FOLDER_LINES]:
        yield _line(phrases["checks_in"], f"checks.in.{found[0].cwd}", found, Need.WITHOUT_COMMANDS)


def recipes(evidence: Evidence, template: Mapping[str, Any]) -> Iterator[Line]:
    for fact in evidence.all(Field.MIGRATION, Field.RECIPE)[:MAX_RECIPES]:
        bare = "recipe_of_ci" if fact.field is Field.RECIPE else "new_migration"
        phrase = template["phrases"]["recipe" if fact.detail else bare]
        text = phrase.format(change=fact.detail, command=code(fact.value))
        yield Line(f"- {text}", fact.id.replace(":", ".", 1), (fact.id,), (_name(fact.value),))


def _line(phrase: str, slot: str, checks: Sequence[Command], need: Need) -> Line:
    runs = list(dict.fromkeys(check.run for check in checks))[:MAX_CHECKS]
    folders = list(dict.fromkeys(code(f"{check.cwd}/") for check in checks))
    text = phrase.format(commands=listing([code(run) for run in runs]), folders=listing(folders))
    # A file that has one command for all its checks needs no list of them.
    return Line(f"- {text}", slot, tuple(check.id for check in checks), role=Role.CHECK, need=need)


def _is_named(check: Command, text: str) -> bool:
    return bool(text and re.search(rf"(?<![\w/-]){re.escape(_name(check.run))}(?![\w/-])", text))


def _name(line: str) -> str:
    """Return the word by which a person's own file would name a command: its tool, or else its task."""
    words = next((core(call.arguments) for call in reversed(shell.calls(line))), (line,))
    if tools := find_tools(words):
        return tools[0].name
    plain = [word for word in words if word[:1].isalpha() and word != "run" and "/" not in word]
    return plain[:2][-1] if plain else line
