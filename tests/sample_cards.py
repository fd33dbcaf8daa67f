"""A question of cards that is built by hand, and a short way to write and read cards."""

from groundrules.interview import cards, lists
from groundrules.model.interview import Answer, Deck, Item, Option, Question
from groundrules.model.plan import CLASSES

PATHS = ("README.md", "src/shelf/cli.py", "src/shelf/loans.py", "src/shelf/store.py", "tests/test_loans.py")


def card(key, title, *steps, tag="", effort="", risk="", **fields):
    """Make a card. `fields` has a list of texts for any of file, criterion, tests and after."""
    texts = {cards.STEP: steps, **fields, cards.EFFORT: [effort], cards.RISK: [risk]}
    nested = (
        Item(f"{key}.{field}{n}", text, field, True, () if field else (key,))
        for field in cards.FIELDS
        for n, text in enumerate(texts.get(field, ()))
    )
    return (Item(key, title, tag, sources=(key,)), *nested)


ROWS = (
    Item("old-1", "Store the loans", "standard", sources=("old-1",)),
    *card(
        "late",
        "Find late loans",
        "Compare each due date with today",
        "Sort them by borrower",
        file=["src/shelf/loans.py"],
        criterion=["A loan due yesterday is late", "A loan due today is not"],
        tests=["Add tests to tests/test_loans.py."],
        after=["old-1"],
        effort="S",
        risk="Med",
    ),
    *card(
        "remind",
        "Add a `remind` command",
        file=["src/shelf/cli.py", "src/shelf/remind.py"],
        criterion=["Two borrowers give two lines"],
        after=["late"],
        effort="M",
        risk="Low",
    ),
    *card("docs", "Describe reminders and list the flags", tag="trivial"),
)


def question(rows=ROWS, paths=PATHS):
    likely = {"docs": {"README.md": "it describes the commands"}}
    deck = Deck(rows, paths, likely, frozenset({"A loan due today is not", "src/shelf/remind.py"}))
    return Question(
        "slices",
        "Slices",
        "Are these the slices?",
        "cards",
        (Option(lists.KEEP, "Keep", recommended=True),),
        known=Answer(items=tuple(row for group in lists.groups(rows) for row in cards.outline(group))),
        tags=CLASSES,
        default_tag="standard",
        numbers=(("old-1", 1),),
        nests=True,
        deck=lambda: deck,
    )


def at(rows, text):
    return next(index for index, row in enumerate(rows) if row.text == text)


def read(rows):
    """Give each card's filled fields by its title. What it waits for is given by title too."""
    titles = {row.key: row.text for row in rows}
    return {
        group[0].text: {
            field or "step": [titles[text] for text in texts] if field == cards.AFTER else texts
            for field in cards.FIELDS
            if (texts := cards.values(group, field))
        }
        for group in lists.groups(rows)
    }
