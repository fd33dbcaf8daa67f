"""Reads one decision record: in Nygard's format, in MADR's, or as an entry of a log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundrules.evidence.decisions.prose import Line
from groundrules.model.gate import WrittenRule
from groundrules.text.negation import DO_NOT
from groundrules.text.patterns import lazy
from groundrules.text.words import folded, terms

NOT_CHOSEN = "Not chosen:"
NOT_IN_SCOPE = "Not in scope:"

NOT_STANDING = lazy(
    r"(?i)\W*(?:part\w+ )?(super[sc]eded|deprecated|rejected|proposed|proposal|draft|pending|withdrawn|obsolete|open"
    r"|replaced|reverted|reversed|revisit|declined|abandoned|retired|overturned|(?:in|under) \w+|wip|not accepted)\b"
)
_STATUS = lazy(r"(?i)\W*(?:status|state)\W{0,3}: *+(.+)")
_MARKED = lazy(r"(?i)[\[(](super[sc]eded|deprecated|rejected|proposed|draft|withdrawn|obsolete)\b|^~~")
_REPLACED = lazy(r"(?i)\W*(this \w+ (is|was|has been) )?(super[sc]eded|replaced)[ -]by\W+\w")
_SUPERSEDES = lazy(r"(?im)(?:^[^\w\n]*+|\b(?:this|it)(?: \w+)? |[(,;] ?)(?:super[sc]edes|replaces|overturns)\b(.+)")
_NUMBER = lazy(r"(?i)^\W*(?:(?:adr|dr?|decision)[ _-]?)?(\d{4}-\d\d-\d\d|\d+)\b[\s.:)–—-]*")
_DECISION = lazy(r"(?i)[\d. ]*(the )?(decisions?|decision outcome|outcome|resolution|chosen \w+|proposal):?")
_DECIDED = lazy(r"(?i)(?:decision|decided|answer|chosen(?: option)?): *(.*)")
_OPTIONS = lazy(r"(?i)[\d. ]*((considered|rejected|other) )?(options|alternatives?)( (considered|rejected))?:?")
_REASONING = lazy(
    r"(?i)\W*((positive |negative )?(consequences|context|rationale|reasons?|pros|cons|why|background|problem)"
    r"|confirmation|links|references|more information|date|deciders|status|good,|bad,|neutral,)"
)
_OPTION_END = lazy(r"(?<=\w\w)[.:;,] | [-–—(]| because ")
_OPTION_LABEL = lazy(r"(?i)^(?:(?:option|alternative) \w\b|\d+\.)\W*")


@dataclass(frozen=True)
class Record:
    name: str  # of its file, without the suffix; empty for an entry of a log
    heading: Line
    body: Sequence[Line]
    source: str  # as it is written, with its links
    front_matter: str = ""

    @property
    def title(self) -> str:
        return _NUMBER.sub("", self.heading.text)

    @property
    def number(self) -> str:
        match = _NUMBER.match(self.name or self.heading.text)
        return match[1].lstrip("0") if match else ""

    @property
    def stands(self) -> bool:
        """Tell whether it is in force. One without a status is: small projects record only what is settled."""
        statuses = [match[1] for line in self.front_matter.splitlines() if (match := _STATUS.fullmatch(line))]
        for line in self.body:
            if match := _STATUS.fullmatch(line.text):
                statuses.append(match[1])
            elif folded(line.heading) == "status" and not line.is_heading:
                statuses.append(line.text)
            statuses += [value for column, value in line.cells if column == "status" and len(line.headings) < 2]
        is_replaced = any(map(_REPLACED.match, [*(line.text for line in self.body), *self.front_matter.splitlines()]))
        # A section may list the statuses that the record went through, the present one last.
        last = next((s for s in reversed(statuses) if NOT_STANDING.match(s) or "accepted" in s.lower()), "")
        return not (is_replaced or NOT_STANDING.match(last) or _MARKED.search(self.heading.text))

    def superseded(self) -> set[str]:
        """Return the numbers, file names and titles by which it names the records that it replaces."""
        found: set[str] = set()
        for match in _SUPERSEDES.finditer(self.source):
            names = match[1][:300]
            found.update(re.findall(r"([\w-]+)\.(?:md|rst|adoc)\b", names))
            numbers = re.findall(r"(?i)(?:\badr[ -]?|\b(?:decision|record|of|and) |#|^\W*)(\d{4}-\d\d-\d\d|\d+)", names)
            found.update(number.lstrip("0") for number in numbers)
            found.add(folded(names))
        return found - {""}

    def rules(self) -> Iterator[WrittenRule]:
        decided = list(self._decided())
        if self.heading.is_heading and not re.search(r"\?$| (or|vs\.?|versus) ", self.title):
            yield WrittenRule(self.title, self.heading.citation, self.title)
        yield from decided
        if chosen := next((terms(p.text.partition("because")[0]) for p in decided), None):
            for line, is_rejected in self._options():
                option = _OPTION_END.split(_OPTION_LABEL.sub("", line.text.rpartition("ejected: ")[2]))[0]
                named = terms(option)
                is_chosen = 2 * len(named & chosen) > len(named) or "chosen" in line.text.lower()
                is_abstention = re.match(rf"(?i)({DO_NOT}|no|not|none|do nothing|keep|leave|status quo)\b", option)
                if not is_abstention and not named <= terms(self.title) and (is_rejected or not is_chosen):
                    yield WrittenRule(f"{NOT_CHOSEN} {option}", line.citation, self.title)

    def _decided(self) -> Iterator[WrittenRule]:
        is_labelled = any(_DECIDED.match(line.text) or _DECISION.fullmatch(line.heading) for line in self.body)
        follows_label = False
        for line in self.body:
            label = _DECIDED.match(line.text)
            follows_label = bool(label) or (follows_label and not line.opens)
            below = line.headings[len(self.heading.headings) :] or (line.headings[-1:] if self.name else ())
            is_aside = any(_REASONING.match(text) or _OPTIONS.fullmatch(text) for text in (*below, line.text))
            is_inside = any(map(_DECISION.fullmatch, below)) or not (
                self.name or (is_labelled and self.heading.is_heading)
            )
            if not line.is_heading and not is_aside and (follows_label or (is_inside and not _is_option(line))):
                text = label[1] if label else f"{line.lead} {line.text}".strip()
                yield WrittenRule(text, line.citation, self.title)

    def _options(self) -> Iterator[tuple[Line, bool]]:
        """Yield each option, and whether it is called rejected. The chosen one is often listed among them."""
        for line in self.body:
            section = line.headings[-2] if line.is_heading and len(line.headings) > 1 else line.heading
            is_entry = line.is_heading or (line.is_listed and line.opens)
            if _is_option(line) or (is_entry and _OPTIONS.fullmatch(section)):
                yield line, "rejected" in f"{section} {line.lead} {line.text[:9]}".lower()


def _is_option(line: Line) -> bool:
    return bool(_OPTIONS.fullmatch(line.lead)) or line.text.lower().startswith("rejected:")
