"""Finds the code that a sentence asks to add, and the code that it takes to be there already."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from groundrules.evidence.languages import code_suffixes
from groundrules.flows.gate.repo_conflicts.requested import clause_before, is_denied
from groundrules.text.patterns import lazy

Sort = Literal["symbol", "flag", "command", "route", "file"]

_SYMBOLS = (
    "function|method|class|helper|struct|interface|enum|type|constant|component|hook|trait|model|exception"
    "|property|attribute|decorator|middleware|setting"
)
_NOUN = rf"(?:{_SYMBOLS}|flag|option|switch|sub-?command|command|route|endpoint|file|module|script)"
_NAME = (
    r"(?:`(?P<code>[^`]{2,80})`|(?P<bare>(?:(?:GET|POST|PUT|PATCH|DELETE) )?/[\w/{}:<>-]+|--[a-z][\w-]+"
    r"|[\w./-]*\w\.[a-z]{1,5}\b(?!\()|[A-Za-z_][\w.]*\w(?:\(\))?))"
)
_PHRASE = (
    r"(?P<article>(?:(?:an?|the|our|new|existing|current|public|private|small|simple|CLI|API|command-line|helper"
    rf"|utility) )*)(?:(?P<before>{_NOUN})[,:]? (?:called |named )?)?{_NAME}"
    rf"(?: (?:CLI |API |helper |utility |command-line )?(?P<after>{_NOUN})(?:e?s)?\b)?"
)
_ASKING = r"(?:^\W*|[:,;] |\]|\b(?:and|then|please|also|should|must|to|we|let's|will|you|could) ) ?"
_ADD = lazy(
    rf"(?i){_ASKING}(?P<verb>add support for|add|create|implement|introduce|write|define|build|provide|need|want"
    rf"|expose|support(?= `?--)|(?<=we )(?:get|have)|there should be|(?<=nice to )have|^new(?= {_NOUN}:? `)) {_PHRASE}"
)
_AND = lazy(rf"(?i)(?:,? and|,) {_PHRASE}")
_DESCRIBED = lazy(
    rf"(?i){_ASKING}(?P<verb>add|create|implement|introduce) (?:an? |the )?(?:new )?"
    rf"(?P<words>[a-z-]{{2,30}}(?: [a-z-]{{2,30}}){{0,2}}?)(?: (?P<noun>{_NOUN}))?"
    r"(?=$|[.,;:](?!\w)| (?:that|which|so|to|in|on|for|with)\b)"
)
_CHANGE = lazy(
    rf"(?i){_ASKING}(?P<verb>change|modify|update|fix|rename|remove|delete|refactor|extend|make|deprecate|replace|move"
    rf"|edit|rewrite|patch|split|simplify|optimi[sz]e|speed up|improve|adjust|teach) {_PHRASE}"
)
_INSIDE = lazy(
    r"(?i)(?P<verb>^in |(?=\bthe (?:existing|current) )|^(?:fix|change|update|remove|correct) the (?:[a-z-]+ ){1,3}in )"
    + _PHRASE
)
_PLACE = lazy(rf"(?i)(?P<verb> (?:to|in|on|into|inside|for|from|of)) {_PHRASE}")
_SUBJECT = lazy(
    rf"(?i)(?P<verb>^){_PHRASE}(?= in `?[\w./-]+\.\w| (?:crashes|fails|returns|raises|throws|hangs|ignores|drops))"
)
_PHRASE_ENDS = lazy(
    r"(?i)$|[.,;:]|'s| [-–—(]| (?:to|in|on|into|inside|at|under|for|from|that|which|so|with|and|as|by|when|if"
    r"|like|similar|should|must|\w+ing)\b"
)
_COMMAND = lazy(r"`[\w-]+ ([a-z][\w-]++)[^`]*+`|\b(?!(?i:an?|the|new|cli) )([\w-]{1,60}+)`? [cC]ommand\b")
_NEW = lazy(r"(?i)\b(?:an?|new) ")
_PUT = lazy(r" (?:to|into|as) (?!`?[^\s/]*+/\S+\.\w|`?[\w-]++\.\w|(?:the )?`[A-Z]\w*+`)")
_IDENTIFIER = lazy(r"[A-Za-z_]\w*(?:(?:\.|::|#)[A-Za-z_]\w*)*")
_LOOKS_LIKE_CODE = lazy(r"\w_\w|^_|[a-z][A-Z]|\(")
_FILE = lazy(r"(?:[\w.@-]+/)*[\w.@-]+\.(?:[a-z]{1,4}|swift|scala|svelte)")
_ROUTE = lazy(r"(?:(GET|POST|PUT|PATCH|DELETE) )?(/[\w/{}:<>.-]*[\w}>])/?")
_OTHER_SUFFIXES = (".sh", ".md", ".rst", ".txt", ".yml", ".yaml", ".toml", ".json")


class Name(NamedTuple):
    text: str  # without arguments or a request method
    sort: Sort
    noun: str = ""  # what the sentence calls it, or a route's request method
    place: str = ""  # where the sentence puts it

    @property
    def parts(self) -> list[str]:
        return re.split(r"\.|::|#", self.text) if self.sort == "symbol" else [self.text]


def added(text: str, headings: Sequence[str] = ()) -> Iterator[Name]:
    for first in filter(_is_asked, _ADD.finditer(text)):
        matches = [first]
        while _name(matches[-1]) and (further := _AND.match(text, matches[-1].end())) and _name(further):
            matches.append(further)
        last, rest = matches[-1], text[matches[-1].end() :]
        is_said = bool(last["after"])
        is_whole = _PHRASE_ENDS.match(rest) and not rest.startswith("'s")
        for match in matches if is_whole else matches[:-1]:
            if (name := _name(match)) and _is_new(name, match, first["verb"].lower(), rest, is_said=is_said):
                yield name._replace(place=_place(rest) or name.place or _parent(name, text, headings))


def described(text: str) -> Iterator[Name]:
    """Yield what is to be added in plain words, such as "a date filter", for the code to confirm as a name."""
    for match in filter(_is_asked, _DESCRIBED.finditer(text)):
        noun, rest = (match["noun"] or "").lower(), text[match.end() :]
        sort: Sort = "flag" if noun in ("flag", "option", "switch") else "symbol"
        if (sort == "flag" or re.fullmatch(_SYMBOLS, noun)) or not (noun or _PUT.match(rest)):
            yield Name(match["words"], sort, noun, _place(rest))


def _is_new(name: Name, match: re.Match[str], verb: str, rest: str, *, is_said: bool) -> bool:
    """Tell a thing to be made from one that is there, as in "Add `x` to the exports" and "write `out.json`"."""
    is_plain = name.sort == "symbol" and not _LOOKS_LIKE_CODE.search(match["code"] or match[0])
    if "existing" in match["article"] or (is_plain and not (name.noun or is_said)):
        return False
    if is_said or name.noun or _NEW.search(match["article"]):
        return True
    makes = verb in ("add", "create", "implement", "introduce", "define", "support")
    return makes and (name.sort in ("flag", "command") or not _PUT.match(rest))


def changed(text: str) -> Iterator[Name]:
    for match in (*_CHANGE.finditer(text), *_INSIDE.finditer(text)):
        verb = match["verb"].lower()
        if _NEW.search(match["article"]) or not _is_asked(match):
            continue
        if (name := _name(match)) and (verb == "make" or _PHRASE_ENDS.match(text, match.end())):
            # "In `new.py`, add…" may well create the file.
            if _is_surely_code(name, match) and not (verb == "in " and _ADD.search(text)):
                yield name
            yield from _places(text, match.end(), with_files=verb != "move" and verb != "split")
    for match in _ADD.finditer(text):
        if _name(match) and _is_asked(match):
            yield from _places(text, match.end(), with_files=False)


def spoken_of(text: str) -> Iterator[Name]:
    """Yield the subject of a sentence about how code behaves, which need not be this project's."""
    match = _SUBJECT.match(text)
    if match and not re.match(r"(?i)(an?|the new) ", text) and (name := _name(match)) and _is_surely_code(name, match):
        yield name._replace(place=_place(text[match.end() :]).partition(" ")[0].strip("`"))


