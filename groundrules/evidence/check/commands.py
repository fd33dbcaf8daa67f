"""Goes through the commands in an instruction file, to find the stale ones and the roles that the rest cover."""

import functools
import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from groundrules.evidence.check import labels, misleading, tasks, toolchain, wording
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault, Mention, Page
from groundrules.evidence.check.rivals import Rivals, can_be_rival
from groundrules.evidence.check.task_lists import TaskLists
from groundrules.evidence.commands import names, roles
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import PLACEHOLDER, Call
from groundrules.evidence.commands.tools import Does
from groundrules.model.evidence import Role
from groundrules.model.instructions import Finding

if TYPE_CHECKING:
    from groundrules.evidence.projects import Survey


class Commands:
    def __init__(self, lookup: Lookup, survey: "Survey | None") -> None:
        self._lookup, self._given = lookup, survey
        self._lists = TaskLists(lookup)
        self._working: list[tuple[Page, Call, Mention, str]] = []  # each with the folder that it runs in
        self._for_the_whole: list[tuple[Page, Call, int, str]] = []  # those that could be rivals

    @functools.cached_property
    def _survey(self) -> "Survey":
        from groundrules.evidence import projects  # slow, and few pages raise a question that needs it

        return self._given or projects.tasks_and_stack(self._lookup.repository)

    def findings(self, page: Page) -> Iterator[Finding]:
        for call, mention in page.calls:
            cwd = self._folder(page, call)
            fault = self._fault(page, call, mention, cwd) if cwd else None
            if fault and wording.is_meant(mention):
                yield _finding(page, call, mention.line, fault)
            elif cwd and not fault and can_be_rival(page, call) and wording.is_meant(mention):
                self._for_the_whole.append((page, call, mention.line, cwd))
            if not fault or fault.better:
                self._working.append((page, call, mention, cwd or page.folder))

    def rivals(self) -> Iterator[Finding]:
        """Compare the pages that `findings` has passed."""
        rivals = Rivals()
        if len({page.path for page, *_ in self._for_the_whole}) > 1:
            for page, call, line, cwd in self._for_the_whole:
                rivals.note(page, call, line, self._survey.book.of_call(Call(call.words), cwd))
        return rivals.findings()

    def roles(self) -> dict[str, frozenset[str]]:
        """Give each line that `findings` has passed the roles of the working commands on it."""
        by_line: dict[str, frozenset[str]] = {}
        for page, call, mention, cwd in self._working:
            if (found := self._roles(page, call, mention, cwd)) and wording.is_meant(mention):
                line = page.line(mention.line).strip()
                by_line[line] = by_line.get(line, frozenset()) | found
        return by_line

    def _roles(self, page: Page, call: Call, mention: Mention, cwd: str) -> set[str]:
        effects = self._survey.book.of_call(Call(call.words), cwd)
        found = {str(role) for role in roles.covered(effects)}
        found |= {Role.FORMAT} if any(effect.does in (Does.FORMAT_CHECK, Does.FIX) for effect in effects) else set()
        if (called := invocation(core(call.arguments))) and (named := names.suggested_role(called.names[0])):
            found.add(named)
        return found | labels.roles(page, call, mention, is_known=bool(found))

    def _folder(self, page: Page, call: Call) -> str:
        """Return the folder that the command runs in, or nothing if a `cd` leads where we cannot follow."""
        folders = (posixpath.normpath(posixpath.join(base, call.cd)) for base in (page.folder, "."))
        return next((folder for folder in folders if self._lookup.repository.under(folder)), "")

    def _fault(self, page: Page, call: Call, mention: Mention, cwd: str) -> Fault | None:
        found = invocation(core(call.arguments)) if page.is_on_demand else None
        if found and (not self._lists.is_used(found.runner) or f"\n{found.names[0]}:" in page.text):
            return None  # written for other projects too, or for a Makefile that the page itself holds
        return (
            tasks.missing_task(self._lists, call, cwd)
            or tasks.missing_package(self._lookup, call, cwd)
            or self._missing_test(call, mention, cwd)
            or toolchain.wrong_manager(self._lookup, call, cwd)
            or misleading.bypassed_script(self._lookup, call, cwd)
            or misleading.members_script(self._lookup, page, call, mention.line)
            or self._undeclared_tool(page, call, mention)
        )

    def _missing_test(self, call: Call, mention: Mention, cwd: str) -> Fault | None:
        fault = tasks.missing_test(self._lookup, call, cwd)
        return fault if fault and not wording.is_example(mention) else None

    def _undeclared_tool(self, page: Page, call: Call, mention: Mention) -> Fault | None:
        fault = toolchain.undeclared_tool(self._lookup, call, lambda: self._survey.facts)
        # A word on its own in a sentence may be any library or module, unless a label makes it a command.
        is_a_word = " " not in call.line and f"`{call.line}`" in mention.context
        return (
            fault
            if fault
            and (not is_a_word or (mention.context.count("`") == 2 and labels.roles(page, call, mention, True)))
            else None
        )


def _finding(page: Page, call: Call, line: int, fault: Fault) -> Finding:
    fix, replacement = "", None
    if fault.better:
        fix, replacement = f"use `{fault.better}`", fault.better
    elif fault.is_dead and _stands_alone(page, call, line):
        fix, replacement = "remove the line", ""
    message = f"`{call.line.replace(PLACEHOLDER, '…')}`: {fault.message}."
    cause = fault.cause or re.sub(r"^[a-z](?=[a-z]* )", lambda start: start[0].upper(), f"{fault.message}.")
    return Finding(
        page.path, line, "stale-command", call.line, message, fix, replacement, cause=cause, missing=fault.missing
    )


def _stands_alone(page: Page, call: Call, number: int) -> bool:
    """Tell whether the line holds nothing else, and does not finish the command above it."""
    before, found, after = page.line(number).partition(call.line)
    is_whole_line = found and before.lstrip() in ("", "$ ") and after.lstrip()[:1] in ("", "#")
    return bool(is_whole_line) and not page.line(number - 1).rstrip().endswith(("\\", "&&", "|"))
