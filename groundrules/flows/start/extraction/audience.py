"""Finds whom a sentence says that the project is for."""

from groundrules.flows.start.extraction import actions
from groundrules.text.patterns import lazy
from groundrules.text.words import unstopped

_PEOPLE = (
    r"(?:people|teams?|families|parents|kids|children|students|staff|anyone|everyone|friends|couples|adults|clubs"
    r"|business(?:es)?|companies|startups|shops|schools|clinics|restaurants|agencies|nonprofits|households|individuals"
    r"|professionals|devs|admins|nurses|coaches|chefs|cooks|patients|clients|tenants|landlords|athletes"
    r"|employees|guests"
    r"|(?!(?:ord|serv|fold|comput|contain|brows|numb|pap|filt|remind|answ|head|(?:news)?lett|print|transf"
    r"|off)ers|errors"
    r"|colors|sensors|(?:play|check)?lists)[a-z]{2,20}(?:ers|ors|ists|ians))"
)
_AUDIENCE = lazy(
    r"(?i)\b(?:for|helps?|lets?|allows?|enables?|aimed at|used by|where) ((?:(?!\w+ing (?:\w+ )?the|for |that "
    rf"|to |of )[\w'-]+ ){{0,3}}{_PEOPLE}"
    rf"(?:(?:, | and |, and )(?:[\w-]+ )?{_PEOPLE})*)(?![\w-])"
)
_QUALIFIER = lazy(r"(?i) (?:who|with|in|at) (?:(?! so | and (?:want|need))[^,;:(—])+")
_PURPOSE = lazy(
    r"(?i)\b(?!(?:wants?|needs?|likes?|loves?|ha[vt]e|has|try|wish|hope|plan|forget|struggle|prefer|\w+ing|how|able"
    r"|time) to )[\w'-]{1,40}+( to | that )(?=([\w-]+))"
)
_NOBODY = ("users", "the users", "everyone", "anyone")
_LONGEST_QUALIFIER = 90


def users(sentence: str) -> str:
    found = (match[1] + _qualifier(sentence[match.end() :]) for match in _AUDIENCE.finditer(sentence[:600]))
    return next((each for each in found if each.lower() not in _NOBODY), "")


def _qualifier(rest: str) -> str:
    """Return a qualifier such as " who lend books", whole or not at all, without what the product does."""
    text = unstopped(match[0].rstrip("!? ")) if (match := _QUALIFIER.match(rest)) else ""
    ends = (each.start(1) for each in _PURPOSE.finditer(text) if actions.is_verb(each[2]) or each[2].endswith("s"))
    text = text[: next((end for end in ends if text[:end].count(" ") > 2 or not text.startswith(" who")), None)]
    return text if len(text) <= _LONGEST_QUALIFIER else ""
