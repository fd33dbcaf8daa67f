"""Parses a text into claims, one for each sentence."""

import functools
import re

from groundrules.flows.gate.contradictions.amounts import MARK, Amount, marked
from groundrules.flows.gate.contradictions.claim import Claim, Order
from groundrules.flows.gate.contradictions.clause import Clause
from groundrules.flows.gate.contradictions.lexicon import VERB_AXES, Choice, choice, meaning, stem, stems
from groundrules.flows.gate.contradictions.limits import normalise_limits
from groundrules.flows.gate.contradictions.places import without_places
from groundrules.flows.gate.word_lists import standardised, word_list
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

_LONGEST = 400  # a longer clause says too much to be matched with another
_LITERAL = lazy(r"`([^`]{1,200})`|\"([^\"]{1,200})\"|“([^”]{1,200})”|(?<!\S)((?:--?|~?/)[a-z][\w/{}:=-]*)")
_PLAIN_LITERAL = lazy(r"\d[\d.,]* ?[a-zA-Z%]{0,7}")
_TOKEN = lazy(rf"{MARK}\d+|¤\d+|\w+(?:\.\w+)*|[,;:]")
_NAMED = lazy(
    r"\b(?:defaults? to|(?P<axis>sort|redirect|group)\w* (?:\w+ ){0,4}?(?:by|to)|named|called|labell?ed|titled"
    r"|renamed? \S+ to|(?:default|name|label|title|prefix|separator|delimiter)\b(?: \w+){0,4}? (?:is|be|reads?))"
    r" (?:the |an? |their )?(?P<value>¤\d+|(?!(?:be|not|default)\b)[a-z]+(?: (?!default|in\b|after|on\b)[a-z]+)??)"
    r"(?= *(?:$|,|(?:default|in|after|when|on|for)\b))"
)
_ORDERS = {"before": ("time", 1), "after": ("time", -1), "outranks": ("rank", 1), "yields": ("rank", -1)}


@functools.lru_cache(maxsize=16384)
def claims(text: str) -> tuple[Claim, ...]:
    clauses = (clause for clause in split_sentences(text) if len(clause) <= _LONGEST and not clause.endswith("?"))
    return tuple(_Parser(clause).read() for clause in clauses)


