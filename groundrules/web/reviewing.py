"""Keeps the files about to change, and which of them are ticked."""

from collections.abc import Collection

from groundrules.model.proposal import Change, left_out
from groundrules.session import report
from groundrules.session.session import Session


class Reviewing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._unticked: set[str] = set()
        self._seen: set[str] = set()
        self.shown = report.Review()

    @property
    def ticked(self) -> list[Change]:
        left = left_out(self.shown.changes, self._unticked)
        return [change for change in self.shown.changes if change.path not in left]

    def reload(self) -> None:
        self.shown = report.review(self._session, self._unticked)
        if held_back := {change.path for change in self.shown.changes if not change.ticked} - self._seen:
            self._unticked |= held_back
            self.shown = report.review(self._session, self._unticked)
        self._seen |= {change.path for change in self.shown.changes}

    def tick(self, places: Collection[str]) -> bool:
        """Take the ticks, and tell whether the shown diffs still hold: one file may describe or need the others."""
        wanted = [change for place, change in enumerate(self.shown.changes) if str(place) in places]
        self._unticked |= {change.path for change in self.shown.changes}
        self._unticked -= {change.path for change in wanted}
        self.reload()
        return self.ticked == wanted
