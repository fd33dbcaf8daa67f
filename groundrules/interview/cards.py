"""Reads and edits cards. A card is a group of a list: a slice's title, its steps, and rows whose tag names a field."""

from groundrules.interview.lists import Rows

STEP, FILE, CRITERION, TESTS, AFTER, EFFORT, RISK = FIELDS = (
    "",
    "file",
    "criterion",
    "tests",
    "after",
    "effort",
    "risk",
)
CHOICES = {EFFORT: ("S", "M", "L"), RISK: ("Low", "Med", "High")}


def values(card: Rows, field: str) -> list[str]:
    """Give a field's texts. An `AFTER` row's is the key of the title row that this card waits for."""
    return [row.text for row in card[1:] if row.tag == field and row.text]


def is_card(group: Rows) -> bool:
    """Tell a card from a bare slice. A card always has an `EFFORT` row and a `RISK` row, even if they are empty."""
    return any(row.tag == EFFORT for row in group[1:])


def outline(group: Rows) -> Rows:
    """Give the title and the steps."""
    return (group[0], *(row for row in group[1:] if row.tag == STEP))
