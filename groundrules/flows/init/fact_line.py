"""Makes the list item that states some facts."""

from collections.abc import Sequence

from groundrules.model.document import Line, Need
from groundrules.model.evidence import Fact


def fact_line(text: str, slot: str, facts: Sequence[Fact], marks: Sequence[str] = ()) -> Line:
    """Return the line, traced to the facts. Without `marks`, a file says the same if it names one of their paths."""
    marks = marks or [fact.value.strip("*/") for fact in facts]
    return Line(f"- {text}", slot, tuple(fact.id for fact in facts), tuple(marks), need=Need.WITHOUT_COMMANDS)
