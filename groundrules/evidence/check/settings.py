"""Finds the hooks, MCP servers, permissions and listed files in agents' settings that lead nowhere."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.check import launches, tasks, wording
from groundrules.evidence.check.launches import PERMISSION, Launch, line_of
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.moves import Moves
from groundrules.evidence.check.task_lists import TaskLists
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.wrappers import unwrap
from groundrules.evidence.instructions import front_matter, hosts
from groundrules.evidence.instructions.agent_files import SETTINGS, AgentFile, listed_files
from groundrules.model.instructions import Finding, InstructionFile

_FRONT_MATTER = {"allows": ["allowed-tools"]}  # a prompt's may hold hooks and permissions too


class Settings:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._repository, self._lists = lookup, lookup.repository, TaskLists(lookup)

    def findings(self, files: Sequence[AgentFile], settings: Sequence[InstructionFile]) -> Iterator[Finding]:
        found = [*(each for file in files for each in self._file(file)), *self._listed(settings)]
        # Git is asked once about all the paths, which stand in `cause`.
        unshared = self._repository.ignored(finding.cause for finding in found if finding.cause)
        found = [finding for finding in found if finding.cause not in unshared]
        moves = Moves(self._repository, [finding.cause for finding in found if finding.cause])
        for finding in found:
            moved = finding.cause and moves.destination(finding.cause)
            yield finding._replace(fix=f"it is now {moved}") if moved else finding

    def _file(self, file: AgentFile) -> Iterator[Finding]:
        if file.kind == SETTINGS:
            data, row = self._parsed(file.path), file.row
            yield from _misplaced_servers(file, data)
            problems = (problem for problem in self._repository.problems if problem.citation.path == file.path)
            for citation, cause in problems:
                yield Finding(file.path, citation.line or 1, "unreadable", file.path, f"This is {cause}.")
        else:
            data, row = {} if file.is_general else front_matter.read(file.text).keys, _FRONT_MATTER
        for launch in launches.launches(data, row):
            yield from self._launch(file, launch)

    def _parsed(self, path: str) -> dict[str, Any]:
        repository = self._repository
        return {".toml": repository.toml, ".yml": repository.yaml}.get(posixpath.splitext(path)[1], repository.jsonc)(
            path
        )

    def _launch(self, file: AgentFile, launch: Launch) -> Iterator[Finding]:
        def finding(kind: str, subject: str, message: str, **more: Any) -> Finding:
            return Finding(file.path, line_of(file.text, *launch.written, subject), kind, subject, message, **more)

        words = [launch.cwd, *(word for call in launch.calls for word in call.arguments)]
        if launch.what != PERMISSION:
            for word in [word for word in words if rules.matches("agent_files.home_folder", word)][:1]:
                message = f"The {launch.what} needs {word}, which is on one person's machine."
                yield finding("stale-path", word, message, is_advice=True)
        # What a command tests for is allowed to be absent.
        if any(call.words[0] in ("[", "[[", "test") for call in launch.calls):
            return
        for call in launch.calls:
            steps = posixpath.join(launches.from_root(launch.cwd), call.cd)
            cwd = posixpath.normpath(posixpath.join(file.base, steps))
            if re.search(r"^[/~]|^\.\.|[$:%{]", cwd):
                continue
            script = _script(call)
            # Some agents start in the folder of the file itself.
            places = [posixpath.normpath(f"{folder}/{script}") for folder in (cwd, posixpath.dirname(file.path) or ".")]
            if script and not places[0].startswith(".."):
                if not any(map(self._lookup.exists, places)) and not self._is_loose(launch, script):
                    message = f"The {launch.what} names {script}, which does not exist."
                    yield finding("stale-path", script, message, cause=places[0])
                elif launch.what == "hook" and script == call.arguments[0] and self._cannot_start(places[0]):
                    fix = f"`chmod +x {places[0]}`"
                    yield finding(
                        "stale-command", script, f"The hook {script} is not executable.", fix=fix, is_advice=True
                    )
            elif (fault := tasks.missing_task(self._lists, call, cwd)) and not self._starts_a_task(launch, call):
                message = f"The {launch.what} names `{call.line}`: {fault.message}."
                yield finding("stale-command", call.line, message, fix=f"use `{fault.better}`" if fault.better else "")

    def _is_loose(self, launch: Launch, script: str) -> bool:
        """Tell whether a permission may be for another folder, or for the start of a name."""
        is_start = launch.is_prefix and any(f"/{script.removeprefix('./')}" in f"/{p}" for p in self._repository.files)
        return launch.what == PERMISSION and (is_start or self._lookup.ends_a_path(script.removeprefix("./")))

    def _starts_a_task(self, launch: Launch, call: Call) -> bool:
        """Tell whether a permission is for a family of tasks, as `npm run db:*` is."""
        files = r"package\.json|composer\.json|deno\.jsonc?|(GNUm|[Mm])akefile|\.?[Jj]ustfile|Taskfile.*|.*\.toml"
        family = re.compile(rf"""(?m)(^\s*|["']){re.escape(call.arguments[-1])}[\w:-]+["']?\s*[:=]""")
        return launch.is_prefix and any(map(family.search, self._lookup.texts(files)))

    def _cannot_start(self, path: str) -> bool:
        return os.name == "posix" and self._repository.has(path) and not self._repository.is_executable(path)

    def _listed(self, settings: Sequence[InstructionFile]) -> Iterator[Finding]:
        """Report the entries in an agent's list of further instructions that name no file."""
        for file, entry in hosts.entries(settings):
            # Gemini CLI's are names to look for, in any folder.
            is_path = "gemini" not in file.hosts and not re.search(r"^[/~]|^\.\./|[:$]", entry)
            is_shared = self._repository.has(file.path)
            if is_path and is_shared and not (listed_files(self._repository, entry) or self._lookup.exists(entry)):
                message = f"{hosts.BY_NAME[file.hosts[0]].title} is told to load {entry}, and there is no such file."
                yield Finding(file.path, line_of(file.text, entry), "stale-path", entry, message, cause=entry)


def _script(call: Call) -> str:
    """Return the file of the repository's own that a call runs, if it runs one."""
    words = call.arguments[unwrap(call.arguments) :]
    script = words[0] if "/" in words[0] else ""
    if rules.matches("agent_files.interpreter", posixpath.basename(words[0])) or core(call.arguments)[0] == "manage.py":
        operand = next((word for word in words[1:] if word != "run"), "")
        script = operand if rules.matches("agent_files.script", operand) or operand.startswith("./") else ""
    elif rules.matches("agent_files.script", words[0]) and words != call.arguments:
        script = words[0]
    is_elsewhere = re.search(
        r" (--directory|--project|--cwd|--prefix|--dir|-C|--filter)\b|^(docker|podman|ssh|wsl)", call.line
    )
    # `bin/` is as often a project's own scripts as a build's output.
    is_built = wording.is_output(re.sub(r"^(\./)?bin/", "", script)) or "vendor/" in script
    is_package = re.match(r"npx|bunx|pnpx|uvx|.* dlx ", call.line) and script == words[0]
    is_plain = re.fullmatch(r"[\w.][\w./ -]*", script) and not script.endswith("...")
    return script if is_plain and not (is_elsewhere or is_built or is_package) else ""


def _misplaced_servers(file: AgentFile, data: dict[str, Any]) -> Iterator[Finding]:
    own = file.row.get("servers", [])
    if any(launches.servers(data, key) for key in own) or not (own or "servers_in" in file.row):
        return
    for key in dict.fromkeys(key for row in rules.entry("agent_files.settings") for key in row.get("servers", ())):
        if launches.servers(data, key):
            fix = f"say `{own[0]}`" if own else f"move them to {file.row['servers_in']}"
            message = f"{file.host} starts no MCP server from `{key}` in this file."
            yield Finding(file.path, line_of(file.text, key), "ignored-key", key, message, fix)
