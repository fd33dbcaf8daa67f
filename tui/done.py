"""Shows the confirm screen for marking a slice as done, with what git says of the slice."""

from groundrules.changes.disk import StaleError
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.widgets.text import warn
from groundrules.session.progress.finishing import Finishing
from groundrules.system.errors import GroundrulesError
from groundrules.tui.base import BaseApp


class FinishingApp(BaseApp):
    _confirm: ConfirmScreen | None = None

    async def confirm(self, finishing: Finishing) -> None:
        self._finishing = finishing
        headline = f"{finishing.root.name} · slice {finishing.slice.num} is done"
        self._confirm = ConfirmScreen(headline, lambda _: finishing.review(), stands_alone=True)
        await self.push_screen(self._confirm)

    async def after_confirming(self) -> None:
        self.exit()

    async def on_confirm_screen_back(self) -> None:
        await self.after_confirming()

    def on_confirm_screen_take(self, message: ConfirmScreen.Take) -> None:
        assert self._confirm
        self._finishing.take(message.offer)
        self._confirm.reload()

    async def on_confirm_screen_write(self, message: ConfirmScreen.Write) -> None:
        try:
            self._finishing.write(message.changes)
        except StaleError as error:
            assert self._confirm
            self._finishing.reread()
            self._confirm.reload()
            warn(self, f"{error}. This is the diff against the file as it is now.")
        except GroundrulesError as error:
            self.fail(error)
        else:
            self.outcome.written = message.changes
            await self.after_confirming()


class DoneApp(FinishingApp):
    def __init__(self, finishing: Finishing) -> None:
        super().__init__()
        self._finishing = finishing

    async def on_mount(self) -> None:
        await self.confirm(self._finishing)
