"""The top line, which names the repository and the current stage."""

from textual.content import Content
from textual.widget import Widget

from groundrules.screens.widgets.text import MUTED, literal

STAGES = ("Evidence", "Interview", "Confirm")


class StatusLine(Widget):
    DEFAULT_CSS = "StatusLine { height: 1; padding: 0 1; background: $panel; }"

    def __init__(self, headline: str, stage: int | None) -> None:
        super().__init__()
        self._headline = headline
        self._stage = stage

    def show(self, headline: str, stage: int) -> None:
        self._headline, self._stage = headline, stage
        self.refresh()

    def render(self) -> Content:
        progress = Content("") if self._stage is None else Content("  ").join(map(self._step, range(len(STAGES))))
        room = self.size.width - progress.cell_length
        title = Content.styled("groundrules", "bold $text-primary") + literal(f" · {self._headline}")
        if title.cell_length >= room:
            title = Content.styled("groundrules", "bold $text-primary") + literal(
                f" · {self._headline.partition(' · ')[0]}"
            )
        title = title.truncate(max(room - 1, 0), ellipsis=True)
        return title + " " * (room - title.cell_length) + progress

    def _step(self, index: int) -> Content:
        stage = self._stage or 0
        mark, style = (
            ("✓", "$text-success") if index < stage else ("●", "bold $text-accent") if index == stage else ("○", MUTED)
        )
        return Content.styled(f"{STAGES[index]} {mark}", style)
