"""Takes in a second opinion on one request, and remembers the findings that were shown."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from groundrules.flows.gate.gate_input import GateInput
from groundrules.model.gate import CheckResult, Finding
from groundrules.session.gate import ledgers
from groundrules.system.state import StateDirectory
from groundrules.text.display import counted

if TYPE_CHECKING:
    from groundrules.model.draft import Draft


class Opinion:
    """Saves each finding as it was shown, to match answers to later: an assistant never says the same twice."""

    def __init__(self, root: Path, gate_input: GateInput, warnings: list[str]) -> None:
        self.examined: CheckResult | None = None
        self._earlier: dict[str, Finding] | None = None  # as they were before this run asked
        self._root, self._warnings = root, warnings
        self._file = ledgers.findings_file_name(gate_input.id, gate_input.mode)

    def hear(self, draft: "Draft | None", resolved: Collection[str]) -> None:
        from groundrules.drafting import identity  # a run without an assistant does not pay for it

        if draft is None or not draft.has_read_meaning:
            self.examined = CheckResult("", unchecked="the assistant gave no second opinion")
            return
        earlier = self._load()
        findings = tuple(identity.recognised(draft.findings, earlier, resolved))
        checked = f"the assistant's second opinion, of which {counted(len(draft.findings), 'finding')} checked out"
        self.examined, self._earlier = CheckResult(checked, findings, (), True, draft.false_alarms), earlier
        self._save(findings)

    def recall(self, ids: Collection[str]) -> None:
        """Put these findings back in force as they were last shown."""
        earlier = self._earlier if self._earlier is not None else self._load()
        if not (recalled := {name: each for name, each in earlier.items() if name in ids}):
            return
        examined = self.examined or CheckResult("the assistant's findings of an earlier run")
        findings = {finding.id: finding for finding in examined.findings} | recalled
        self.examined = examined._replace(findings=tuple(findings.values()))
        self._save(findings.values())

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
