"""The second opinion on one request: asking for it, and remembering the findings that were shown."""

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from groundrules.flows.gate.case import Ground
from groundrules.flows.gate.matter import Matter
from groundrules.model.gate import Concern, Examined
from groundrules.model.readiness import Standing
from groundrules.runner import ledgers
from groundrules.system import git_index
from groundrules.system.files import resolve_inside
from groundrules.system.state import StateDirectory
from groundrules.system.text import counted, listing

if TYPE_CHECKING:
    from groundrules.runner.assistant import Assistant


class Opinion:
    """An assistant never says the same twice, so an answer is held against its finding as that was shown."""

    def __init__(self, root: Path, matter: Matter, warnings: list[str]) -> None:
        self.examined: Examined | None = None
        self.was_asked_for = False
        self._earlier: dict[str, Concern] | None = None  # as they were before this run asked
        self._root, self._matter, self._warnings = root, matter, warnings
        self._file = ledgers.findings_file_name(matter.id, matter.mode)

    def ask(self, assistant: "Assistant", ground: Ground, standing: Standing, resolved: Collection[str]) -> None:
        from groundrules.flows.gate.assist import identity, prompt, quotes, reply  # a run without one does not pay

        request = self._matter.request
        names = [source.name for source in request.sources]
        about = listing(names) if len(names) < 4 else counted(len(names), "file")
        lenses = [*prompt.lenses(standing.mode), *(lens for lens, _ in standing.examined)]
        self.was_asked_for = True
        try:
            printed = assistant.ask(prompt.prompt(request, ground, standing, self._privacy()), about, self._root)
            found, dropped = reply.read(printed, quotes.Texts(request.sources, ground.text), lenses)
        except reply.NoOpinion as error:
            self._warnings.append(f"no second opinion on {about}: the assistant {error}; the gate goes on without it")
            self.examined = Examined("the assistant gave no second opinion")
            return
        if dropped:
            reasons = listing([f"{count} {reason}" for reason, count in dropped.items()])
            self._warnings.append(f"dropped {dropped.total()} of the assistant's findings on {about}: {reasons}")
        earlier = self._load()
        concerns = tuple(identity.recognised(found, earlier, resolved))
        checked = f"the assistant's second opinion, of which {counted(len(found), 'finding')} checked out"
        self.examined, self._earlier = Examined(checked, concerns), earlier
        self._save(concerns)

    def recall(self, ids: Collection[str]) -> None:
        """Puts these findings back in force as they were last shown."""
        earlier = self._earlier if self._earlier is not None else self._load()
        if not (recalled := {name: each for name, each in earlier.items() if name in ids}):
            return
        examined = self.examined or Examined("the assistant's findings of an earlier run")
        concerns = {concern.id: concern for concern in examined.concerns} | recalled
        self.examined = examined._replace(concerns=tuple(concerns.values()))
        self._save(concerns.values())

    def _privacy(self) -> Callable[[str], bool]:
        """Give the test for a file that no prompt may quote: git does not share it, or what it links to."""
        shared, own = git_index.shared_files(self._root), {source.name for source in self._matter.request.sources}

        def is_private(path: str) -> bool:
            if path in own or path == ".git" or os.path.isabs(path) or not os.path.isfile(self._root / path):
                return False
            real = resolve_inside(self._root, path)
            return not (real and {path, real.relative_to(self._root).as_posix()} <= shared)

        return is_private

    def _load(self) -> dict[str, Concern]:
        return StateDirectory.of(self._root).salvage(self._file, ledgers.parse_findings, self._warnings.append) or {}

    def _save(self, concerns: Iterable[Concern]) -> None:
        state, findings = StateDirectory.of(self._root), {concern.id: concern for concern in concerns}
        try:
            if findings:
                with state.locked():
                    state.save(self._file, ledgers.dump_findings((self._load() | findings).values()))
        except OSError as error:
            self._warnings.append(f"cannot save the assistant's findings in {state.path}: {error.strerror}")
