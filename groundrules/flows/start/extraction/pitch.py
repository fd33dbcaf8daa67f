"""What single sentences say of a project, by their wording alone. Where they say nothing, the answer is empty."""

from groundrules.flows.start.extraction import actions, stack
from groundrules.flows.start.extraction.audience import PEOPLE
from groundrules.model.kickoff import ProjectKind
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences
from groundrules.text.words import unstopped

_SOMEONE_CAN = lazy(rf"(?i)\b(?:{PEOPLE}|\w+(?:er|or|ian)|admin|you|they|it|we|i|app|tool|system|bot)(?: \w+)? can ")
_NAME = r"[\"“`]?([^\W_][\w.+'-]{0,30}(?: [A-Z][\w.+'-]{0,30}){0,3})[\"”`]?"
_SUBJECT = lazy(
    rf"{_NAME}(?:(?: is| will be|:|,| [-–—]) (?:an?|the|my|our) | (?:helps|lets|allows|enables|turns) | [-–—] )"
)
# A name whose later words are in lower case has to be told from any other subject: "Regular exercise helps".
_PLAIN_SUBJECT = lazy(
    r"(?![A-Z][a-z]+ing )([A-Z][\w+'-]{1,30}(?: [\w+'-]{2,30}){0,2}?)(?<! app)(?<! application)(?<! system)(?<! tool)"
    r"(?<! user)(?: implements |(?<=[eo]r) (?:provides|offers|helps|lets|allows|enables|turns) "
    r"| is an? (?:[\w-]+ ){0,3}(?:app|application|tool|cli|service|platform|library|plugin|extension|website)\b)"
)
_CALLED = lazy(rf"\b(?:called|named|[Cc]all it) {_NAME}")
_NO_NAME = lazy(
    r"(?i)(?:it|this|that|there|here|the|an?|my|our|we|i|idea|goal|what|today|problem|product|project|app)\b"
)
_DIFFERENCE = lazy(r"(?i)\bunlike\b|\bwhat (?:sets|makes) \w+ (?:apart|different)|^compared (?:to|with)|\bdiffers from")
_PROBLEM = lazy(
    r"(?i)^(?:today|currently|right now|at the moment|the problem)\b|\b(?:struggle|waste|keep (?:losing|forgetting))"
    r"|\b(?:is|are) (?:too \w+|hard|tedious|painful|error-prone)|\bno (?:good|easy) way"
    r"|^(?:nobody|no one) (?:knows|remembers|can tell)\b"
    r"|^(?:(?!(?:it|an?|never|not|no|nobody|nothing|can|to|must|should|shall|will|so|if|when|who|that|helps?|lets?)\b)"
    r"[\w-]+ ){1,4}(?:loses?|forgets?|miss(?:es)?|lacks?|go(?:es)? missing|gets? lost|(?:costs?|takes?) too"
    r"|takes? (?:hours|days|ages|forever))\b"
)
_RISK = lazy(r"(?i)\b(?:main|biggest|one|the|a|key) (?:risk|worry|concern) is\b|\bI(?:'m| am)? worr|\brisks are\b")
_EXCLUSION = lazy(
    r"(?i)(?:^|[,;] |\bbut )(?:and |with )?(?:no|(?:we |it )?won['’]t (?:have|do|support|include)) ([^,;]{2,80})"
)
_OUT_OF_SCOPE = lazy(r"(?i)(.{2,200}?) (?:is|are) (?:out of scope|not in scope|for later)")
_NOT_A_FEATURE = lazy(r"(?i)one\b|more\b|longer|matter|good|easy|need|way|(?:\w+ )?(?:dependenc|budget)")
_CONSTRAINT = lazy(
    r"(?i)\b(?:must|should|has to|needs to) (?:not|never|be(?! able)|stay|run|work|comply|fit|start|respond|load)\b"
    r"|\b(?:under|within|less than) \$?\d+ ?(?:ms|seconds?|s|[kmg]b)\b|\bbudget (?:is|of)\b|\bno (?:\w+ )?dependencies"
    r"|^(?:it )?(?:works|runs) offline|\b(?:gdpr|hipaa|wcag)\b|\bshall (?:not|never)\b"
)
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_DEADLINE = lazy(
    rf"(?i)\b(?:(?:by|before|due|in) (?:the )?(?:end of )?(?:\d\d? )?(?:{_MONTHS}|q[1-4]|next (?:week|month|year)"
    r"|\d{4}-\d\d-\d\d)(?: \d{1,4}){0,2}|(?:in|within|over|have) (?:\d+|an?|one|two|three|four|six|eight) "
    r"(?:week(?:end)?|month)s?)\b"
)
_DEPLOYMENT = lazy(
    r"(?i)\b(?:deploy(?:ed|s|ing)?|host(?:ed)?)(?: it)? (?:on|to|at|via) ((?:(?! (?:and"
    r"|with|by|in|—) )[^,;]){2,60})"
)
_ARCHITECTURE = lazy(
    r"(?i)\b(?:(?:modular )?monolith|microservices|serverless|(?:local|offline)-first|client-server|event-driven)\b"
)
_METHOD = lazy(
    r"(?i)\b(?:[tb]dd|test-driven(?: development)?|strict typ(?:ing|es)|trunk-based(?: development)?"
    r"|conventional commits|monorepo)\b"
)
_PLATFORM = lazy(
    r"\b(?:(?i:instagram|tiktok|linkedin|twitter|facebook|youtube|reddit|pinterest|product hunt|email"
    r"|newsletter|blog|google ads)|X(?=[,.]| and))\b"
)
_DEVICE = lazy(r"(?i)\b(?:mobile|desktop|tablets?|phones?|iphone|ipad|ios|android|watch|tv)\b")
_DELIVERABLE = lazy(
    r"(?i)\b(?:an? )?(?:(?:written|short|final|\d+-page) )?(?:report|white ?paper|paper|slide deck|memo|presentation)\b"
)
_KINDS: dict[ProjectKind, str] = {
    "software": r"app|application|cli|api|tool|library|service|platform|bot|plugin|extension|game|website"
    r"|software|system",
    "marketing": r"campaign|marketing (?:plan|strategy|push)|content (?:calendar|strategy)|go-to-market",
    "design": r"redesign|rebrand|design system|brand identity|wireframes|mockups|logo|style guide",
    "research": r"research (?:project|into|on|study)|study (?:of|on|into)|(?:literature|systematic) review"
    r"|investigat\w+|(?:market|user) research|survey of|^research|competitive analysis",
}
_KIND = lazy(
    rf"(?i)\b(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _KINDS.items())})\b"
    rf"(?! (?:{_KINDS['software']}|manage\w+|tracker|generator|maker|builder|dashboard))"
)
_SUBJECT_AFTER = lazy(r"(?i) (?:marketing campaign|campaign|redesign|rebrand)\b")


