"""Holds a candidate command with its points."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from groundrules.evidence.commands import roles, shell
from groundrules.evidence.commands.effects import Effect, core
from groundrules.evidence.commands.findings import SeenCommand, Source, Task
from groundrules.model.evidence import Citation, Role

POINTS_FOR_SOURCE = {Source.GUIDE: 10, Source.CI: 7, Source.README: 6}


@dataclass(eq=False)
class ScoredCommand:
    role: Role
    run: str
    points: int
    effects: Sequence[Effect]
    citations: list[Citation]
    task: Task | None = None
    seen_commands: list[SeenCommand] = field(default_factory=list)
    is_offered: bool = False  # by a toolchain's detector; with neither this nor a task, it was only seen in CI or docs

    @property
    def is_declared(self) -> bool:
        return self.is_offered or self.task is not None

    @property
    def own(self) -> list[Effect]:
        """Return the effects that fill its role."""
        own = [effect for effect in self.effects if roles.ROLE_OF.get(effect.does) is self.role]
        return own or list(self.effects)

    @property
    def tools(self) -> set[str]:
        return {effect.tool.name.removesuffix(" run") for effect in self.own if effect.tool}

    @property
    def ecosystems(self) -> set[str]:
        return {effect.tool.ecosystem for effect in self.own if effect.tool} - {""}

    @property
    def score(self) -> int:
        return self.points + sum(POINTS_FOR_SOURCE[source] for source in {seen.source for seen in self.seen_commands})

    def is_same_tool(self, other: "ScoredCommand") -> bool:
        """Tell whether both start the same tool themselves.

        `tox -e py` runs pytest, but does not count as calling it.
        """
        programs = [core(calls[-1].arguments)[0] if (calls := shell.calls(e.run)) else "" for e in (self, other)]
        return self.tools == other.tools and programs[0] == programs[1]
