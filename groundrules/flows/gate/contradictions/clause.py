"""Tells what part each word and number plays in a clause."""

import re

from groundrules.flows.gate.contradictions.amounts import MARK, Amount
from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import actions, meaning, stem, stems
from groundrules.flows.gate.word_lists import word_list


class Clause:
    def __init__(self, tokens: list[str], claim: Claim) -> None:
        self.tokens = tokens
        self.claim = claim  # as far as it has been read
        self.lead = ""  # the preposition that the current word stands under

    def _token(self, at: int) -> str:
        return self.tokens[at] if 0 <= at < len(self.tokens) else ""

    def _is_verb(self, at: int) -> bool:
        before = self._token(at - 1)
        if before in ("the", "a", "an", "each", "every", "all", "their") or before in word_list("places"):
            return False
        if at == 0 and self._token(1) not in word_list("joints") and self._token(2) in word_list("auxiliaries"):
            return False
        if self._token(at + 1) in word_list("auxiliaries"):
            return False
        if (
            self.claim.is_instruction
            and at
            and before not in word_list("joints")
            and not self._token(at).endswith(("ed", "ing"))
        ):
            return False
        return stem(self._token(at)) in actions() or before in ("must", "should", "can", "will", "be", "not")

    def _is_noun(self, at: int) -> bool:
        token = self._token(at)
        is_word = bool(token) and token not in word_list("joints") and token[0] != MARK and token != "default"
        return is_word and not token.endswith("ly") and not self._is_verb(at)

    def _modifies(self, at: int) -> bool:
        """Tell whether a noun stands before another. A plural is followed by its verb instead."""
        is_plural = re.search(r"[^su]s$", self._token(at)) and not self._token(at + 1).endswith("s")
        return self._is_noun(at) and self._is_noun(at + 1) and not is_plural

    def _things(self, at: int) -> tuple[str, ...]:
        found = []
        for token in self.tokens[at + 1 : at + 4]:
            if token in word_list("joints") or not token.isalpha() or token == "default":
                break
            found.append(meaning(token))
            if token.endswith("s"):
                break
        return tuple(found)

    def _is_label(self, at: int, amount: Amount) -> bool:
        """Tell whether the number says which one, as in "handler 2", and not how many."""
        before, after = self._token(at - 1), self._token(at + 1)
        if amount.dimension == "ordinal":
            return self._is_noun(at + 1) or self.lead not in ("on", "by", "of")
        if amount.dimension != "count" or amount.lead or amount.period:
            return False
        is_value = before in stems("value_leads") or stem(before) in stems("quantities")
        if amount.bound != "exact":  # "handlers 1 to 5"
            is_start = after.startswith(MARK) and not self._things(at + 1) and self._is_noun(at - 1) and not is_value
            return is_start or (before.startswith(MARK) and not self.claim.amounts)
        if (
            before in word_list("numbered")
            or after in word_list("test_outcomes")
            or (self.lead in ("on", "for") and 100 <= amount.low < 600)
        ):
            return True
        if amount.words[0].isalpha():
            is_named = amount.words.lower() not in ("once", "twice", "thrice") and self._is_noun(at - 1)
            return (before == "the" and amount.words == "one") or (is_named and not is_value and not self._things(at))
        if is_value:
            return False
        if not self._things(at):
            return self._is_noun(at - 1) or (before in ("and", ",") and not self.claim.amounts)
        is_counting = after.endswith("s") and not self._token(at + 2).startswith((MARK, "¤", "the"))
        is_counting &= not (self.claim.is_instruction and at == 2 and not before.endswith("s"))
        return (at == 0 or self._is_noun(at - 1)) and not is_counting
