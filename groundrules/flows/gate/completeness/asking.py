"""What the concerns about a request's substance have in common."""

from collections.abc import Sequence

from groundrules.model.gate import Effect, GateOption, Quote
from groundrules.model.request import Statement
from groundrules.text.words import headline

SEND_BACK = GateOption("hold", "Send the request back to its author", Effect.HOLDS)

_MOST_QUOTES = 3
_QUOTE_WIDTH = 200


def quotes(statements: Sequence[Statement]) -> tuple[Quote, ...]:
    return tuple(Quote(each.citation, _clipped(each.text)) for each in statements[:_MOST_QUOTES])


def cited(text: str, width: int = 48) -> str:
    return f'"{headline(text, width)}"'


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def _clipped(text: str) -> str:
    return text if len(text) <= _QUOTE_WIDTH else f"{text[:_QUOTE_WIDTH].rsplit(' ', 1)[0]}…"