def _places(text: str, position: int, *, with_files: bool) -> Iterator[Name]:
    """Yield a place that must exist. A file that is added to may be new, as is what follows "rename x to"."""
    match = _PLACE.search(text, position, position + 120)
    if not match or match.start() - position > (0 if with_files else 12) or not (name := _name(match)):
        return
    is_target = with_files and match["verb"].strip() not in ("in", "from", "of", "inside")
    must_exist = not is_target and (with_files or (name.sort == "symbol" and match["verb"] == " to"))
    if must_exist and not _NEW.search(match["article"]) and _is_surely_code(name, match):
        yield name


def _is_asked(match: re.Match[str]) -> bool:
    before = clause_before(match.string, match.start("verb"))
    is_of_a_user = re.search(r"(?i)\b(if|when|able to|users? (?:to|can|should)|tried to|try to|have to)\b", before)
    return not is_of_a_user and not is_denied(match.string, match.start("verb"))


def _is_surely_code(name: Name, match: re.Match[str]) -> bool:
    written = match["code"] or match["bare"]
    if name.sort != "symbol":
        return name.sort != "command" or bool(match["code"] and name.noun)
    is_marked = bool(match["code"]) or "(" in written or "_" in written
    return bool((is_marked and _LOOKS_LIKE_CODE.search(written)) or name.noun)


