"""Tells an English instruction from a statement. Every function takes text that `inline.folded` gave."""

from groundrules.text.patterns import lazy

_WORK_VERBS = """
accept adapt add adjust adopt allow apply audit augment avoid backfill break build bump cache calculate centralize
change clarify clean compute configure consolidate convert copy count create decouple deduplicate define delete deploy
deprecate describe design detect disable display document download drop edit emit enable encrypt enforce ensure expand
export expose extend extract filter fix generate give handle hide honor honour hook ignore implement import improve
include increase integrate introduce let limit list load log lower make mark mention merge migrate minimise minimize
modify move notify optimise optimize parse pass persist pin port preserve prevent print provide publish put raise read
rebuild record redeem reduce refactor refine register reject release remove rename render reorganize replace replicate
resolve respect restore restructure retry return reuse revert review rework rewrite save scaffold schedule search send
set ship show simplify skip sort speed split standardize stop store support switch sync teach test throw track translate
turn unify update upgrade upload use validate warn wire wrap write
"""
_USER_VERBS = """
call click clone do enter execute go install launch login look navigate notice observe open press run scroll see select
start tap try type visit wait
"""
_OTHER_VERBS = """
ask check compare confirm explain find get keep take tell verify
"""
_WORK, _USES = frozenset(_WORK_VERBS.split()), frozenset(_USER_VERBS.split())
VERBS = _WORK | _USES | frozenset(_OTHER_VERBS.split())

_OPENING = lazy(
    r"\W{0,3}(?:(?:please|also|and|then|first|firstly|second|next|finally|lastly|now|just|afterwards|after that"
    r"|optionally|let's|(?:can|could|would) (?:you|we)|(?:remember|(?:don't|do not) forget|(?:make|be) sure) to),? )"
    r"{0,3}(?:in (?:`x`|[\w/-]{1,200}\.[a-z]{1,4})(?:'s [^:,]{1,40})?[:,] )?"
    r"([a-z]++) (\S++)(?: (\S++))?"
)
_PREDICATE = lazy(
    r"(?:is|are|was|were|has|does|did|can|will|should|must|fails|failed|crashes|raises|throws|returns|breaks|gives"
    r"|shows|hangs|takes|ignores|loses|drops|broken|\w+n't|cannot)\W?"
)
_PLURAL = lazy(r"(?!always|sometimes|this)[a-z]{3,30}(?<![su])s\W?")
_NOT_AN_OBJECT = ("of", "not", "do", "have", "fail", "you", "we", "i", "no")
_FAULT_NOUNS = ("error", "failure", "crash", "bug", "regression", "issue")
_OFTEN_NOUNS = ("render", "import", "export", "build", "parse", "load", "test", "merge", "sort", "search", "install")
_TAKE_A_CLAUSE = ("ensure", "make", "verify", "check", "confirm", "let", "fix", "assert", "notice", "see", "observe")


def verb(words: str) -> str:
    """The verb of an instruction; empty for any other sentence, such as "export button is broken"."""
    if not (match := _OPENING.match(words)) or match[1] not in VERBS:
        return ""
    first, second, third = match.groups("")
    if second in ("failed", "broken") and first not in _OFTEN_NOUNS and _PLURAL.fullmatch(third):
        return first  # "retry failed jobs"
    is_subject = (
        _PREDICATE.fullmatch(second)
        or second in _NOT_AN_OBJECT
        or (first in _OFTEN_NOUNS and second in _FAULT_NOUNS)
        or (first not in _TAKE_A_CLAUSE and second not in ("what", "which", "the", "a") and _PREDICATE.fullmatch(third))
    )
    return "" if is_subject else first


def is_work(words: str) -> bool:
    """An instruction to change a program."""
    return verb(words) in _WORK


def is_use(words: str) -> bool:
    """An instruction to operate a program."""
    return verb(words) in _USES
