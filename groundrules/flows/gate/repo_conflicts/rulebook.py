"""Decisions or conventions, read once and indexed, so that many requests can be held against them."""

import functools
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from groundrules.evidence.decisions.records import NOT_CHOSEN, NOT_IN_SCOPE
from groundrules.evidence.technologies import Technology, mentions
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.contradictions.clash import clash
from groundrules.flows.gate.repo_conflicts.asks import is_denied
from groundrules.flows.gate.repo_conflicts.prohibitions import Prohibition, prohibitions
from groundrules.flows.gate.repo_conflicts.stances import Stance, stance, taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import term_list
from groundrules.model.evidence import Citation
from groundrules.model.gate import Precedent
from groundrules.model.request import Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

MAX_COMPARED = 6
MAX_BROKEN = 40  # bans, by one sentence; each is then held against all the decisions
SHORT_RULE = 8  # words

_QUESTION = lazy(r"(?i)(?P<what>how \w+ |what |when )?(?:do|does|should|will|is|are|may|can) (?:we )?(?P<rest>.+)\?")
_PRESCRIBES = lazy(
    r"(?i)(?:^\W*|[;:,—] ?)(?:we |always |only |please )*(?:use|prefer|write|store|keep)\b"
    r"|\b(?:must|shall|always|only|hashed with)\b|^(?:all|every) [\w ]{1,40} uses? "
)


class Breach(NamedTuple):
    kind: Literal["technology", "ruled-out", "value"]
    statement: Statement
    precedent: Precedent
    asked: str = ""  # the technology or the thing that the statement wants
    settled: str = ""  # the technology that the precedent chose
    in_code: Citation | None = None  # where the code already goes against the precedent


class Rulebook:
    """Later precedents outweigh earlier ones. A convention chooses a technology only where it prescribes it."""

    def __init__(self, repo_context: RepoContext, precedents: Sequence[Precedent], *, are_decisions: bool) -> None:
        self._repo_context, self._precedents = repo_context, precedents
        self._stances: dict[str, list[tuple[Precedent, Stance]]] = {}
        self._prohibitions: dict[str, list[tuple[Precedent, Prohibition]]] = {}
        self._by_term: dict[str, list[int]] = {}
        chosen_in: dict[tuple[str, str], set[Technology]] = {}
        for index, precedent in enumerate(precedents):
            text = _in_full(precedent)
            chosen, refused = stance(text)
            if not (are_decisions or refused or _PRESCRIBES.search(precedent.text)):
                chosen = ()
            taken = chosen_in.setdefault((precedent.citation.path, precedent.title), set())
            taken.update(chosen)
            if precedent.text.startswith(NOT_CHOSEN):  # options often differ in something else than their technology
                chosen, refused = (), tuple(technology for technology in refused if technology not in taken)
            for family in {technology.family for technology in (*chosen, *refused)}:
                own = Stance(*(tuple(t for t in side if t.family == family) for side in (chosen, refused)))
                self._stances.setdefault(family, []).append((precedent, own))
            # One plain word, picked from a long rule, is advice on style more often than a ban.
            is_plain = are_decisions or len(text.split()) <= SHORT_RULE
            for prohibition in (p for p in prohibitions(text) if is_plain or p.name or len(p.needs) > 1):
                key = max(prohibition.needs or terms(prohibition.name), default="")
                self._prohibitions.setdefault(key, []).append((precedent, prohibition))
            # A bare name of what is ruled out makes no claim that another could clash with.
            for term in () if re.match(rf"\W*(?:No |{NOT_CHOSEN}|{NOT_IN_SCOPE})", text) else terms(text):
                self._by_term.setdefault(term, []).append(index)

    def breaches(self, statement: Statement) -> Iterator[Breach]:
        """The plainest first."""
        for technology in taken_up(statement.text):
            yield from self._rival(statement, technology)
        bans = (pair for term in ("", *sorted(terms(statement.text))) for pair in self._prohibitions.get(term, ()))
        for precedent, ban in islice((pair for pair in bans if pair[1].is_broken_by(statement.text)), MAX_BROKEN):
            yield Breach("ruled-out", statement, precedent, ban.words)
        for precedent in self._about(statement.text):
            if clash(_in_full(precedent), statement.text):
                yield Breach("value", statement, precedent)

    def chooses(self, name: str) -> bool:
        stances = (own for family in self._stances.values() for _, own in family)
        return any(technology.name == name for own in stances for technology in own.chosen)

    def adopts(self, name: str) -> bool:
        """Whether a precedent names the package without turning it down."""
        named = lazy(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])")
        texts = (precedent.text for precedent in self._precedents)
        return any((match := named.search(text)) and not is_denied(text, match.start()) for text in texts)

    def sides_with(self, breach: Breach) -> bool:
        """Whether one of these precedents commits the same breach as the request, and came after what it breaks."""
        rule, asked = _in_full(breach.precedent), breach.statement.text
        forbidden = list(prohibitions(rule))
        since = self._precedents.index(breach.precedent) if breach.precedent in self._precedents else -1
        later = [p for p in (*self._about(asked), *self._about(rule)) if self._precedents.index(p) > since]
        return any(
            not clash(text, asked) and (clash(rule, text) or any(p.is_broken_by(text) for p in forbidden))
            for text in map(_in_full, later)
        )

    def _about(self, text: str) -> list[Precedent]:
        shared = Counter(index for term in terms(text) for index in self._by_term.get(term, ()))
        closest = sorted(shared, key=lambda index: (-shared[index], -index))[:MAX_COMPARED]
        return [self._precedents[i] for i in closest if shared[i] >= min(2, len(terms(_in_full(self._precedents[i]))))]

    def _rival(self, statement: Statement, wanted: Technology) -> Iterator[Breach]:
        stances = [pair for pair in self._stances.get(wanted.family, ()) if _covers(pair[0], statement, wanted)]
        naming = [pair for pair in stances if wanted in (*pair[1].chosen, *pair[1].refused)]
        choosing = [pair for pair in stances if pair[1].chosen]
        if not (naming or choosing) or (naming and wanted in naming[-1][1].chosen):
            return
        plain = [pair for pair in choosing if pair[1] == choosing[-1][1] and _PRESCRIBES.search(pair[0].text)]
        precedent, own = (naming or plain or choosing)[-1]
        settled = own.chosen or next((s.chosen for p, s in choosing if p.title == precedent.title), ())
        in_use = usage(self._repo_context).of
        in_code = None if wanted.is_side_by_side and settled else in_use(wanted)
        if naming and settled and in_use(settled[0]):
            in_code = None  # what is left of a banned technology does not lift the ban
        yield Breach("technology", statement, precedent, wanted.name, settled[0].name if settled else "", in_code)


