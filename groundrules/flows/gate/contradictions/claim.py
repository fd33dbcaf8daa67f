"""The type of what one sentence says: of what, in which cases, and with which values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from groundrules.flows.gate.contradictions.amounts import Amount
from groundrules.flows.gate.contradictions.lexicon import Choice
from groundrules.flows.gate.word_lists import word_list


class Order(NamedTuple):
    relation: str  # time or rank
    first: frozenset[str]
    second: frozenset[str]


@dataclass(eq=False)
class Claim:
    """What a sentence says, with its words as stems. Nothing changes a claim once it has been read."""

    topic: set[str] = field(default_factory=set)
    narrowing: set[str] = field(default_factory=set)  # those of the topic that pick out some cases among others
    conditions: set[str] = field(default_factory=set)
    leads: dict[str, str] = field(default_factory=dict)  # the preposition that each word stands under, in text order
    heads: dict[str, str] = field(default_factory=dict)  # the noun that each word stands before
    amounts: list[Amount] = field(default_factory=list)
    choices: dict[str, Choice] = field(default_factory=dict)  # by axis
    only: set[str] = field(default_factory=set)  # the words that "only" bears on
    order: Order | None = None
    wording: frozenset[str] = frozenset()  # every word, uncut
    places: frozenset[str] = frozenset()  # the files and symbols where it is to hold
    is_negated: bool = False
    is_possibility: bool = False  # "can export as CSV" leaves room for other formats
    is_instruction: bool = False

    @property
    def is_universal(self) -> bool:
        if self.wording & {"except", "unless", "other", "default"}:
            return False
        return bool(self.wording & word_list("universals"))
