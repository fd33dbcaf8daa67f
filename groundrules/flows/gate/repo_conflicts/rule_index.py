"""Indexes decisions or conventions once, so that many requests can be compared with them."""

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
from groundrules.flows.gate.repo_conflicts.prohibitions import Prohibition, prohibitions
from groundrules.flows.gate.repo_conflicts.requested import is_denied
from groundrules.flows.gate.repo_conflicts.technology_choices import Choices, choices_in, taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.word_lists import pattern, term_list
from groundrules.model.evidence import Citation
from groundrules.model.gate import WrittenRule
from groundrules.model.request import Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

MAX_COMPARED = 6
MAX_BROKEN = 40  # bans, by one sentence; each is then held against all the decisions
SHORT_RULE = 8  # words

_QUESTION = lazy(r"(?i)(?P<what>how \w+ |what |when )?(?:do|does|should|will|is|are|may|can) (?:we )?(?P<rest>.+)\?")


class Violation(NamedTuple):
    kind: Literal["technology", "ruled-out", "value"]
    statement: Statement
    rule: WrittenRule
    asked: str = ""  # the technology or the thing that the statement wants
    settled: str = ""  # the technology that the rule chose
    in_code: Citation | None = None  # where the code already goes against the rule


class RuleIndex:
    """Finds the rules that a statement breaks. Later rules outweigh earlier ones."""

    def __init__(self, repo_context: RepoContext, rules: Sequence[WrittenRule], *, are_decisions: bool) -> None:
        self._repo_context, self._rules = repo_context, rules
        self._choices: dict[str, list[tuple[WrittenRule, Choices]]] = {}
        self._prohibitions: dict[str, list[tuple[WrittenRule, Prohibition]]] = {}
        self._by_term: dict[str, list[int]] = {}
        chosen_in: dict[tuple[str, str], set[Technology]] = {}
        for index, rule in enumerate(rules):
            text = _in_full(rule)
            chosen, refused = choices_in(text)
            if not (are_decisions or refused or pattern("prescribes").search(rule.text)):
                chosen = ()
            taken = chosen_in.setdefault((rule.citation.path, rule.title), set())
            taken.update(chosen)
            if rule.text.startswith(NOT_CHOSEN):  # options often differ in something else than their technology
                chosen, refused = (), tuple(technology for technology in refused if technology not in taken)
            for family in {technology.family for technology in (*chosen, *refused)}:
                own = Choices(*(tuple(t for t in side if t.family == family) for side in (chosen, refused)))
                self._choices.setdefault(family, []).append((rule, own))
            # One plain word, picked from a long broken, is advice on style more often than a ban.
            is_plain = are_decisions or len(text.split()) <= SHORT_RULE
            for prohibition in (p for p in prohibitions(text) if is_plain or p.name or len(p.needs) > 1):
                key = max(prohibition.needs or terms(prohibition.name), default="")
                self._prohibitions.setdefault(key, []).append((rule, prohibition))
            # A bare name of what is ruled out makes no claim that another could clash with.
            for term in () if re.match(rf"\W*(?:No |{NOT_CHOSEN}|{NOT_IN_SCOPE})", text) else terms(text):
                self._by_term.setdefault(term, []).append(index)

    def violations(self, statement: Statement) -> Iterator[Violation]:
        """Yield the rules that the statement breaks, the plainest first."""
        for technology in taken_up(statement.text):
            yield from self._rival(statement, technology)
        bans = (pair for term in ("", *sorted(terms(statement.text))) for pair in self._prohibitions.get(term, ()))
        for rule, ban in islice((pair for pair in bans if pair[1].is_broken_by(statement.text)), MAX_BROKEN):
            yield Violation("ruled-out", statement, rule, ban.words)
        for rule in self._about(statement.text):
            if clash(_in_full(rule), statement.text):
                yield Violation("value", statement, rule)

    def chooses(self, name: str) -> bool:
        choices = (own for family in self._choices.values() for _, own in family)
        return any(technology.name == name for own in choices for technology in own.chosen)

    def adopts(self, name: str) -> bool:
        """Tell whether a rule names the package without turning it down."""
        named = lazy(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])")
        texts = (rule.text for rule in self._rules)
        return any((match := named.search(text)) and not is_denied(text, match.start()) for text in texts)

    def sides_with(self, violation: Violation) -> bool:
        """Tell whether one of these rules does what the request does, and came after the rule that it breaks."""
        broken, asked = _in_full(violation.rule), violation.statement.text
        forbidden = list(prohibitions(broken))
        since = self._rules.index(violation.rule) if violation.rule in self._rules else -1
        later = [p for p in (*self._about(asked), *self._about(broken)) if self._rules.index(p) > since]
        return any(
            not clash(text, asked) and (clash(broken, text) or any(p.is_broken_by(text) for p in forbidden))
            for text in map(_in_full, later)
        )

    def _about(self, text: str) -> list[WrittenRule]:
        shared = Counter(index for term in terms(text) for index in self._by_term.get(term, ()))
        closest = sorted(shared, key=lambda index: (-shared[index], -index))[:MAX_COMPARED]
        return [self._rules[i] for i in closest if shared[i] >= min(2, len(terms(_in_full(self._rules[i]))))]

    def _rival(self, statement: Statement, wanted: Technology) -> Iterator[Violation]:
        choices = [pair for pair in self._choices.get(wanted.family, ()) if _covers(pair[0], statement, wanted)]
        naming = [pair for pair in choices if wanted in (*pair[1].chosen, *pair[1].refused)]
        choosing = [pair for pair in choices if pair[1].chosen]
        if not (naming or choosing) or (naming and wanted in naming[-1][1].chosen):
            return
        plain = [pair for pair in choosing if pair[1] == choosing[-1][1] and pattern("prescribes").search(pair[0].text)]
        rule, own = (naming or plain or choosing)[-1]
        settled = own.chosen or next((s.chosen for p, s in choosing if p.title == rule.title), ())
        in_use = usage(self._repo_context).of
        in_code = None if wanted.is_side_by_side and settled else in_use(wanted)
        if naming and settled and in_use(settled[0]):
            in_code = None  # what is left of a banned technology does not lift the ban
        yield Violation("technology", statement, rule, wanted.name, settled[0].name if settled else "", in_code)


