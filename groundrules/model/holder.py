"""Who has a slice."""

from typing import NamedTuple


class Holder(NamedTuple):
    """Holds a worktree that has taken a slice, or a branch on which it is done."""

    worktree: str  # its folder; none for a branch that is not checked out
    branch: str
    since: str = ""  # the local date and time
    is_here: bool = False
    is_done: bool = False

    def __str__(self) -> str:
        if self.is_done:
            return f"done on branch {self.branch}, not merged here" if self.branch else f"done in {self.worktree}"
        place = "this worktree" if self.is_here else self.worktree + (f" (branch {self.branch})" if self.branch else "")
        return f"taken by {place} since {self.since}"
