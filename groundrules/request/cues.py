"""What the wording of an English sentence shows. Every function takes text that `inline.folded` gave."""

import re

from groundrules.model.request import Kind
from groundrules.request import verbs
from groundrules.text.patterns import lazy


def _any(words: str) -> re.Pattern[str]:
    return lazy(rf"\b(?:{words})(?!\w)")


_DONE = lazy(
    r"(?:(?:it|this|that|we|you)(?:'s|'re| is| are| will be) )?(?:done|finished|complete|accepted) (?:when|once|if"
    r"|means):? "
    r"|success (?:is|means|looks like):? ",
    re.IGNORECASE,
)
_CHECK = lazy(r"(?:verify|confirm|check|assert) that |(?:given|when) .{1,600}?\bthen\b")
_PASSING = lazy(r"\b(?:tests?|suite|ci) (?:must|should|needs? to|ha(?:s|ve) to) (?:still )?(?:pass|be green)")
_NON_GOAL = _any(
    r"out[- ]of[- ]scope|(?:not|n't) (?:in|part of) (?:the )?(?:scope|this)|outside the scope|non-goals?|not a goal"
    r"|(?:don't|do not|never|without|must not) touch(?:ing)?|(?<!be )no need (?:to|for)|(?:we|i) (?:don't|do not) need"
    r"|leave [^.]{1,60} (?:alone|as is|untouched|for later)|(?:can|will) (?:wait|come later)|don't (?:bother|worry)"
    r"|(?<!not )(?:in|for|is|be) a (?:separate|follow-up|later) (?:ticket|issue|pr|release)"
    r"|not (?:needed|required) (?:for now|yet|here)"
    r"|we (?:won't|will not) (?:support|add|build|do|handle)"
)
_CONSTRAINT = lazy(
    r"^(?:but |and |please )?(?:no (?:new|extra|additional|breaking|external|third|more than|\w+ changes?|changes?)"
    r"|(?:don't|do not|never) (?!know|think|see|understand|forget)|keep |only use|use only|stay |stick to"
    r"|it (?:must|has to) run)"
    r"|\b(?:(?:must|shall|should|has to|needs? to) (?:still|remain|stay|continue|keep (?:\w+ing|its|the same))"
    r"|(?:must|shall) (?:not|never)"
    r"|(?:must|should|stay|remain|keep)[^.]{0,40} compatib|without (?:breaking|changing|adding)|no new dependenc"
    r"|should(?: not|n't) (?:break|change|affect|exceed))"
)
_LIMIT = _any(r"(?:at most|no more than|under|within|less than|up to|at least|below) \d[\d.,]{0,9} ?[a-z%]{0,12}")
_WISH = _any(
    r"(?<!i )should(?:n't)?(?! i)|shall|must(?! have been)|ought to|needs? to|ha(?:s|ve) to be"
    r"|(?:we|i|users?) (?:need|want)s?"
    r"|(?:would|'d) (?:really |also )?(?:like|love|prefer)|(?:would|'d|might|could) be (?:\w+ )?(?:nice|great|good"
    r"|useful"
    r"|helpful|better|handy|cool|convenient)|(?:the|our|my) (?:goal|aim) is|i wish|is it possible to|(?<!you )wants? to"
    r"|please (?:add|support|allow|make|consider)|feature request|could be improved|^as an? [^.]{1,120} i"
)
_EXPECTATION = _any(
    r"(?:i|we|one)(?:'d| would| was| am|'m)?(?: have| also)? expect(?:ed|ing)?|my expectation"
    r"|(?:is|are) (?:expected|supposed) to"
    r"|(?:expected|correct|desired) (?:result|output|behaviou?r|answer|value) (?:is|would|should)"
)
_TODAY = _any(
    r"currently|today|right now|at the moment|at present|as it stands|no longer|used to"
    r"|(?<!\bif )(?<!\bwhen )there(?:'s| is) no(?! need)"
)
_FAULT = _any(
    r"fail(?:s|ed|ing|ure)?|crash(?:es|ed|ing)?|bug(?:gy)?|broken?|breaks|wrong(?:ly)?|incorrect(?:ly)?|errors?"
    r"|\w{2,40}(?:error|exception)|exception|raises|throws|hangs|leaks?|regression"
    r"|(?:does|do|did|is|are|ca|wo)n't(?! (?:know|think|sure))"
    r"|(?:does|do|did|is|are|can|will) not(?! (?:know|think|sure))|not \w{2,20}(?:ed|ing)|cannot|unable"
    r"|unexpected(?:ly)?|missing|ignore[sd]|inconsisten\w+"
    r"|invalid|slow|too (?:many|long|much)|instead of|loses|lost|drops|segfault|panics?|problems?|no way|impossible"
    r"|false (?:positive|negative)s?|misleading|confusing|silently|lacks?|freezes|stuck|corrupts?|twice|typo|times out"
    r"|poor|bad|inaccurate|messed up|issues? with|mis(?:match|interpret|handle|report|se)\w{0,3}"
    r"|(?<!n't be )(?<!not be )(?<!not )(?:hard|difficult) to (?!say|tell|know)\w+|tedious|cumbersome|awkward|painful"
)
_PROPOSAL = _any(
    r"(?:we|i)(?:'ve| have)? (?:decided|chose|agreed|propose|suggest)|(?:we|i)(?:'ll| will) (?:use|call it|name it)"
    r"|we could"
    r"|let(?:'s| us) (?:just )?(?:use|(?:call|name) (?:it|them|th\w+)|stick|settle|pick|choose|[^.]{1,80} instead)"
    r"|(?:let's|(?:we|i)(?:'ll|'d|'re|'m| will| would| are| am)) (?:just )?go(?:ing)? (?:with|for)|(?:we|i) settled on"
    r"|^(?:decided|agreed)(?=[:,])|^(?:please )?(?:call|name) it (?=`x`|--|\")\S+|i(?:'d| would) (?:call|name) it"
    r"|i(?: am|'m| would|'d) (?:propos|suggest)\w{0,3}"
    r"|(?:fix|solution) (?:is|would|could|might|seems|should)"
    r"|(?:possible|simple|easy|proposed|suggested) (?:fix|solution)"
    r"|(?:can|could|should) be (?:\w+ )?(?:fixed|solved) by"
)
_UNDECIDED = _any(
    r"needs clarification|tbd|to be (?:decided|determined)|(?:not sure|unsure|unclear) (?:whether|if|which)"
)
_REPRODUCING = _any(r"to reproduce|reproduced? (?:with|by|it)|reproducer|minimal example")
_OBSERVABLE = lazy(
    r"[`\d\"]|\b(?:return|print|raise|exit|show|display|output|give|produce|contain|respond|throw|list|appear"
    r"|equal)s?\b"
    r"|\bno (?:error|exception|warning)"
)
_ASIDE = lazy(r"\([^()]{0,300}+\)")
_REPORT = lazy(
    r" (?:is|are|was|were|has|gets?|may|makes|gives|causes|produces|goes|seems|\w++(?<=[^s]s)(?= (?:the|an?|some) )"
    r"|(\w+?)s(?! (?:in|for|of|per) ))(?= \S)"
)
_FOREIGN = lazy(r"[^\W\x00-\x7f]{1,9}|\b(?:und|der|das|ein|eine|mit|le|les|des|pour|el|los|para|con|que|het|een)\b")
_ENGLISH = _any(r"the|an|to|of|and|for|with|is|it|that|should|when|not|on|add|from|this|be")


