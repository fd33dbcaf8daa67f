"""Shows the work under way when bare `groundrules` is run. The app ends with the command that was chosen."""

import threading
from collections.abc import Callable
from pathlib import Path

from textual.message import Message

from groundrules.changes.journal import Journal
from groundrules.flows.progress.board import Board, Row
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.overview import OverviewScreen
from groundrules.screens.slice import SliceScreen
from groundrules.screens.widgets.text import warn
from groundrules.session import plans
from groundrules.session.progress.boards import boards
from groundrules.session.progress.finishing import Finishing
from groundrules.session.progress.holders import Holders
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible
from groundrules.tui.done import FinishingApp
from groundrules.tui.undo import undo_screen


class OverviewApp(FinishingApp):
    class Ready(Message):
        def __init__(self, then: Callable[[], object]) -> None:
            super().__init__()
            self.then = then

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.command: list[str] = []
        self.is_loaded = False
        self._root = root
        self._screen = OverviewScreen(f"{root.name} · overview")

    async def on_mount(self) -> None:
        await self.push_screen(self._screen)
        self._in_background(self._load)

    def on_overview_app_ready(self, message: Ready) -> None:
        message.then()

    async def after_confirming(self) -> None:
        while self.screen is not self._screen:
            await self.pop_screen()
        self.is_loaded = False
        self._in_background(self._load)

    async def on_overview_screen_wanted(self, message: OverviewScreen.Wanted) -> None:
        path, row = message.plan, message.row
        match message.action, row:
            case "undo", _:
                await self._offer_undo()
            case _, None:
                self._leave_for(message.action)
            case "open", Row():
                await self._open(path, row)
            case "copy", Row():
                self.notify("Asking the gate…", timeout=1)
                self._in_background(lambda: self._copy(path, row.slice.num))
            case "done", Row():
                await self._finish(path, row.slice.num)
            case "release", Row():
                self._in_background(lambda: self._release(path, row))
            case "amend", Row():
                self._leave_for("plan", "--amend", str(self._root / path), "--slice", str(row.slice.num))
            case "gate", Row():
                self._leave_for("gate", str(self._root / path))

    def _leave_for(self, *command: str) -> None:
        self.command = list(command)
        self.exit()

    async def _open(self, path: str, row: Row) -> None:
        def load() -> None:
            from groundrules.session.progress.slice_details import slice_details  # it needs the gate

            details = slice_details(self._root, path, row)
            self._tell(lambda: screen.show(details))

        await self.push_screen(screen := SliceScreen(self._root.name, path, row))
        self._in_background(load)

    def _release(self, path: str, row: Row) -> None:
        file = plans.named(self._root, path)
        message = Holders(self._root, [file]).release(file, row.slice).message
        self._tell(lambda: self.notify(visible(message), markup=False))
        self._tell(lambda: self.call_later(self.after_confirming))

    async def _offer_undo(self) -> None:
        try:
            await self.push_screen(undo_screen(self._root, Journal(self._root).undoable()))
        except GroundrulesError as error:
            warn(self, str(error))

    async def on_confirm_screen_write(self, message: ConfirmScreen.Write) -> None:
        if self.screen is self._confirm:
            return  # the base class has its turn next
        message.prevent_default()
        try:
            Journal(self._root).undo(message.changes)
        except GroundrulesError as error:
            warn(self, str(error))
        await self.after_confirming()

    async def _finish(self, path: str, num: int) -> None:
        try:
            finishing = Finishing(self._root, plans.named(self._root, path), num)
        except GroundrulesError as error:
            warn(self, str(error))
            return
        if finishing.objections:
            reasons = "; ".join(finishing.objections)
            warn(self, f"Slice {num} is not done: {reasons}. `groundrules done {num} --force` overrides that.")
        else:
            await self.confirm(finishing)

    def _load(self) -> None:
        every, problems = plans.shelf(self._root)
        found = boards(self._root, every)
        self._screen.advice = "" if found else plans.phase_to_plan(self._root)
        self._tell(lambda: self._screen.show(found, None, problems))
        from groundrules.evidence.check.causes import by_cause
        from groundrules.evidence.check.run import check

        checked = check(self._root)
        causes = (cause for cause in by_cause(checked.findings) if not cause.finding.is_advice)
        findings = ["\n".join([str(cause.finding), *cause.further]) for cause in causes]
        if not checked.instructions:
            findings.append("There is no instruction file. i writes one.")
        self._tell(lambda: self._show_all(found, findings, problems))

    def _show_all(self, found: list[Board], findings: list[str], problems: list[str]) -> None:
        self._screen.show(found, findings, problems)
        self.is_loaded = True

    def _copy(self, path: str, num: int) -> None:
        from groundrules.session.progress.briefing import Briefing  # the board comes up sooner without the gate

        file = plans.named(self._root, path)
        briefing = Briefing(self._root, file)
        briefing.keeper.publish()
        if stoppers := briefing.keeper.gate_result.stoppers:
            self._tell(lambda: warn(self, f"The gate stops this plan: {stoppers[0].question} Press g to answer."))
            return
        text = briefing.brief(plans.slice_of(file, num))
        if (row := briefing.take(num)) and row.is_elsewhere:
            self._tell(lambda: warn(self, f"Slice {num} is {row.holders[0]}."))
        self._tell(lambda: self.copy_to_clipboard(text))
        self._tell(
            lambda: self.notify(f"Sent the brief of slice {num} to the clipboard. `groundrules next` prints it too.")
        )
        self._load()

    def _in_background(self, work: Callable[[], None]) -> None:
        """Run `work` in a daemon thread. Python would wait for a Textual worker at exit, which would delay quitting."""

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                failure = error
                self._tell(
                    lambda: warn(self, str(failure)) if isinstance(failure, GroundrulesError) else self.fail(failure)
                )

        threading.Thread(target=guarded, daemon=True).start()

    def _tell(self, then: Callable[[], object]) -> None:
        if self.is_running:
            self.post_message(self.Ready(then))
