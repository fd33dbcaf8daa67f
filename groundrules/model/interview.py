"""Questions as they are put to a person, and the answers that come back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from groundrules.model.evidence import Citation
from groundrules.text.masking import masked

ShapeName = Literal["single", "multi", "text", "list", "cards"]  # each has its class in `interview.shapes`


class Option(NamedTuple):
    key: str
    label: str
    description: str = ""
    recommended: bool = False
    alone: bool = False  # ticking it clears the others
    needs_consent: bool = False  # it changes the user's text, so it is never assumed
    writes: str = ""  # the line that choosing it adds
    wants_text: bool = False  # it only leads to the box for the user's own words
    group: str = ""  # ticking it clears the others of its group


class Item(NamedTuple):
    """A row of the list editor. A nested row belongs to the nearest row above it that is not."""

    key: str  # it stays with the row through every edit
    text: str
    tag: str = ""
    is_nested: bool = False
    sources: tuple[str, ...] = ()  # what it was drawn from, which follows it through splits and merges


class Deck(NamedTuple):
    """What the card editor needs besides the question."""

    rows: tuple[Item, ...]  # the cards as they stand now
    paths: Sequence[str] = ()  # every file of the repository
    likely: Mapping[str, Mapping[str, str]] = {}  # by a title row's key: files to offer first, each with its reason
    drafted: frozenset[str] = frozenset()  # the texts that an agent wrote
    guessed: frozenset[tuple[str, str]] = frozenset()  # the key and the text of each row that holds a guess


@dataclass(frozen=True)
class Question:
    id: str
    header: str
    prompt: str
    shape: ShapeName
    options: tuple[Option, ...] = ()
    placeholder: str = ""
    takes_command: bool = False  # its free text is a command, which may be a single word
    why: str = ""  # why the repository cannot answer it
    facts: tuple[str, ...] = ()  # ids of the facts and commands that it rests on
    citations: tuple[Citation, ...] = ()
    basis: tuple[str, ...] = ()  # when this changes, an earlier answer is out of date
    known: "Answer | None" = None  # what the request or the file says already; skipping keeps it
    opens_on_text: bool = False  # where nothing is recommended, the cursor starts in the box and not on Skip
    severity: str = ""  # only the gate's questions have one
    quotes: tuple[str, ...] = ()  # the evidence, where it has to be read to answer
    tags: tuple[str, ...] = ()  # the tags that a list's rows can be given
    default_tag: str = ""  # it applies to a row without a tag
    numbers: tuple[tuple[str, int], ...] = ()  # the rows whose number is fixed, by key
    nests: bool = False  # a list's rows can hold others
    deck: Callable[[], Deck] | None = field(default=None, compare=False)  # of cards; it searches, so it is put off

    @property
    def recommended(self) -> tuple[str, ...]:
        return tuple(option.key for option in self.options if option.recommended)

    @property
    def takes_text(self) -> bool:
        """Tell whether it takes free text. One that only steers the tool does not, and has no placeholder."""
        return bool(self.placeholder)

    @property
    def known_rows(self) -> tuple[Item, ...]:
        return self.known.items if self.known else ()

    @property
    def skip_note(self) -> str:
        """Say what skipping the question does."""
        if self.severity:
            return "leaves it open"
        if self.known:
            return "keeps the current answer"
        return "adds nothing" if self.takes_text else ""

    def option(self, key: str) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def answered(self, keys: tuple[str, ...] = (), text: str = "", items: tuple[Item, ...] = ()) -> "Answer":
        """Make the answer. A secret in it is masked here, so that no file is ever made from it."""
        ordered = tuple(sorted(option.key for option in self.options if option.key in keys))
        rows = tuple(item._replace(text=masked(item.text)) for item in items)
        return Answer(ordered, masked(text), basis=self.basis, items=rows)

    def assumed(self) -> "Answer":
        """Return the answer for when nobody is there to ask: the options that the evidence points to, if any."""
        keys = tuple(sorted(option.key for option in self.options if option.recommended and not option.needs_consent))
        return Answer(keys, assumed=True, basis=self.basis)

    def describe(self, answer: "Answer") -> str:
        labels = [option.label for option in self.options if option.key in answer.keys]
        labels += [item.text for item in answer.items if not item.is_nested]
        return "; ".join([*labels, *filter(None, [" ".join(answer.text.split())])])


@dataclass(frozen=True)
class Answer:
    """Option keys, free text, both, or a list's rows. With none of them, the question was skipped."""

    keys: tuple[str, ...] = ()
    text: str = ""
    assumed: bool = False
    basis: tuple[str, ...] = ()
    is_earlier: bool = field(default=False, compare=False)  # from an earlier run, so a one-time effect is done
    items: tuple[Item, ...] = ()

    @property
    def skipped(self) -> bool:
        return not (self.keys or self.text.strip() or self.items)


Answers = Mapping[str, Answer]


@dataclass(frozen=True)
class Round:
    key: str
    title: str
    questions: tuple[Question, ...]
    optional: bool = False  # it can be cancelled as a whole
    bucket: str = "Decisions"  # the part of a slice's notes that its answers go to
    subject: str = ""  # what its questions are about, such as a slice's title


class Topic(NamedTuple):
    """A question of the bank, with its state in this repository."""

    question: Question
    open: bool  # its `when` condition holds
    available: bool  # answering it would have an effect here
    group: str = ""  # tells it from others of the same header

    @property
    def settled(self) -> bool:
        """Tell whether the repository or the request already answers the question."""
        return not self.open and bool(self.question.citations or self.question.known)