def _name(match: re.Match[str]) -> Name | None:
    written = (match["code"] or match["bare"]).removeprefix("./")
    noun = (match["after"] or match["before"] or "").lower()
    if flag := re.fullmatch(r"(--[a-z][\w-]+)(?:[ =]\S+)?", written):
        return Name(flag[1], "flag", noun)
    if route := _ROUTE.fullmatch(written):
        return Name(route[2], "route", route[1] or "") if route[1] or noun in ("route", "endpoint") else None
    if _FILE.fullmatch(written) and ("/" in written or written.endswith(code_suffixes() + _OTHER_SUFFIXES)):
        return Name(written, "file", noun) if not re.fullmatch(r"[A-Z][a-z]+\.js", written) else None
    if noun.endswith("command"):
        is_word = re.fullmatch(r"(?:[\w-]+ )?[a-z][\w-]+", written) and (match["code"] or match["after"])
        return Name(written.split()[-1], "command", noun, written.rpartition(" ")[0]) if is_word else None
    if not noun and re.fullmatch(r"[a-z][\w-]++ [a-z][a-z-]++", written):
        return Name(written.split()[1], "command", "", written.split()[0])
    symbol = re.sub(r"\(.*\)$", "", written)
    is_typed = written[0].isupper() and (noun == "class" or (noun and "." in written))
    is_code = match["code"] or _LOOKS_LIKE_CODE.search(written) or is_typed
    if is_code and _IDENTIFIER.fullmatch(symbol) and (not noun or re.fullmatch(_SYMBOLS, noun)):
        return Name(symbol, "symbol", noun)
    return None


def _parent(name: Name, text: str, headings: Sequence[str]) -> str:
    """Find the command that a flag or a subcommand belongs to, where only its surroundings tell."""
    if name.sort != "flag" and not name.noun.startswith("sub"):
        return ""
    found = (match[1] or match[2] for words in (text, *reversed(headings)) for match in _COMMAND.finditer(words))
    return next((word for word in found if word.lower() != name.text), "")


def _place(rest: str) -> str:
    """Read where something is put. After "to", a verb gives a purpose and no place: "to list the loans"."""
    match = re.match(
        r"(?: \([^()]*\))? (?:(?:in|on|into|inside|under) |(?:to|for) (?=the |all |every |each |[`A-Z]|\S*[./_]\w"
        r"|\S+ (?:sub)?command|\S+$))(.+?)(?:[,;:]|\.?$| (?:that|which|so|to|with|for|and)\b)",
        rest,
    )
    return match[1] if match else ""
