"""Fills one of our templates for a repository, with the team's changes."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from groundrules.model.evidence import Evidence
from groundrules.model.interview import Answer, Question
from groundrules.model.team import TEMPLATES
from groundrules.system.resources import packaged
from groundrules.team.layout import Layout

if TYPE_CHECKING:
    from groundrules.model.kickoff import Project

Said = Iterable[tuple[Question, Answer]]


class Filled:
    """Holds the wording and the layouts. Without a team file, `words` is our template and every layout is empty."""

    def __init__(self, name: str, evidence: Evidence, said: Said, about: tuple[str, str, Sequence[str]]) -> None:
        self.words: Any = packaged("templates", f"{name}.yaml")
        self._theirs = None
        if evidence.team.has(TEMPLATES[name]):
            from groundrules.team.overlay import overlay
            from groundrules.team.values import values

            theirs, known = overlay(evidence.team, name), values(evidence, self.words["teams"]["flow"], said, *about)
            self.words, self._theirs = theirs.words(known), (theirs, known)

    @classmethod
    def for_project(cls, name: str, evidence: Evidence, said: Said, project: "Project") -> "Filled":
        return cls(name, evidence, said, (project.name or evidence.name, project.description, project.stack))

    def layout(self, document: str = "") -> Layout:
        return self._theirs[0].layout(document, self._theirs[1]) if self._theirs else Layout()
