"""Asks one question in line mode."""

import re
from collections.abc import Iterator
from functools import partial
from typing import assert_never

from groundrules.interview import shapes
from groundrules.interview.shapes import Cards, FreeText, MultipleChoice, RowList, Shape, SingleChoice
from groundrules.model.interview import Answer, Question
from groundrules.plain import console
from groundrules.plain.card_editor import edit_cards
from groundrules.plain.list_editor import Hold, edit_list

COMMANDS = {"b": "back", "r": "review", "m": "more", "e": "evidence", "p": "preview", "q": "quit", "?": "help"}
HELP = (
    "An empty line takes the answer in brackets. Type numbers to choose, or your own words.",
    f"For several lines, or text that looks like a number or a key, put {console.BLOCK} before and after.",
    "s skips, b goes back, e shows the evidence, p the preview, m more topics, r the diff at once; q quits.",
    "With --assist, redraft has your agent draft again.",
)

_OTHER, _SKIP = ("o", "other"), ("s", "skip")


def put(question: Question, opening: Answer | None, hold: Hold) -> Answer | str:
    """Ask the question. Return the answer, or the name of one of `COMMANDS`."""
    console.say(*question.quotes, question.prompt)
    match shape := shapes.of(question):
        case SingleChoice() | MultipleChoice():
            console.say_all(_options(shape))
            return _read_answer(shape, opening)
        case FreeText():
            if question.placeholder:
                console.say(f"  ({question.placeholder})")
            return _read_answer(shape, opening)
        case Cards():
            return edit_cards(shape, opening, _command, hold)
        case RowList():
            return edit_list(shape, opening, _command, hold)
        case _:
            assert_never(shape)


def _command(line: str) -> str:
    return line if line in (*COMMANDS.values(), "redraft") else COMMANDS.get(line, "")


def _options(shape: Shape) -> Iterator[str]:
    question = shape.question
    for number, option in enumerate(question.options, 1):
        label = f"{option.label} (recommended)" if option.recommended else option.label
        yield f"  {number}. {label}: {option.description}" if option.description else f"  {number}. {label}"
    if question.takes_text:
        yield f"  o. Other: {question.placeholder}"
    yield "  s. Skip"
    if shape.takes_several and len(question.options) > 1:
        yield "Several can apply, as in 1,2."


def _read_answer(shape: Shape, opening: Answer | None) -> Answer | str:
    question, default = shape.question, shape.default(opening)
    if question.why and not question.known:
        console.say(f"Asked because {question.why}.")
    said = question.describe(default) or "skip"
    return console.ask(f"[{said if len(said) < 70 else said[:67] + '...'}] ", partial(_parse_line, shape, default))


def _parse_line(shape: Shape, default: Answer, line: str) -> Answer | str:
    question = shape.question
    if command := _command(line):
        return command
    if line.casefold() in _SKIP and line != "S":
        return question.answered()
    if not line:
        return _with_own_words(question, default, False)
    names = {name.casefold(): option.key for option in question.options for name in (option.label, option.key)}
    names |= {str(number): option.key for number, option in enumerate(question.options, 1)}
    names |= {key[0]: key for key in ("yes", "no") if question.option(key)}
    words = [line.casefold()] if line.casefold() in names else [*filter(None, re.split(r"[,\s]+", line.casefold()))]
    if names and words and all(word in names or word in _OTHER for word in words):
        keys = tuple(dict.fromkeys(names[word] for word in words if word in names))
        wants_text = any(word not in names for word in words)
        _check(shape, keys, wants_text)
        return _with_own_words(question, question.answered(keys), wants_text)
    if names and (not question.takes_text or all(word.isdecimal() for word in words)):
        raise ValueError(f"Give a number from 1 to {len(question.options)}, or s to skip. ? lists the keys.")
    return question.answered(text=console.text_from(line))


def _check(shape: Shape, keys: tuple[str, ...], wants_text: bool) -> None:
    if wants_text and not shape.question.takes_text:
        raise ValueError("This one takes only its options.")
    if len(keys) + wants_text > 1:
        if alone := shape.lone_option(keys):
            raise ValueError(f'"{alone.label}" cannot go with another choice.')
        if not shape.takes_several:
            raise ValueError("Choose one.")


def _with_own_words(question: Question, answer: Answer, wants_text: bool) -> Answer:
    """Ask for the user's own words, if they chose Other or an option that stands for them."""
    keys = tuple(option.key for option in question.options if option.key in answer.keys and not option.wants_text)
    if not wants_text and len(keys) == len(answer.keys):
        return answer
    return question.answered(keys, console.ask(f"Type {question.placeholder}: ", console.text_from))
