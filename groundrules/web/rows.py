"""A list question as text: a row to a line, with nested rows indented."""

from dataclasses import replace

from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Question
from groundrules.text.display import visible
from groundrules.text.encoding import split_lines

_INDENT = "    "


def opening(question: Question, answer: Answer | None) -> lists.Rows:
    answer = answer or Answer()
    rows = answer.items or _known(question)
    return lists.add(rows, len(rows) - 1, answer.text)[0]


def as_text(rows: lists.Rows) -> str:
    return "\n".join(_INDENT * row.is_nested + _line(row) for row in rows)


def answer(question: Question, shown: lists.Rows, text: str) -> Answer:
    """`text` is what the user made of the `shown` rows."""
    rows = shown if _filled(text) == _filled(as_text(shown)) else _parsed(question, shown, text)
    is_kept = question.known and rows == question.known.items
    return question.answered((lists.KEEP,)) if is_kept else question.answered(items=rows)


def _parsed(question: Question, shown: lists.Rows, text: str) -> lists.Rows:
    untouched = {_line(row): _tagged(row.text, row.tag) for row in shown}
    given: list[tuple[str, list[str]]] = []
    margin = 0
    for line in split_lines(text):
        depth = len(line) - len(line.lstrip())
        for words in [untouched[line.strip()]] if line.strip() in untouched else lists.lines(line):
            if question.nests and given and depth > margin:
                given[-1][1].append(words)
            else:
                given.append((words, []))
                margin = depth
    # Rows that an earlier visit added keep their keys too, and with them their answers.
    rows = lists.from_rows(replace(question, known=Answer(items=(*_known(question), *shown))), given)
    typed = {words.casefold(): words for top, nested in given for words in (top, *nested)}
    return tuple(row._replace(text=typed.get(row.text.casefold(), row.text)) for row in rows)


def _filled(text: str) -> list[str]:
    return [line.rstrip() for line in split_lines(text) if line.strip()]


def _known(question: Question) -> lists.Rows:
    return question.known.items if question.known else ()


def _line(row: Item) -> str:
    return _tagged(" ".join(visible(row.text).split()), row.tag)


def _tagged(text: str, tag: str) -> str:
    return f"{text} [{tag}]" if tag else text
