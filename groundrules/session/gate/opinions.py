"""The second opinion on one request: asking for it, and remembering the findings that were shown."""

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.gate_input import GateInput
from groundrules.model.gate import CheckResult, Finding
from groundrules.model.readiness import GateResult
from groundrules.session.gate import ledgers
from groundrules.system import git_index
from groundrules.system.files import resolve_inside
from groundrules.system.state import StateDirectory
from groundrules.text.display import counted, listing

if TYPE_CHECKING:
    from groundrules.session.gate.assistant import Assistant


class Opinion:
    """An assistant never says the same twice, so an answer is held against its finding as that was shown."""

    def __init__(self, root: Path, gate_input: GateInput, warnings: list[str]) -> None:
        self.examined: CheckResult | None = None
        self.was_asked_for = False
        self._earlier: dict[str, Finding] | None = None  # as they were before this run asked
        self._root, self._gate_input, self._warnings = root, gate_input, warnings
        self._file = ledgers.findings_file_name(gate_input.id, gate_input.mode)

    def ask(
        self, assistant: "Assistant", repo_context: RepoContext, gate_result: GateResult, resolved: Collection[str]
    ) -> None:
        from groundrules.flows.gate.assist import identity, prompt, quotes, reply  # a run without one does not pay

        request = self._gate_input.request
        names = [source.name for source in request.sources]
        about = listing(names) if len(names) < 4 else counted(len(names), "file")
        lenses = [*prompt.lenses(gate_result.mode), *(lens for lens, _ in gate_result.examined)]
        self.was_asked_for = True
        try:
            printed = assistant.ask(
                prompt.prompt(request, repo_context, gate_result, self._privacy()), about, self._root
            )
            found, dropped = reply.read(printed, quotes.Texts(request.sources, repo_context.text), lenses)
        except reply.NoOpinion as error:
            self._warnings.append(f"no second opinion on {about}: the assistant {error}; the gate goes on without it")
            self.examined = CheckResult("the assistant gave no second opinion")
            return
        if dropped:
            reasons = listing([f"{count} {reason}" for reason, count in dropped.items()])
            self._warnings.append(f"dropped {dropped.total()} of the assistant's findings on {about}: {reasons}")
        earlier = self._load()
        findings = tuple(identity.recognised(found, earlier, resolved))
        checked = f"the assistant's second opinion, of which {counted(len(found), 'finding')} checked out"
        self.examined, self._earlier = CheckResult(checked, findings), earlier
        self._save(findings)

    def recall(self, ids: Collection[str]) -> None:
        """Puts these findings back in force as they were last shown."""
        earlier = self._earlier if self._earlier is not None else self._load()
        if not (recalled := {name: each for name, each in earlier.items() if name in ids}):
            return
        examined = self.examined or CheckResult("the assistant's findings of an earlier run")
        findings = {finding.id: finding for finding in examined.findings} | recalled
        self.examined = examined._replace(findings=tuple(findings.values()))
        self._save(findings.values())

    def _privacy(self) -> Callable[[str], bool]:
        """Give the test for a file that no prompt may quote: git does not share it, or what it links to."""
        shared, own = git_index.shared_files(self._root), {source.name for source in self._gate_input.request.sources}

        def is_private(path: str) -> bool:
            if path in own or path == ".git" or os.path.isabs(path) or not os.path.isfile(self._root / path):
                return False
            real = resolve_inside(self._root, path)
            return not (real and {path, real.relative_to(self._root).as_posix()} <= shared)

        return is_private

    def _load(self) -> dict[str, Finding]:
        return StateDirectory.of(self._root).salvage(self._file, ledgers.parse_findings, self._warnings.append) or {}

    def _save(self, findings: Iterable[Finding]) -> None:
        state, by_id = StateDirectory.of(self._root), {finding.id: finding for finding in findings}
        try:
            if by_id:
                with state.locked():
                    state.save(self._file, ledgers.dump_findings((self._load() | by_id).values()))
        except OSError as error:
            self._warnings.append(f"cannot save the assistant's findings in {state.path}: {error.strerror}")