def unrelated(breaches: Iterable[Breach]) -> list[Breach]:
    """Of one sentence's breaches, those that are not an earlier one over again."""
    found: list[Breach] = []
    for breach in breaches:
        if not any(_repeats(breach, earlier) for earlier in found):
            found.append(breach)
    return found


def _repeats(breach: Breach, earlier: Breach) -> bool:
    if breach.kind == "technology":
        return breach.asked == earlier.asked
    rule = terms(breach.precedent.text)
    is_named = bool(rule & terms(f"{earlier.asked} {earlier.settled}"))
    return is_named or 2 * len(rule & terms(earlier.precedent.text)) >= len(rule) or earlier.kind == "value"


def _in_full(precedent: Precedent) -> str:
    """ "No", or "14 days", as a sentence made of the question that it answers."""
    asked = _QUESTION.fullmatch(precedent.title) if len(precedent.text.split()) < 5 else None
    if not asked or precedent.text.startswith(NOT_CHOSEN):
        return precedent.text
    if not asked["what"] and (answer := re.match(r"(?i)(yes|no)\b", precedent.text)):
        return f"We {'will not ' * (answer[1].lower() == 'no')}{asked['rest']}"
    return f"{asked['rest']} {precedent.text}" if re.match(r"\d", precedent.text) else precedent.text


def _covers(precedent: Precedent, statement: Statement, wanted: Technology) -> bool:
    """A choice that was made for the tests says nothing of production."""
    names = terms(" ".join(precedent.text[start:end] for _, start, end in mentions(precedent.text)))
    text = re.split(r"\b(?:because|since)\b", precedent.text)[0]
    asked = terms(" ".join((statement.text, *statement.headings)))
    if wanted.is_side_by_side:
        subject = terms(f"{text} {precedent.title}") - names - term_list("decision_filler")
        if wanted.family == "letter case":  # keys, classes and files each have their own
            subject -= terms("name naming named style convention prefer every")
            return bool(subject) and len(subject & asked) >= min(2, len(subject))
        is_general = wanted.family == "language" and terms(text) - names <= term_list("decision_filler") | terms(
            "language code project"
        )
        return is_general or any(
            a.startswith(s) or s.startswith(a) for s in subject for a in asked - term_list("decision_filler")
        )
    purposes = " ".join(re.findall(r"(?i)\b(?:for|in|during) ((?:\S+ ?){1,3})", f"{text} . {precedent.title}"))
    narrow = terms(purposes) & term_list("narrow_purposes") - terms(wanted.family)
    return not narrow or bool(narrow & asked)


@functools.lru_cache(maxsize=4)
def decided(repo_context: RepoContext) -> Rulebook:
    return Rulebook(repo_context, repo_context.decisions, are_decisions=True)


@functools.lru_cache(maxsize=64)
def laid_down(repo_context: RepoContext, folder: str) -> Rulebook:
    return Rulebook(repo_context, by_folder(repo_context)[folder], are_decisions=False)


@functools.lru_cache(maxsize=4)
def by_folder(repo_context: RepoContext) -> dict[str, list[Precedent]]:
    """The conventions, by the folder that they govern: an instruction file below the root speaks only for its own."""
    found: dict[str, list[Precedent]] = {"": []}
    for precedent in repo_context.conventions:
        folder, name = posixpath.split(precedent.citation.path)
        is_nested = name.upper().startswith(("AGENT", "CLAUDE", "GEMINI")) and not folder.startswith(".")
        found.setdefault(folder if is_nested else "", []).append(precedent)
    return found
