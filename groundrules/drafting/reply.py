"""Finds the reply in what a drafter printed, or says why there is none."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible
from groundrules.text.encoding import skim
from groundrules.text.patterns import lazy

PARTS = ("questions", "slices", "notes", "project")

_MAX_FAULTS = 200  # the parser counts lines from the start for each fault, so their number has to be bounded
_MAX_ENVELOPES = 3
_LAST_WORDS = 200
_OBJECT = lazy(r'(?m)\{\s*+"[^"\n]{0,200}+"\s*+:|^(?:```(?:json)?)?[ \t]*+(\{\s*+\})(?=[ \t\r`]*+$)')
_LOGGED_OUT = lazy(
    r"(?i)not logged in|/login\b|\b401 unauthori[sz]ed|(?:invalid|no) api key|api key not valid"
    r"|(?:set an|invalid) auth method|no authentication information|authentication_(?:error|failed)"
    r"|token (?:has )?expired"
)
_LIMITS = {"error_max_turns": "used up its turns", "error_max_budget_usd": "reached its limit on cost"}


class NoDraft(GroundrulesError):
    """A drafter gave no usable reply. The message completes a sentence that starts with the drafter's name."""


class Reported(NoDraft):
    """The drafter itself said that it failed."""


class LoggedOut(Reported):
    """The drafter said that it is not logged in."""

    def __init__(self) -> None:
        super().__init__("is not logged in")


class Reply(NamedTuple):
    data: dict[str, Any]
    cost: float | None  # in US dollars, where it is reported


def read(printed: bytes) -> Reply:
    """Return the reply, whether it stands alone, in a code fence, amid prose or in an envelope."""
    return _read(skim(printed), _MAX_ENVELOPES)


def says_logged_out(text: str) -> bool:
    return bool(_LOGGED_OUT.search(text))


def with_last_words(failure: str, said: str) -> str:
    """Add the last line of what a program said, safe to show, to the name of its failure."""
    words = visible(said).strip().rpartition("\n")[2].strip()[-_LAST_WORDS:]
    return f"{failure} ({words})" if words else failure


def at(data: Any, *keys: str | int) -> Any:
    """Return what lies at a path in JSON of any shape, or None."""
    try:
        for key in keys:
            data = data[key]
    except (LookupError, TypeError):
        return None
    return data


def _read(text: str, depth: int) -> Reply:
    if not text.strip():
        raise NoDraft("printed nothing")
    found: dict[str, Any] | None = None
    said: list[str] = []
    size, fault, fault_size, failure, cost = 0, None, 0, None, None
    for value, length in _objects(text):
        if isinstance(value, json.JSONDecodeError):
            fault, fault_size = (value, length) if length > fault_size else (fault, fault_size)
            continue
        if isinstance(spent := value.get("total_cost_usd"), int | float) and 0 <= spent < 1e6:
            cost = float(spent)
        if any(part in value for part in PARTS) or not (value or found):
            found, size, failure = value, length, None
        elif reported := _failure(value):
            failure = reported
        elif isinstance(inner := value.get("structured_output"), dict):
            found, said, failure = None, [json.dumps(inner)], None
        elif (words := _said(value)) is not None:
            if not (value.get("delta") is True or "done" in value):  # those two mark a piece of a longer message
                said.clear()
            said.append(words)
            failure = None
    if failure:
        raise failure
    if found is not None and size > fault_size:  # a longer object that is broken was the reply, and this an example
        return Reply(found, cost)
    if said and depth:
        return Reply(_read("".join(said), depth - 1).data, cost)
    raise _no_reply(text, fault)


def _objects(text: str) -> Iterator[tuple[dict[str, Any] | json.JSONDecodeError, int]]:
    """Yield each outermost object, or its fault, with its length. `{}` counts only on a line of its own."""
    decoder, position, faults = json.JSONDecoder(), 0, 0
    while faults < _MAX_FAULTS and (opening := _OBJECT.search(text, position)):
        start = opening.start(opening.lastindex or 0)
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            value, position, faults = error, max(error.pos, start + 1), faults + 1
        except (ValueError, RecursionError):
            raise NoDraft("printed no JSON that can be read") from None
        yield value, position - start


def _said(event: dict[str, Any]) -> str | None:
    """Return the model's own words in an envelope. A prompt or a tool's output may hold JSON too, and is not that."""
    if at(event, "item", "type") == "agent_message":  # Codex
        return _text(at(event, "item", "text"))
    for message in (event, event.get("message"), at(event, "choices", 0, "message"), at(event, "output", -1)):
        role = at(message, "role") or (None if message is event else "assistant")
        if role == "assistant" and (words := _text(at(message, "content"))) is not None:
            return words
    bodies = (event.get("result"), event.get("response"), at(event, "choices", 0, "text"))
    return next((words for body in bodies if (words := _text(body)) is not None), None)


def _text(content: Any) -> str | None:
    if isinstance(content, list):
        return "".join(text for block in content if isinstance(text := at(block, "text"), str)) or None
    if isinstance(content, dict):
        return json.dumps(content)
    return content if isinstance(content, str) else None


def _failure(event: dict[str, Any]) -> Reported | None:
    """Return the failure that an envelope reports, if it reports one."""
    kind = event.get("type")
    if limit := _LIMITS.get(str(event.get("subtype"))):
        return Reported(limit)
    is_final = kind in (None, "result", "turn.failed")  # the error of one tool's call ends nothing
    if not (kind == "error" or (is_final and (event.get("is_error") is True or event.get("error")))):
        return None
    places = (("error", "message"), ("error",), ("result",), ("errors", 0), ("message",))
    said = next((words for keys in places if isinstance(words := at(event, *keys), str)), "")
    if says_logged_out(said):
        return LoggedOut()
    return Reported(with_last_words("reported an error", visible(said).replace("\n", " ").strip()[:_LAST_WORDS]))


def _no_reply(text: str, fault: json.JSONDecodeError | None) -> NoDraft:
    try:
        if fault is None and not _OBJECT.search(text):
            json.loads(text)
    except json.JSONDecodeError as error:
        fault = error
    except (ValueError, RecursionError):
        return NoDraft("printed no JSON that can be read")
    if fault:
        return NoDraft(f"printed no valid JSON (line {fault.lineno}: {fault.msg.removesuffix(' at')})")
    return NoDraft("printed JSON without questions, slices, notes or a project")
