"""One question as lines: numbered options, Other and Skip."""

import re
from collections.abc import Iterator
from functools import partial

from groundrules.model.interview import Answer, Question
from groundrules.plain import console
from groundrules.plain.list_editor import edit_list

COMMANDS = {"b": "back", "r": "review", "m": "more", "e": "evidence", "p": "preview", "q": "quit", "?": "help"}
HELP = (
    "An empty line takes what stands in brackets. Type numbers to choose, or your own words.",
    f"For several lines, or text that looks like a number or a key, put {console.BLOCK} before and after.",
    "s skips, b goes back, e shows the evidence, p the preview, m more topics, r the diff at once; q quits.",
)

_OTHER, _SKIP = ("o", "other"), ("s", "skip")


def put(question: Question, opening: Answer | None) -> Answer | str:
    """Gives the answer, or the name of one of `COMMANDS`."""
    console.say(*question.quotes, question.prompt)
    if question.shape == "list":
        return edit_list(question, opening, _command)
    console.say_all(_options(question))
    console.say_all([f"Asked because {question.why}."] * bool(question.why and not question.known))
    default = _default(question, opening)
    said = question.describe(default) or "skip"
    return console.ask(f"[{said if len(said) < 70 else said[:67] + '...'}] ", partial(_understood, question, default))


def _command(line: str) -> str:
    return COMMANDS.get(line, line * (line in COMMANDS.values()))


def _options(question: Question) -> Iterator[str]:
    for number, option in enumerate(question.options, 1):
        label = option.label + " (recommended)" * option.recommended
        yield f"  {number}. {label}" + f": {option.description}" * bool(option.description)
    if question.shape == "text":
        yield from [f"  ({question.placeholder})"] * bool(question.placeholder)
        return
    yield from [f"  o. Other: {question.placeholder}"] * question.takes_text
    yield "  s. Skip"
    yield from ["Several can apply, as in 1,2."] * (question.shape == "multi" and len(question.options) > 1)


def _default(question: Question, opening: Answer | None) -> Answer:
    """What Enter gives in the app."""
    opening = opening or Answer(question.recommended)
    keys = tuple(option.key for option in question.options if option.key in opening.keys)
    if question.shape == "multi":
        return question.answered(keys, opening.text.strip())
    return question.answered(keys[:1], "" if keys else opening.text.strip())


def _understood(question: Question, default: Answer, line: str) -> Answer | str:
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
        _check(question, keys, wants_text)
        return _with_own_words(question, question.answered(keys), wants_text)
    if names and (not question.takes_text or all(word.isdecimal() for word in words)):
        raise ValueError(f"Give a number from 1 to {len(question.options)}, or s to skip. ? lists the keys.")
    return question.answered(text=console.text_from(line))


def _check(question: Question, keys: tuple[str, ...], wants_text: bool) -> None:
    if wants_text and not question.takes_text:
        raise ValueError("This one takes only its options.")
    alone = [option.label for option in question.options if option.key in keys and option.alone]
    if len(keys) + wants_text > 1 and (alone or question.shape != "multi"):
        raise ValueError(f'"{alone[0]}" cannot go with another choice.' if alone else "Choose one.")


def _with_own_words(question: Question, answer: Answer, wants_text: bool) -> Answer:
    """An option may only stand for the user's own words."""
    keys = tuple(option.key for option in question.options if option.key in answer.keys and not option.wants_text)
    if not wants_text and len(keys) == len(answer.keys):
        return answer
    return question.answered(keys, console.ask(f"Type {question.placeholder}: ", console.text_from))
