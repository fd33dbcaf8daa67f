"""A list of radio buttons or tick boxes that reads the same without colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.widgets import OptionList

from groundrules.screens.widgets.scrolling import Scrolling
from groundrules.text.display import visible


@dataclass(frozen=True)
class Choice:
    mark: str
    label: str
    note: str = ""  # beside the label
    description: str = ""  # below it


class ChoiceList(OptionList, Scrolling):
    DEFAULT_CSS = """
    ChoiceList, ChoiceList:focus {
        border: none;
        padding: 0;
        height: auto;
        background: transparent;
        background-tint: transparent;
        scrollbar-size-vertical: 1;
        & > .option-list--option-highlighted { background: transparent; color: $foreground; text-style: none; }
    }
    ChoiceList:focus > .option-list--option-highlighted { background: $primary 35%; }
    """
    BINDINGS = [
        Binding("up,k", "cursor_up", "Up", show=False),
        Binding("down,j", "cursor_down", "Down", show=False),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._shown: list[tuple[Choice, bool]] = []

    def show(self, choices: Sequence[Choice], pointer: int | None) -> None:
        wanted = [(choice, index == pointer) for index, choice in enumerate(choices)]
        if len(wanted) != len(self._shown):
            self.set_options(_prompt(*row) for row in wanted)
        else:
            for index, row in enumerate(wanted):
                if row != self._shown[index]:
                    self.replace_option_prompt_at_index(index, _prompt(*row))
        self._shown = wanted
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = pointer

    @property
    def pointed_lines(self) -> range:
        """Return the lines of the list that the option with the pointer takes up."""
        console, pointer = self.app.console, self.highlighted or 0
        room = console.options.update_width(self.scrollable_content_region.width)
        heights = [len(console.render_lines(_prompt(*row), room)) for row in self._shown[: pointer + 1]]
        return range(sum(heights[:pointer]), sum(heights))


def _prompt(choice: Choice, pointed: bool) -> Table:
    text = Text(visible(choice.label), "bold" if pointed else "")
    if choice.note:
        text.append(f"  {visible(choice.note)}", "not bold dim italic")
    if choice.description:
        text.append(f"\n{visible(choice.description)}", "not bold dim")
    grid = Table.grid(expand=True)
    grid.add_column(no_wrap=True)
    grid.add_column(ratio=1, overflow="fold")
    grid.add_row(Text(f"{'›' if pointed else ' '} {choice.mark} "), text)
    return grid