def name(sentence: str) -> str:
    match = _CALLED.search(sentence) or _SUBJECT.match(sentence) or _PLAIN_SUBJECT.match(sentence)
    return match[1].rstrip(".") if match and not _NO_NAME.match(match[1]) else ""


def difference(sentence: str) -> str:
    return sentence if _DIFFERENCE.search(sentence) else ""


def problem(sentence: str) -> str:
    return sentence if _PROBLEM.search(sentence) else ""


def risks(sentence: str) -> list[str]:
    return [sentence] if _RISK.search(sentence) else []


def exclusions(sentence: str) -> list[str]:
    if match := _OUT_OF_SCOPE.match(sentence):
        return actions.listed(match[1])
    found = [unstopped(each.rstrip("!")) for each in _EXCLUSION.findall(sentence) if not _NOT_A_FEATURE.match(each)]
    return [actions.capitalised(part) for each in found for part in each.split(" and no ") if " is " not in part]


def constraints(sentence: str) -> list[str]:
    return [sentence] if _CONSTRAINT.search(sentence) else []


def requirements(sentence: str) -> list[str]:
    is_other = constraints(sentence) or problem(sentence) or risks(sentence) or _OUT_OF_SCOPE.match(sentence)
    if is_other or _DIFFERENCE.match(sentence) or (" can " in sentence and not _SOMEONE_CAN.search(sentence)):
        return []
    found = actions.wanted(sentence) or (actions.named(sentence) if sentence.startswith("It ") else [])
    return [each for each in found if not (len(each.split()) <= 4 and (stack.known(each) or timeline(each)))]


def timeline(sentence: str) -> str:
    return match[0].removeprefix("have ") if (match := _DEADLINE.search(sentence)) and not problem(sentence) else ""


def deploy_target(text: str) -> str:
    found = (_DEPLOYMENT.search(sentence) for _, sentence in sentences(text))
    return next((unstopped(match[1].rstrip()) for match in found if match), "")


def architecture(sentence: str) -> str:
    return match[0] if (match := _ARCHITECTURE.search(sentence)) else ""


def methods(sentence: str) -> list[str]:
    return _METHOD.findall(sentence)


def platforms(sentence: str) -> list[str]:
    return _PLATFORM.findall(sentence)


def devices(sentence: str) -> list[str]:
    return _DEVICE.findall(sentence)


def deliverable(sentence: str) -> str:
    return match[0] if (match := _DELIVERABLE.search(sentence)) else ""


def kind(text: str) -> ProjectKind:
    """The first thing that the text calls the project decides: a tool for campaigns is software."""
    for match in _KIND.finditer(text):
        if not _SUBJECT_AFTER.match(text, match.end()):
            return next(kind for kind in _KINDS if match[kind])
    return "software"
