"""Wording that nobody could check."""

from groundrules.flows.gate.completeness.vocabulary import any_of, particulars
from groundrules.request import cues, verbs
from groundrules.request.inline import folded
from groundrules.text.patterns import lazy

_QUOTED = lazy(r"\"[^\"]{1,200}+\"|“[^”]{1,200}+”|(?<!\w)'[^']{1,80}+'(?!\w)")
_VAGUE = any_of(
    r"correctly|properly|as (?:expected|intended|designed|it should)|appropriately(?!-)|gracefully|smoothly|seamlessly?"
    r"|(?<!how it )(?<!the )works"
    r"|(?:(?<=should )|(?<=must )|(?<=shall )|(?<=to )|(?<=still )|(?<=all )|(?<=just ))work"
    r"|(?:(?<=is )|(?<=are )|(?<=be ))(?:working|fine|correct|good|great|nice|better|improved|clean|simple|easy"
    r"|secure|stable|functional|polished|modern|smooth)(?=\W*$|,| and | enough)"
    r"|(?<!the )(?<!my )(?<!their )work(?= well| fine|\W*$)"
    r"|(?<!\d )(?<!click )(?<!clicks )(?<!press )(?<!presses )ok(?:ay)?(?! button| status| response)"
    r"|(?:looks?|feels?) (?:good|nice|right|better|great|fine|professional|modern|clean)|no (?:more )?(?:bugs|issues"
    r"|problems)|bug-free|(?<!fail )(?<!fails )(?<!-)fast(?:er)?(?!-)|quick(?:ly|er)?(?= and |\W*$)|quickly|snappy"
    r"|performant|efficient(?:ly)?|responsive|scalable|robust|reliabl[ey]|user[- ]friendly|intuitive(?:ly)?"
    r"|easy to (?:use|understand)|(?:good|acceptable|reasonable|better) (?:performance|time|speed|ux|experience)"
    r"|high[- ]quality|(?:is|are) (?:happy|satisfied)"
)
_MEASURE = lazy(
    r"\d ?(?:%|(?:ms|s|x|[kmg]i?b|fps|rps|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|clicks?|steps?)\b)"
    r"|(?:under|within|below|than|at most|at least|[<>≤≥]=?) ?(?:\d|(?:a|one|two|three|five|ten|half) )"
)
_VALUE = lazy(r"[`\d]")
_SEEN = "appear contain equal exit output produce respond redirect receive match exist report say open offer prompt"
_ACTIONS = (verbs.VERBS | frozenset(_SEEN.split())) - {"handle", "support", "do", "make", "improve", "look", "run"}
_VERB = lazy(r"\b(?:(?:should|shall|must|can|will|not|and|to) (?=([a-z]++) )|([a-z]{2,20})s (?!of |is |are |work))")
_TESTED = any_of(r"(?:tests?|suite|ci|`x`) (?:\w+ ){0,2}(?:pass(?:es)?|succeeds?|green)|exits? (?:with )?(?:code )?\d")
_REACH = 160  # characters after a verb in which its object is looked for


def vague_words(criterion: str) -> list[str]:
    """The words that make a criterion unobservable. Empty if it also says something that can be seen or measured."""
    outcome = _QUOTED.sub("`x`", folded(criterion)).rpartition(" then ")[2]
    found = list(dict.fromkeys(_VAGUE.findall(outcome)))
    return [] if not found or not cues.is_english(outcome) or _is_observable(outcome) else found


def _is_observable(outcome: str) -> bool:
    if _MEASURE.search(outcome) or _TESTED.search(outcome):
        return True
    for match in _VERB.finditer(outcome):
        verb = match[1] or match[2]
        if verb in _ACTIONS or verb.removesuffix("e") in _ACTIONS:
            rest = outcome[match.end() + len(match[1] or "") : match.end() + _REACH].strip()
            if not _VAGUE.match(rest) and (_VALUE.search(rest) or len(particulars(_VAGUE.sub("", rest))) > 1):
                return True
    return False