class _Parser(Clause):
    def __init__(self, clause: str) -> None:
        self.literals: list[str] = []
        clause, places = without_places(re.sub(f"[{MARK}¤]", " ", clause.replace("’", "'")))
        text, self.amounts = marked(_LITERAL.sub(self._set_aside, clause))
        text = standardised(text.lower().rstrip(". !"))
        self.claim = Claim(wording=frozenset(_TOKEN.findall(text)), places=places)
        super().__init__(_TOKEN.findall(_NAMED.sub(self._take_name, text, count=1)), self.claim)
        self.in_condition = self.in_only = False
        self.places: list[tuple[int, str]] = []

    def _set_aside(self, match: re.Match[str]) -> str:
        literal = match[match.lastindex or 0]
        if _PLAIN_LITERAL.fullmatch(literal):
            return literal
        self.literals.append(literal)
        return f" ¤{len(self.literals) - 1} "

    def _take_name(self, match: re.Match[str]) -> str:
        value = match["value"]
        if any(map(choice, value.split())) or (value.endswith("ed") and not match["axis"]):
            return match[0]
        said = self.literals[int(value[1:])] if value[0] == "¤" else value
        key = " ".join(sorted(meaning(word) for word in said.lower().split()))
        axis = match["axis"] or "name"
        self.claim.choices[axis] = Choice(axis, key, said)
        return match[0][: match.start("value") - match.start()]

    def read(self) -> Claim:
        claim = self.claim
        claim.is_instruction = bool(self.tokens) and self.tokens[0] == self.tokens[0].rstrip("s") and self._is_verb(0)
        for at, token in enumerate(self.tokens):
            if token[0] == MARK:
                self._amount(at, self.amounts[int(token[1:])])
            elif token in word_list("joints"):
                self._joint(at, token)
            else:
                self._word(at, token)
        if "only" in self.tokens[-1:] and self.places:
            self._reserve_last()
        normalise_limits(claim)
        self._read_order()
        return claim

    def _joint(self, at: int, token: str) -> None:
        claim = self.claim
        if token in word_list("negations") and (self.in_condition or self._token(at - 1) in word_list("places")):
            self._keep(at, "not", is_narrowing=True)
        elif token in word_list("negations"):
            claim.is_negated = not claim.is_negated
        elif token == "all" and self.in_condition:
            self._keep(at, token, is_narrowing=True)
        elif token == "only":
            self.in_only = not self._token(at + 1).startswith(MARK)
        elif token in word_list("conditions"):
            self.in_condition, self.lead = True, token
            if token in ("unless", "except", "otherwise", "until"):
                self._keep(at, token, is_narrowing=True)
        elif token in word_list("prepositions"):
            self.lead = token
            self.in_only = self.in_only and not claim.only
        elif token in (",", ";", ":", "then"):
            self.in_condition, self.in_only, self.lead = False, False, ""
        elif token in word_list("auxiliaries") and not self.in_condition:
            claim.is_possibility |= token == "can"
            self.in_only, self.lead = self.in_only and not claim.only, ""

    def _word(self, at: int, token: str) -> None:
        claim = self.claim
        if token[0] == "¤":
            self._keep(at, f"`{self.literals[int(token[1:])]}`", is_narrowing=True)
            return
        word = meaning(token)
        claim.is_possibility |= word in stems("offers") and not self.in_condition
        if word in stems("value_leads") and self._is_verb(at) and not self.in_condition:
            self.lead = ""
        if word in stems("refusals") and not self.in_condition:
            claim.is_negated = not claim.is_negated
        elif (chosen := choice(token)) and self._is_chosen(at, chosen):
            if claim.choices.setdefault(chosen.axis, chosen).value != chosen.value:
                self._keep(at, chosen.value, is_narrowing=True)
        elif word not in stems("light") and token not in ("forever", "indefinitely", "unlimited"):
            is_verb = self._is_verb(at)
            self.in_only = self.in_only and not (is_verb and claim.only)
            is_compound = self._modifies(at) or self._modifies(at - 1)
            if self._modifies(at):
                claim.heads[word] = meaning(self._token(at + 1))
            is_counted = any(self._token(at - back).startswith(MARK) for back in (1, 2))
            narrows = self.lead in word_list("places") or (is_compound and not is_counted) or word in stems("scopes")
            self._keep(at, chosen.value if chosen else word, is_narrowing=narrows or not token.isalpha())

    def _is_chosen(self, at: int, chosen: Choice) -> bool:
        """Tell whether the word picks a value. In "private posts" and "a button to hide it" it names a thing."""
        before = self._token(at - 1)
        if self.in_condition or self.in_only or self.claim.wording.issuperset(("from", "to")) & chosen.is_one_of_many:
            return False
        if chosen.axis == "need":
            return before not in ("the", "a", "an", "all")
        if chosen.axis in VERB_AXES:
            is_participle = self._token(at).endswith(("ed", "en")) and self._is_noun(at + 1)
            is_offered = "can" in self.tokens[:at] and chosen.axis != "visibility"
            is_taken = any(axis in VERB_AXES for axis in self.claim.choices)
            is_named = (
                before in ("the", "a", "an", "to") and "default" not in self.tokens and "defaults" not in self.tokens
            )
            is_last_noun = self._token(at) in ("list", "view") and at > 0 and before not in word_list("auxiliaries")
            return not (is_participle or is_offered or is_taken or is_named or is_last_noun)
        is_attribute = self._is_noun(at + 1) and stem(self._token(at + 1)) not in stems("settings")
        is_subject = at == 0 or (at == 1 and before in word_list("grammar"))
        return not is_attribute and self.lead != "for" and (not is_subject or "default" in self.tokens)

    def _keep(self, at: int, word: str, *, is_narrowing: bool) -> None:
        claim = self.claim
        claim.topic.add(word)
        claim.leads.setdefault(word, self.lead)
        self.places.append((at, word))
        if is_narrowing or self.in_condition:
            claim.narrowing.add(word)
        if self.in_condition:
            claim.conditions.add(word)
        if self.in_only and not (self._is_verb(at) and not self._token(at).endswith("ed")):
            claim.only.add(word)

    def _amount(self, at: int, amount: Amount) -> None:
        before = self._token(at - 1)
        if self.in_condition or self._is_label(at, amount):
            self._keep(at, f"{amount.bound} {amount.low:g} {amount.dimension}", is_narrowing=True)
            return
        if amount.bound == "exact" and (before == "only" or (amount.period and stem(before) == "allow")):
            amount = amount._replace(bound="most")
        amount = amount._replace(counted=stem(self._token(at + 1)), things=self._things(at))
        self.claim.amounts.append(amount._replace(selects=amount.is_strict and self._is_noun(at - 1)))
        self.lead = ""

    def _reserve_last(self) -> None:
        """Read an "only" at the end, as in "PNG only" and "admins only"."""
        before = self._token(len(self.tokens) - 2)
        last = choice(self._token(len(self.tokens) - 3) if stem(before) in stems("light") else before)
        if last and last.is_one_of_many and self.claim.choices.pop(last.axis, None):
            self._keep(len(self.tokens) - 2, last.value, is_narrowing=True)
        if not last or last.is_one_of_many:
            self.claim.only = {self.places[-1][1]}

    def _read_order(self) -> None:
        pivots = [at for at, token in enumerate(self.tokens) if token in _ORDERS]
        if len(pivots) != 1:
            return
        relation, direction = _ORDERS[self.tokens[pivots[0]]]
        pivot = pivots[0]
        if pivot == 0 and "," in self.tokens:
            pivot, direction = self.tokens.index(","), -direction
        places = [(at, word) for at, word in self.places if at != pivots[0]]
        sides = [frozenset(w for at, w in places if at < pivot), frozenset(w for at, w in places if at > pivot)]
        if all(sides):
            self.claim.order = Order(relation, *sides[::direction])
            self.claim.topic.discard(stem(self.tokens[pivots[0]]))
