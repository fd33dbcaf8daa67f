"""What most projects have in common, and how early each part of it is built."""

import functools
import re
from enum import IntEnum
from typing import NamedTuple

from groundrules.flows.start.roadmap.grammar import clause
from groundrules.model.kickoff import ProjectKind
from groundrules.text.patterns import lazy


class Stage(IntEnum):
    GROUNDWORK = 0
    ACCESS = 1
    FEATURE = 2
    FOLLOWING = 3  # uses what the features make
    POLISH = 4
    LAUNCH = 5


class Topic(NamedTuple):
    label: str
    stage: Stage
    family: str  # topics of one family share a phase before others do
    pattern: re.Pattern[str]


def _family(family: str, stage: Stage, cues: dict[str, str]) -> list[Topic]:
    return [Topic(label, stage, family, lazy(rf"(?<![\w-])(?:{words})s?(?!\w)")) for label, words in cues.items()]


_SOFTWARE = (
    *_family("base", Stage.GROUNDWORK, {
        "project skeleton": r"scaffold\w*|boilerplate|skeleton|monorepo|project (?:set-?up|structure)"
        r"|(?:set ?up|initiali[sz]e) (?:\S+ ){0,3}(?:project|repo|repository|environment)",
        "continuous integration": r"ci|continuous integration",
        "data model": r"data model|(?:database|db|sql) (?:schema|migration|table)|schema for",
        "storage": r"database|storage|persist\w*|sqlite|postgres(?:ql)?|mysql|mongodb",
    }),
    *_family("accounts", Stage.ACCESS, {
        "accounts": r"sign[- ]?up|(?:user|an|their|my) account|user (?:registration|profile|management)"
        r"|register(?= with| and| using| online| by| as| themselves|,|$)|account (?:creation|registration)"
        r"|(?:patient|customer|member|client|self)[- ]registration",
        "sign-in": r"(?:log|sign)[- ]?(?:in|out)|auth|authenticat\w+|password|oauth2?|sso|2fa|mfa|two-factor",
        "permissions": r"rbac|role-based|access control|permission|(?:user|admin) role|authori[sz]ation",
    }),
    *_family("secrecy", Stage.FEATURE, {"encryption": r"encrypt\w*"}),
    *_family("search", Stage.FOLLOWING, {"search": r"search\w*", "filters": r"filter(?:ing)?"}),
    *_family("money", Stage.FOLLOWING, {
        "payments": r"pay|payment|stripe|paypal|refund", "checkout": r"checkout", "billing": r"billing|subscription",
    }),
    *_family("messages", Stage.FOLLOWING, {
        "notifications": r"notif\w+", "reminders": r"remind(?:er)?", "alerts": r"alert",
    }),
    *_family("insight", Stage.FOLLOWING, {
        "dashboard": r"dashboard", "reports": r"report(?:ing)?(?! an? )", "analytics": r"analytics",
        "statistics": r"statistics|stats", "charts": r"chart",
    }),
    *_family("exchange", Stage.FOLLOWING, {
        "import": r"import(?:ing)?", "export": r"export(?:ing)?", "backups": r"back ?up", "sharing": r"share|sharing",
        "sync": r"sync|synchroni[sz]\w+", "webhooks": r"webhook",
    }),
    *_family("admin", Stage.FOLLOWING, {
        "administration": r"admin (?:panel|page|console|area|interface|tool)", "moderation": r"moderat(?:e|ion)",
        "audit log": r"audit (?:log|trail)",
    }),
    *_family("look", Stage.POLISH, {
        "accessibility": r"accessibility|wcag|a11y|screen[- ]reader|keyboard navigation",
        "themes": r"dark (?:mode|theme)|theme|theming",
        "responsive layout": r"responsive|mobile[- ]friendly",
        "translations": r"i18n|locali[sz]ation|internationali[sz]ation|multi-?lingual",
    }),
    *_family("quality", Stage.POLISH, {
        "performance": r"performance|latency|fast|p9[59]|response time|load time|concurrent user"
        r"|(?:under|within|less than) [\d.]+ ?(?:ms|s|seconds?|milliseconds?)",
        "security": r"security|owasp|rate[- ]limit\w*",
        "privacy": r"gdpr|privacy|hipaa",
        "reliability": r"uptime|reliability|error handling",
        "tests": r"(?:unit|integration|e2e|end-to-end) test(?:ing)?|test (?:coverage|suite)",
    }),
    *_family("launch", Stage.LAUNCH, {
        "documentation": r"documentation|docs|readme|user (?:guide|manual)|man page|changelog",
        "deployment": r"deploy(?:ment|ed)?|docker",
        "release": r"app store|play store|pypi|homebrew|(?:public|beta|product) (?:launch|release)|go[- ]live",
    }),
)  # fmt: skip
_DELIVERABLES = (
    *_family("study", Stage.GROUNDWORK, {
        "literature review": r"literature", "audit": r"audit", "research questions": r"research question",
        "competitor analysis": r"competit\w+", "personas": r"persona", "recruiting": r"recruit\w*",
    }),
    *_family("plan", Stage.ACCESS, {
        "strategy": r"strategy", "positioning": r"positioning|messaging", "calendar": r"calendar",
    }),
    *_family("identity", Stage.ACCESS, {
        "logo": r"logo", "colours and type": r"palette|typography", "wireframes": r"wireframe",
    }),
    *_family("fieldwork", Stage.ACCESS, {"interviews": r"interview", "survey": r"survey|questionnaire"}),
    *_family("trial", Stage.FOLLOWING, {
        "prototype": r"prototype", "usability tests": r"usability", "analysis": r"analy[sz]e|analysis|synthesi[sz]e?",
    }),
    *_family("results", Stage.LAUNCH, {
        "report": r"report", "presentation": r"present|presentation|slide", "hand-off": r"hand-?(?:off|over)",
        "measurement": r"measure|kpi|analytics|metric", "launch": r"launch (?:event|day)",
        "guidelines": r"guideline|style guide",
    }),
)  # fmt: skip
# These decide wherever they stand in a sentence; the others only among its leading words.
_ANYWHERE = ("accessibility", "performance", "data model", "notifications", "reminders", "translations")


@functools.lru_cache(maxsize=16384)
def topic_of(text: str, kind: ProjectKind) -> Topic | None:
    """The topic that the text names first."""
    table = _SOFTWARE if kind == "software" else _DELIVERABLES
    lead, whole = clause(text).lead, clause(text).text[:200].lower().partition(" so that ")[0]
    found = [(match.start(), place) for place, each in enumerate(table) if (match := each.pattern.search(lead))]
    if found:
        return table[min(found)[1]]
    return next((each for each in table if each.label in _ANYWHERE and each.pattern.search(whole)), None)
