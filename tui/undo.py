"""Shows the confirm screen for `groundrules undo`, with the last write reversed."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.model.proposal import Change
from groundrules.screens.confirm import ConfirmScreen
from groundrules.session import undoing
from groundrules.session.report import Review
from groundrules.system.errors import GroundrulesError
from groundrules.tui.base import BaseApp


def undo_screen(root: Path, changes: Sequence[Change]) -> ConfirmScreen:
    return ConfirmScreen(f"{root.name} · undo the last write", lambda unticked: Review(changes), undoing=True)


class UndoApp(BaseApp):
    def __init__(self, root: Path, changes: Sequence[Change]) -> None:
        super().__init__()
        self._root = root
        self._changes = changes

    async def on_mount(self) -> None:
        await self.push_screen(undo_screen(self._root, self._changes))

    def on_confirm_screen_back(self) -> None:
        self.exit()

    def on_confirm_screen_write(self, message: ConfirmScreen.Write) -> None:
        try:
            undoing.undo(self._root, message.changes)
        except GroundrulesError as error:
            self.fail(error)
        else:
            self.outcome.written = message.changes
            self.exit()