def distinct_violations(violations: Iterable[Violation]) -> list[Violation]:
    """Drop those of one sentence's violations that only repeat an earlier one."""
    found: list[Violation] = []
    for violation in violations:
        if not any(_repeats(violation, earlier) for earlier in found):
            found.append(violation)
    return found


def _repeats(violation: Violation, earlier: Violation) -> bool:
    if violation.kind == "technology":
        return violation.asked == earlier.asked
    broken = terms(violation.rule.text)
    is_named = bool(broken & terms(f"{earlier.asked} {earlier.settled}"))
    return is_named or 2 * len(broken & terms(earlier.rule.text)) >= len(broken) or earlier.kind == "value"


def _in_full(rule: WrittenRule) -> str:
    """Make a sentence of a short answer, such as "No" or "14 days", and the question that it answers."""
    asked = _QUESTION.fullmatch(rule.title) if len(rule.text.split()) < 5 else None
    if not asked or rule.text.startswith(NOT_CHOSEN):
        return rule.text
    if not asked["what"] and (answer := re.match(r"(?i)(yes|no)\b", rule.text)):
        return f"We will not {asked['rest']}" if answer[1].lower() == "no" else f"We {asked['rest']}"
    return f"{asked['rest']} {rule.text}" if re.match(r"\d", rule.text) else rule.text


def _covers(rule: WrittenRule, statement: Statement, wanted: Technology) -> bool:
    """Tell whether a rule's choice applies here. One that was made for the tests says nothing of production."""
    names = terms(" ".join(rule.text[start:end] for _, start, end in mentions(rule.text)))
    text = re.split(r"\b(?:because|since)\b", rule.text)[0]
    asked = terms(" ".join((statement.text, *statement.headings)))
    if wanted.is_side_by_side:
        subject = terms(f"{text} {rule.title}") - names - term_list("decision_filler")
        if wanted.family == "letter case":  # keys, classes and files each have their own
            subject -= terms("name naming named style convention prefer every")
            return bool(subject) and len(subject & asked) >= min(2, len(subject))
        is_general = wanted.family == "language" and terms(text) - names <= term_list("decision_filler") | terms(
            "language code project"
        )
        return is_general or any(
            a.startswith(s) or s.startswith(a) for s in subject for a in asked - term_list("decision_filler")
        )
    purposes = " ".join(re.findall(r"(?i)\b(?:for|in|during) ((?:\S+ ?){1,3})", f"{text} . {rule.title}"))
    narrow = terms(purposes) & term_list("narrow_purposes") - terms(wanted.family)
    return not narrow or bool(narrow & asked)


@functools.lru_cache(maxsize=4)
def decision_index(repo_context: RepoContext) -> RuleIndex:
    return RuleIndex(repo_context, repo_context.decisions, are_decisions=True)


@functools.lru_cache(maxsize=64)
def convention_index(repo_context: RepoContext, folder: str) -> RuleIndex:
    return RuleIndex(repo_context, by_folder(repo_context)[folder], are_decisions=False)


@functools.lru_cache(maxsize=4)
def by_folder(repo_context: RepoContext) -> dict[str, list[WrittenRule]]:
    """Group the conventions by the folder that they govern. A nested instruction file governs only its own."""
    found: dict[str, list[WrittenRule]] = {"": []}
    for rule in repo_context.conventions:
        folder, name = posixpath.split(rule.citation.path)
        is_nested = name.upper().startswith(("AGENT", "CLAUDE", "GEMINI")) and not folder.startswith(".")
        found.setdefault(folder if is_nested else "", []).append(rule)
    return found