def declared(words: str) -> Kind | None:
    """The kind that a sentence gives itself in so many words, which holds under any heading."""
    if _DONE.match(words):
        return Kind.CRITERION
    return Kind.NON_GOAL if _NON_GOAL.search(words) and _NON_GOAL.search(_ASIDE.sub("", words)) else None


def implied(words: str) -> Kind | None:
    if _CHECK.match(words) or _PASSING.search(words):
        return Kind.CRITERION
    if _UNDECIDED.search(words):
        return Kind.QUESTION
    is_instruction = verbs.is_work(words)
    if (limit := _CONSTRAINT.search(words)) and not (is_instruction and limit.start()):
        return Kind.CONSTRAINT
    if _PROPOSAL.search(words):
        return Kind.DECISION
    if words.endswith(("?", "？")) and not is_instruction and (words.startswith("should") or not is_wish(words)):
        return Kind.QUESTION
    if is_instruction or is_wish(words):
        return Kind.GOAL
    if _REPRODUCING.search(words):
        return Kind.REPRODUCTION
    return Kind.PROBLEM if is_fault(words) else None


def is_wish(words: str) -> bool:
    return bool(_WISH.search(words) or _EXPECTATION.search(words))


def is_expectation(words: str) -> bool:
    return bool(_EXPECTATION.search(words))


def is_fault(words: str) -> bool:
    return bool(_FAULT.search(words) or _TODAY.search(words))


def is_report(words: str) -> bool:
    """Says what something does, as "Export sorts by id" does and "Export order" doesn't."""
    return any(match[1] is None or match[1] in verbs.VERBS for match in _REPORT.finditer(words))


def is_about_today(words: str) -> bool:
    return bool(_TODAY.search(words))


def is_observable(words: str) -> bool:
    return bool(_OBSERVABLE.search(words))


def sets_limit(words: str) -> bool:
    return bool(_LIMIT.search(words) or _CONSTRAINT.search(words))


def is_english(words: str) -> bool:
    """False only where there is a sign of another language: a terse English list has no sign of either."""
    foreign = len(_FOREIGN.findall(words))
    return foreign <= len(_ENGLISH.findall(words))


def without_done_label(sentence: str) -> str:
    return sentence[match.end() :] if (match := _DONE.match(sentence)) else sentence
