"""Reads the repository for the gate once per run, and saves its reports."""

import datetime
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.gate_input import GateInput
from groundrules.model.evidence import Evidence
from groundrules.model.request import Source
from groundrules.session.gate.decision_log import DecisionLog
from groundrules.session.gate.opinions import Opinion
from groundrules.session.gate.repo_context import repo_context
from groundrules.system.state import StateDirectory, notices
from groundrules.text.display import visible

_REPORTS = f"{'[0-9]' * 8}-{'[0-9]' * 6}-readiness.md"


class Gate:
    """Holds what all the requests of one run share."""

    def __init__(self, root: Path, evidence: Evidence, warnings: list[str], keeps_answers: bool = True) -> None:
        self.root, self.warnings, self.keeps_answers = root, warnings, keeps_answers
        self.state, self.log = StateDirectory.of(root), DecisionLog(root)
        self.opinions: dict[tuple[Source, ...], Opinion] = {}
        self.own_questions: Collection[str] = ()  # those that an earlier wording of the request was asked
        self._logged = self.log.precedents()
        self._repo_context = repo_context(root, evidence, (precedent.rule for precedent in self._logged))
        warnings += [
            problem for problem in self._repo_context.unread if problem not in {*warnings, *map(str, evidence.problems)}
        ]

    def context_for(self, request_id: str) -> RepoContext:
        """Give what a request is checked against, which leaves out its own earlier answers."""
        own = [
            each.rule for each in self._logged if each.request_id == request_id or each.question in self.own_questions
        ]
        others = tuple(decision for decision in self._repo_context.decisions if decision not in own) if own else ()
        return replace(self._repo_context, decisions=others) if own else self._repo_context

    def opinion_on(self, gate_input: GateInput) -> Opinion:
        """Give the same object each time, so that an assistant is asked about a request once."""
        return self.opinions.setdefault(gate_input.request.sources, Opinion(self.root, gate_input, self.warnings))

    def save_report(self, request_id: str, text: str) -> str:
        """Give the report's path, or nothing where it cannot be saved. The latest serves if it says the same."""
        data, folder = visible(text).encode(), self.state.path / "reports" / request_id
        try:
            latest = max(folder.glob(_REPORTS), default=None)
            if latest and latest.read_bytes() == data:
                return str(latest)
            moment = datetime.datetime.now(datetime.UTC)
            if latest:  # two passes can fall in one second
                moment = max(moment, _moment_of(latest) + datetime.timedelta(seconds=1))
            while not self.state.claim(name := f"reports/{request_id}/{moment:%Y%m%d-%H%M%S}-readiness.md"):
                moment += datetime.timedelta(seconds=1)  # and so can those of two instances
            return str(self.state.save_bytes(name, data).absolute())
        except OSError as error:
            notices.append(f"cannot write the report in {self.state.path}: {error.strerror}. The verdict stands")
            return ""


def _moment_of(report_file: Path) -> datetime.datetime:
    return datetime.datetime.strptime(report_file.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=datetime.UTC)
