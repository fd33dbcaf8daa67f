"""A difference between a plan and the request that it was made from."""

from typing import NamedTuple


class SourceChange(NamedTuple):
    source: str  # a file of the request, "phase 2", or "the gate's answer"
    slices: tuple[int, ...]  # those that it touches; none where it is new work
    now: tuple[str, ...]  # the source's new words, with secrets masked; none where words were only removed
    command: str  # plans it again
    event: str = "has changed"

    @property
    def news(self) -> str:
        return f"{self.source} {self.event}"
