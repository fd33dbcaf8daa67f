"""Tells whether an idea names anything that could be shipped first."""

from groundrules.flows.start import tables
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_IMITATION = lazy(r"(?i)\b(?:the next|a better|the new|(?:something |an app )?like) \w+|\b\w+[- ](?:killer|clone)\b")
_SWEEPING = lazy(
    r"(?i)\b(?:every(?:thing|one|body)|anything|all[- ]in[- ]one|super[- ]?app|it all|all (?:\w+ ){0,2}"
    r"(?:problems|needs)"
    r"|the world|revolutioni[sz]\w+|disrupt\w*|(?:life|lives|things) (?:better|easier))\b"
)
_FIELD = r"[\w/-]{1,30}(?: (?!(?:an?|the|my|your|their|to|for|of|in|and)\b)[\w/-]{1,30})?"
_FIELDS = lazy(
    rf"(?i)(?:[:.,(—–]| -| including| like| with| from) ?(?:an? )?{_FIELD}"
    rf"(?:(?:,? (?:and|or|plus|to|[&+]) |, )(?:an? )?{_FIELD}){{2,20}}(?=[.!)]|\s*$)"
)


def is_too_broad(text: str) -> bool:
    """Tell whether the text names nothing concrete. Text in another script is never judged."""
    if not text.strip() or any(letter.isalpha() and letter > "\u024f" for letter in text):
        return False
    rest = _IMITATION.sub(" ", text)
    is_sweeping = bool(_SWEEPING.search(text))
    if is_sweeping and not terms(_SWEEPING.sub(" ", _FIELDS.sub(" ", rest))) - tables.stems("empty_words"):
        return True  # listing what "everything" takes in does not narrow it
    return len(terms(_SWEEPING.sub(" ", rest)) - tables.stems("empty_words")) <= (1 if is_sweeping else 0) and bool(
        terms(text)
    )
