"""Holds a candidate command with its points."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from groundrules.evidence.commands import roles, shell
from groundrules.evidence.commands.effects import Effect, core, without_container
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
    prefix: str = ""  # the container or the variables that CI gives it, with a space at the end

    @property
    def is_declared(self) -> bool:
        return self.is_offered or self.task is not None

    @property
    def gates(self) -> list[SeenCommand]:
        """Return the steps of CI that run it before a change is taken."""
        return [seen for seen in self.seen_commands if seen.gates]

    @property
    def own(self) -> list[Effect]:
        """Return the effects that fill its role."""
        own = [effect for effect in self.effects if roles.role_of(effect) is self.role]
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
        programs = [
            [core(without_container(call).arguments)[0] for call in shell.calls(e.run)[-1:]] for e in (self, other)
        ]
        return self.tools == other.tools and programs[0] == programs[1]
