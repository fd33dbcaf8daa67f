"""Prints each file's diff, and asks for a yes or a no to it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from groundrules.changes.diff import hunks, summary
from groundrules.model.proposal import Change, Offer, left_out
from groundrules.plain import console
from groundrules.session.report import Review
from groundrules.text.display import listing, one_line

_REPLIES = {"y": "yes", "n": "no", "": "no", "b": "back", "m": "more", "q": "quit"}


def confirm(review: Callable[[Collection[str]], Review]) -> list[Change] | Offer | str:
    """Give the files to write, an offer that was taken, or `back`, `more` or `quit`. Only a yes writes.

    `review` is asked again after each no, since a later file may describe the earlier ones.
    """
    declined: set[str] = set()
    accepted: list[Change] = []
    now = review(declined)
    console.say("", *now.notes)
    while change := _next(now.changes, declined, accepted):
        _show(change)
        is_offering = not (declined or accepted)  # an offer changes the diffs, so it cannot follow a decision on them
        offers = now.offers if is_offering else ()
        console.say_all(f"Offered: {offer.label}. Type {n} to take it." for n, (offer, _) in enumerate(offers, 1))
        reply = console.ask(f"Write {one_line(change.path)}? y, n, or b to go back [n] ", partial(_understood, offers))
        if reply == "yes":
            accepted.append(change)
        elif reply == "no":
            declined.add(change.path)
            now = review(declined)
        else:
            return reply
    if not (now.changes or declined):
        return _nothing(now)
    left = left_out(now.changes, declined)
    if dropped := [change.path for change in accepted if change.path in left]:
        console.say(f"Left out too, since it needs a file that you declined: {', '.join(dropped)}")
    return [change for change in now.changes if change.path not in left] or "quit"


def confirm_all(changes: Sequence[Change], verb: str, notes: Sequence[str] = ()) -> bool:
    """Ask once about changes that only make sense together."""
    console.say_all(notes)
    for change in changes:
        _show(change)
    try:
        paths = listing([one_line(change.path) for change in changes])
        return console.ask(f"{verb} {paths}? y or n [n] ", partial(_understood, ())) == "yes"
    except console.InputEndedError as error:
        console.say(str(error))
        raise KeyboardInterrupt from None


def _show(change: Change) -> None:
    about = f"; {change.about}" if change.about else ""
    console.say("", one_line(f"{change.path}: {change.action}, {summary(change)}{about}"), *hunks(change))


def _next(changes: Sequence[Change], declined: Collection[str], accepted: Sequence[Change]) -> Change | None:
    left = left_out(changes, declined)
    return next((change for change in changes if change.path not in left and change not in accepted), None)


def _nothing(review: Review) -> list[Change] | Offer | str:
    console.say("There is nothing to write.")
    console.say_all(f"Offered: {offer.label}. Type {n} to take it." for n, (offer, _) in enumerate(review.offers, 1))
    try:
        reply = console.ask("m lists more topics; an empty line ends. ", partial(_understood, review.offers))
    except console.InputEndedError:
        return []  # nothing was waiting for an answer
    return [] if reply in ("yes", "no") else reply


def _understood(offers: Sequence[tuple[Offer, Sequence[Change]]], line: str) -> Offer | str:
    if line.isdecimal() and 0 < int(line) <= len(offers):
        return offers[int(line) - 1][0]
    if (reply := _REPLIES.get(line.lower(), line.lower())) not in _REPLIES.values():
        raise ValueError("Type y or n; b goes back, m lists more topics, and q quits.")
    return reply
