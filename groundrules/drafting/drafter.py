"""Runs the agent or the shell line that `--assist` names, and gives its reply."""

import json
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from groundrules.drafting import agents, reply, shell_line
from groundrules.drafting.reply import LoggedOut, NoDraft, Reply, Reported

if TYPE_CHECKING:
    from groundrules.drafting.copy import Copy
    from groundrules.drafting.process import Call, Ended
    from groundrules.model.draft import Task

AGENT_SECONDS, COMMAND_SECONDS = 600.0, 60.0
AGENT_MEGABYTES, COMMAND_MEGABYTES = 32, 1  # an agent's events hold every file that it reads


class Drafter:
    """Makes one call at a time. Another thread may read `progress`, and call `skip` or `close`."""

    def __init__(self, assist: str, limit: float | None = None) -> None:
        self._assist = assist
        self._preset = preset = agents.presets().get(assist.strip())
        self.name = preset.title if preset else "the assistant"
        self.has_copy = bool(preset) or shell_line.names_an_agent(assist)
        self.limit = limit or (AGENT_SECONDS if self.has_copy else COMMAND_SECONDS)
        self.progress = ""
        self._copy: Copy | None = None
        self._dropped: list[Copy] = []  # these are being removed, which only `close` waits for
        self._running = threading.Lock()
        self.is_skipped = self._is_closed = False

    @property
    def identity(self) -> str:
        """Give a digest of the drafter as it is now, since a script may write to a file that it names."""
        return shell_line.digest(self._assist, with_files=not self._preset)

    def ask(self, task: "Task", root: Path) -> Reply:
        """Run it with the prompt on standard input, and return its reply or raise `NoDraft`."""
        from groundrules.drafting import process

        with self._running:
            try:
                self._check()
                call = self._prepare(task, root)
                self._check()
                self.progress = ""
                return self._reply(process.run(call, task.prompt, self._check, self._follow))
            except OSError as error:
                raise NoDraft(f"could not be started ({error.strerror})") from None
            except LoggedOut as error:
                raise NoDraft(f"{error} ({self._preset.login})" if self._preset else str(error)) from None
            finally:
                self.progress, self.is_skipped = "", False

    def skip(self) -> None:
        """Give up on the call that another thread is waiting for, or is about to make."""
        self.is_skipped = True

    def close(self) -> None:
        """Wait until its processes and the copy are gone, and let no more start."""
        self._is_closed = True
        with self._running:
            self.drop_copy()
            while self._dropped:
                self._dropped.pop().wait()

    def _check(self) -> None:
        if self.is_skipped or self._is_closed:
            raise NoDraft("was stopped")

    def _prepare(self, task: "Task", root: Path) -> "Call":
        from groundrules.drafting.process import Call

        if not self.has_copy:
            return Call(self._assist, self.limit, COMMAND_MEGABYTES)
        if self._preset is None:
            copy = self._copy_of(root, task)
            copy.make_repository()
            line = shell_line.with_absolute_paths(self._assist)
            return Call(line, self.limit, AGENT_MEGABYTES, copy.folder, copy.environment())
        if (program := agents.program(self._preset.name, root)) is None:
            raise NoDraft("is not installed")
        copy, schema = self._copy_of(root, task), json.dumps(task.schema)
        self._preset.write_files(schema, copy.beside)
        # The program may itself look for another on PATH, as a script for Node does.
        environment = copy.environment() | {"PATH": os.pathsep.join(agents.search_path(root))}
        command = [program, *self._preset.filled(schema, str(copy.beside))]
        return Call(command, self.limit, AGENT_MEGABYTES, copy.folder, environment)

    def _copy_of(self, root: Path, task: "Task") -> "Copy":
        """Return the last call's copy if none of its files has changed since, and otherwise a new one."""
        from groundrules.drafting.copy import Copy
        from groundrules.drafting.selection import select
        from groundrules.text.display import counted

        selection = select(root, task.files)
        if self._copy and self._copy.selection == selection and self._copy.folder.is_dir():
            return self._copy
        self.drop_copy()
        self.progress = f"Copying {counted(len(selection.files), 'file')}"
        self._copy = Copy(selection)
        try:
            self._copy.fill(self._check)
        except BaseException:
            self.drop_copy()
            raise
        return self._copy

    def drop_copy(self) -> None:
        """Start removing the copy, without waiting for that."""
        copy, self._copy = self._copy, None
        if copy:
            copy.drop()
            self._dropped.append(copy)

    def _follow(self, line: bytes) -> None:
        from groundrules.drafting.activity import described

        if self._copy and line.startswith(b"{"):
            self.progress = described(line, self._copy.folder) or self.progress

    def _reply(self, ended: "Ended") -> Reply:
        code, printed, errors = ended
        try:
            found = reply.read(printed)
        except Reported:
            raise
        except NoDraft:
            if not code:
                raise
        else:
            if not code:
                return found
        said = errors if errors.strip() or not self.has_copy else printed[-2000:].decode(errors="replace")
        if self.has_copy and reply.says_logged_out(said[-2000:]):
            raise LoggedOut
        ending = f"failed with exit code {code}" if code > 0 else f"was ended by signal {-code}"
        raise NoDraft(reply.with_last_words(ending, said))
