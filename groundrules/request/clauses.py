"""What a wish says besides: a result that can be checked, the trouble that it is to end, or what it leaves out."""

from itertools import islice

from groundrules.request import cues, verbs
from groundrules.request.inline import folded
from groundrules.text.code_spans import masked
from groundrules.text.patterns import lazy

_RESULTS = (
    "return|print|raise|exit|show|display|output|give|produce|contain|respond|throw|list|equal|yield|emit|redirect"
    "|fail|report|write|answer|say"
)
_MODAL = r"(?:should|must|shall|ought to|needs? to|has to)(?:n't)?(?: (?:not|then|also|now|always|only|just))?"
_PROMISE = lazy(rf"\b{_MODAL} (?:(?:{_RESULTS}|result in|be (?:rejected|refused))\b|(?:be|get) (?:an? )?(?=[`\d\"]))")
_VALUE = lazy(
    r"[`\"“]|(?<![\w.-])\d|\b(?:zero|one|two|three|nothing|empty|true|false|null|none|stderr|stdout"
    r"|an? (?:\w+ )?(?:warning|error)|\w{2,40}(?:error|exception)|the (?:number|count|total|sum) of)\b"
)
_OWN_CLAUSE = lazy(rf"(?i)(?:[:;,]| [-–—]| and| so that) (?:and )?(?=(?:it|this|they|the \w+|`x+`) {_MODAL} )")
_RESULT = lazy(rf"\b(?:(?:{_RESULTS})e?s|will (?:{_RESULTS})|(?:is|are) (?:printed|returned|shown|listed|raised))\b")
_ONCE_BUILT = lazy(
    r"(?:with (?:it|this|that|`x`|--[\w-]+|the (?:new \w+|flag|option|setting|change))|afterwards|the new \w+"
    r"|(?:after|once) (?:this|that|the change)|(?:when|if) (?:(?:it|this|`x`|the \w+) is |it's )?"
    r"(?:set|given|passed|enabled|present|on))(?!\w)"
)
_ADDITION = lazy(r"\b(?:add|create|implement|introduce|provide|expose|build|write) (?:an? |`)")
_THE_ADDITION = lazy(r"(?:it|this) (?:then )?")
_ALREADY = lazy(r"\b(?:already|now|so far|but|however)\b")
_REASON = lazy(r"(?i),? (?:(but)|because|since) ")
_OWN_WISH = lazy(r"\b(?:(?:i|we)(?:'d| would)? (?:\w+ )?(?:like|love|want|need)|(?:would|'d) be)\b")
_HEDGE = lazy(r"^(?:i|not|only|without|if)\b|^(?:we|you) (?:can|could|may|might) ")
_JOINT = lazy(r"(?i)(?:[,;]| [-–—]) (?:and |but )?| (?:and|but) | (?=without )")
_MOST_JOINTS = 20


def promised(sentence: str) -> str:
    """The part that names a result with its value: "it should print 3" of "Add a flag: it should print 3"."""
    words = folded(sentence)
    if not ((promise := _PROMISE.search(words)) and _VALUE.search(words, promise.end())):
        return ""
    clause = _OWN_CLAUSE.search(masked(sentence)) if verbs.is_work(words) else None
    return sentence[clause.end() :] if clause and _PROMISE.search(folded(sentence[clause.end() :])) else sentence


def tells_result(sentence: str, wish: str) -> bool:
    """Whether it says, as if it were so already, what comes of the `wish` that stands before it."""
    words = folded(sentence)
    if not wish or cues.is_about_today(words) or _ALREADY.search(words):
        return False
    if _ONCE_BUILT.match(words):
        return bool(_RESULT.search(words))
    subject = _THE_ADDITION.match(words)
    is_result = subject and _RESULT.match(words, subject.end()) and not cues.is_fault(words)
    return bool(is_result and _ADDITION.search(folded(wish)))


def complaint(sentence: str) -> str:
    """The fault after "because", or after the "but" of "I would like…, but…"."""
    if not (joint := _REASON.search(masked(sentence))):
        return ""
    words = folded(clause := sentence[joint.end() :])
    if (joint[1] and not _OWN_WISH.search(folded(sentence[: joint.start()]))) or _HEDGE.match(words):
        return ""
    is_demand = cues.is_wish(words) or verbs.verb(words) or cues.sets_limit(words) or cues.declared(words)
    return clause if cues.is_fault(words) and not is_demand else ""


def exception(instruction: str) -> str:
    """What it leaves out: "touching the schema" of "Add export without touching the schema"."""
    joints = list(islice(_JOINT.finditer(masked(instruction)), _MOST_JOINTS))
    starts = [joint.end() for joint in joints if cues.declared(folded(instruction[joint.end() :]))]
    if not starts:
        return ""
    further = (j.start() for j in joints if j.start() > starts[-1] and verbs.is_work(folded(instruction[j.end() :])))
    return instruction[starts[-1] : next(further, None)].removeprefix("without ")
