"""Finds the secrets that are known by the name of their key, or by their place in an address or a command."""

import re
from collections.abc import Iterator

from groundrules.text import hints
from groundrules.text.patterns import lazy

Span = tuple[int, int]

# In each of these two, the last group that matches is the password.
_IN_ADDRESS = lazy(
    r"""://(?:([^\s/:@"'`]{0,100}+):(?!\d++[/?#])([^\s"'`@]{0,100}+[^\s/"'`]{0,100})|(\w{20,100}+))@(?=[\w\[$])"""
    r"""|:(?<=\w:)([^\s:"'`@]{1,100}+)@(?:tcp|unix)\("""
)
_IN_COMMAND = lazy(
    r"""curl\b[^\n]{0,300}?\s(?:-u\s?|--user[ =])["']?[^\s:]{0,100}+:([^\s"'`]++)"""
    r"""|mysql\w{0,5}(?: [^\n]{0,200}?)? -p["']?([^\s"'`]++)"""
    r"""|(?:sshpass|docker login|sqlcmd)(?: [^\n]{0,200}?)? -[pP] ?["']?([^\s"'`]++)"""
    r"""|redis-cli(?: [^\n]{0,200}?)? -a ["']?([^\s"'`]++)"""
    r"""|[aA]uth=?\(["'][^\n"']{0,100}+["'], ?["']([^\n"']++)"""
)
_ADDRESS_HINTS = (lazy(r"://[^\s@]{0,400}+@"), lazy(r"@(?:tcp|unix)\("))
_COMMAND_HINTS = (lazy(r"-(?<=\s-)(?:[upPa]|-user)"), lazy(r"""uth=?\(["']"""))

# The end of a key's name, in lower case. `DB_PASSWORD_PROD` holds a secret, and `token_ttl` does not.
_NAME = lazy(
    r"(pass(?:word|wd|phrase)?|pwd?|secret|token|key(?:_base)?|credential|auth(?:orization)?|bearer|cookie|_pat"
    r"|session_?(?:id)?|\bsid|sig(?:nature)?|salt)s?"
    r"(?:[_-]?(?:\d{1,2}|v\d|prod(?:uction)?|stag(?:e|ing)|dev|test|live|ci|local|old|new|value)"
    r"|(_(?!key|token|secret|pass)[a-z]{2,12})){0,2}(?![a-z0-9_-])"
)
# A name is looked for only where one of these starts.
_NAME_HINTS = (
    lazy(r"p(?:ass|w|at(?!h)(?<=(_)pat))"),
    lazy(r"k(?:ey|en(?<=(t)oken)|ie(?<=(c)ookie))"),
    lazy(r"s(?:ecret|ession|id(?<=\bsid)|ig|alt)"),
    *map(lazy, ("credential", "auth", "bearer")),
)
_WORD_BEFORE = lazy(r"(?<![\w.-])[\w.-]*+\Z")
_PASSWORD = lazy(r"(?i:pass(?:word|wd|phrase)|pwd|_pw|(?:db|user|admin|root|smtp|mail|auth)_?pass)$")
_CREDENTIAL = lazy(
    r"(?i)(?:secret|_pat|[\w-]token|[A-Z]{5}(?<=(?-i:TOKEN))"
    r"|(?:api|access|secret|private|master|signing|encryption|licen[cs]e|account|auth)[_. -]?key(?:_base)?)$"
)
_MAYBE_CREDENTIAL = lazy(r"(?i)(?:token|credential|authorization|bearer|\bpass|\bpw)$")  # these have other meanings
_NO_SUFFIX = ("_id", "_hash", "_sha", "_digest", "_name", "_url", "_path", "_file")

_VALUE = (
    r"""(?P<scheme>["'`]?(?i:bearer|basic|token|bot|apikey) +)?"""
    r"""(?:(?P<quote>\\?["'`])(?P<quoted>[^\n]{1,2000}?)(?<!\\)(?P=quote)|(?P<bare>[^\s"'`]{1,4000}))"""
)
_ASSIGNED = lazy(
    r"""(?:\\?["'`*\]]){0,3}(?::? ?&?(?:str|[sS]tring)(?= ?=)|,?\s{1,40}["']?value["']?)?"""
    rf"""[ \t]{{0,40}}(?::=|=>|\?=|=(?!=)|:(?!:))(?:\*\*)?[ \t]{{0,40}}{_VALUE}"""
)
_BESIDE = lazy(
    r"""(?:[ \t"'`*|>]|\((?=["'])|(?<=["']),\s{0,40}(?=["'])|(?<= )(?:is|was):?(?= )){1,40}+"""
    rf"""(?![()\[]|\w{{1,40}}=\w){_VALUE}"""
)
_FURTHER = lazy(rf"""[`*]{{0,2}}(?: [\w()-]{{1,20}}+){{0,5}}?(?: is| was| to|:):? ++{_VALUE}""")
_BLOCK_BELOW = lazy(r"""["']?: *[|>\[]?[+-]? *\r?\n((?:[ \t-].{0,2000}+\n?){1,100})""")
_LONE_VALUE = lazy(r"""(?m)^[ \t-]*+["']?(?:\w{1,40}=(?=\w))?([\w+/=.-]{8,}+)["',\s]*$""")
_END_OF_VALUE = lazy(r";(?=[\w ]{1,30}=)|&(?=\w{2,30}=|amp;)|</|\\n|\)?\]\(|,(?=\w{1,30}[=:])")

_PLACEHOLDER = lazy(
    r"\(masked|--|\$[{(]|#?\{[{%]|[a-z-]*<[\w -]+>?$|#?\{[a-z_.\[\]]*\}?$|\[\[?[A-Za-z _-]*\d?\]?$"
    r"|%(?:s|\(\w+\)s|\w+%)$|\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\d)$|![A-Z][a-z]+$|[\W_]*$|.*[\u2e80-\ud7af]"
    r"|(?i:(?:[\w-]*[_-])?(?:your|my|replace)[_ -][a-z_ -]+$|[a-z_ -]+[_ -]here$|.*(?:xxxx|\*\*\*|\.\.\.|…)"
    r"|\D*(?:example|placeholder|redacted|change[_-]?me|dummy)\D*$)"
    # The defaults of local services, and what a schema or a form says of such a field.
    r"|(?i:postgres(?:ql)?|mysql|mariadb|redis|minio(?:admin)?|guest|root|admin|user|test(?:ing)?|dev|local|docker|foo"
    r"|true|false|yes|no|none|null|nil|undefined|unset|empty|inherit|default|str(?:ing)?|text|bytes|number|boolean"
    r"|any|object|varchar|required|optional|mandatory|hashed|hidden|masked|encrypted|bcrypt|scrypt|invalid|missing"
    r"|wrong|expired|unchanged|tbd|todo|pass(?:word)?|secret|token)$"
)
_PLACE_OR_ALGORITHM = lazy(
    r"[a-z]{2,12}://|~?\.{0,2}/[a-z_.][\w.-]*(?:[/?][\w./=-]*)?$|[~^<>=v]*\d+(?:\.[\w*-]{1,8})+$"
    r"|[\w./-]+\.(?:py|[jt]sx?|go|rs|rb|md|json|ya?ml|toml|txt|pem|key|sh)(?::[\w:-]+)?$"
    r"|(?i:(?:sha|md|base|utf|aes|oauth|argon|pbkdf|[her]s|ed|x|rsa|u?int)-?\d{1,5}(?:[_-]?[a-z]\w{0,7})?$)"
)
_CODE = lazy(
    r"[&*@:+!]{0,2}(?:[A-Za-z_.:>?-]{2,}+\d{0,3}[(\[<](?<!\d\[)"
    r"|[\w.]++\((?:.*\))?$|[A-Za-z_]++(?:(?:\.|::|->|:)[A-Za-z_]++)+$)"
)
_NAME_AS_VALUE = lazy(
    r"(?i)(?:[a-z_ .-]*[_ .-]|(?-i:[a-z]+[A-Za-z]*(?=[A-Z])))?(?:password|pwd|secret|token|key|credential)s?$"
)
_NAME_INSIDE = lazy(r"(?i)pass|pwd|secret|token|key")
_RUN = lazy(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[!@#$%^&*~]")


def named_secrets(text: str) -> Iterator[Span]:
    """Yield the values that follow the name of a secret and could be one."""
    lowered, end = text.encode("ascii", "replace").decode().lower(), 0
    for place in hints.places(_NAME_HINTS, lowered):
        if place < end or not (name := _NAME.match(lowered, place)):
            continue
        end = name.end()
        if name[2] in _NO_SUFFIX:
            continue
        if block := _BLOCK_BELOW.match(text, end):
            lines = _LONE_VALUE.finditer(text, *block.span(1))
            yield from (line.span(1) for line in lines if is_random(line[1], 12) and not _CODE.match(line[1]))
            continue
        for match in filter(None, (_ASSIGNED.match(text, end) or _BESIDE.match(text, end), _FURTHER.match(text, end))):
            start = match.start("quoted" if match["quoted"] else "bare")
            value = match["quoted"] or _END_OF_VALUE.split(match["bare"], 1)[0].rstrip(".,;:)]}>*\\")
            if len(value) > 100:  # or each name inside it would have it read again
                end = start + len(value)
            if len(value) >= 4 and _is_secret(text[max(name.start() - 60, 0) : name.end(1)], name, match, value):
                yield start, start + len(value)
                break


def passwords(text: str) -> Iterator[Span]:
    """Yield the passwords in addresses and command lines."""
    for match in hints.on_lines(_IN_ADDRESS, text, hints.places(_ADDRESS_HINTS, text)) if "@" in text else ():
        if (match[1] is None or match[1] != match[2]) and not _PLACEHOLDER.match(match[match.lastindex or 0]):
            yield match.span(match.lastindex or 0)
    for match in _IN_COMMAND.finditer(text) if hints.places(_COMMAND_HINTS, text) else ():
        if not _PLACEHOLDER.match(match[match.lastindex or 0]):
            yield match.span(match.lastindex or 0)


def is_random(value: str, shortest: int = 8) -> bool:
    """Tell whether letters, digits and marks alternate as by chance, and not as the words of a name do."""
    if re.fullmatch(r"(?i)[0-9a-f]{4,}(?:-[0-9a-f]{4,}){2,}", value):
        return shortest <= 12
    for part in re.split(r"[\s_./:-]", value):
        runs = _RUN.findall(part) if len(part) >= shortest else []
        has_more_than_words = any(not run.isalpha() or len(run) < 3 for run in runs)
        if has_more_than_words and (len(runs) >= max(4, len(part) / 4) or re.search(r"[A-Za-z].*\d{6}", part)):
            return True
    return False


def _is_secret(before: str, name: re.Match[str], match: re.Match[str], value: str) -> bool:
    """Judge the value that follows a name. The more that the name and the syntax say, the less the value has to."""
    is_assigned = match.re.pattern == _ASSIGNED.pattern
    if (value.isalpha() and value.islower() and not is_assigned) or _PLACEHOLDER.match(value):
        return False
    word = found[0] if (found := _WORD_BEFORE.search(before)) else ""
    is_variable = is_assigned and word.isupper() and match[0][0] == "="
    is_string = match["quote"] not in (None, "`")
    if _PLACE_OR_ALGORITHM.match(value) or (_CODE.match(value) and not (is_string or is_variable)):
        return False
    is_password, is_credential = _PASSWORD.search(word), _CREDENTIAL.search(before[-24:])
    if not (is_password or is_credential or _MAYBE_CREDENTIAL.search(word)):
        return match.re.pattern != _FURTHER.pattern and any(is_random(part, 16) for part in re.split(r"\W", value))
    if " " not in value and is_random(value, 8 if is_password or is_assigned else 12):
        return True
    if name[2] or match.re.pattern == _FURTHER.pattern or _NAME_AS_VALUE.match(value):
        return False
    is_literal = is_assigned and (is_string or word.isupper() or _is_setting(before.removesuffix(word), match))
    is_word_and_number = re.fullmatch(r"(?=.*[A-Za-z])(?=.*\d)[^\s_./:-]{6,}", value)
    if is_word_and_number and (is_literal or not _NAME_INSIDE.match(value)):
        return bool(is_password or is_assigned or match["scheme"])
    if not is_assigned:
        return bool(is_password) and word.startswith("--") and not (value.isupper() or value.startswith("-"))
    if " " in value:  # a passphrase, unless it is the message about a field
        is_message = match[0][0] in "\"'\\" or re.search("[Pp]ass|^[A-Z]", value)
        return bool(is_password and is_string and (word.isupper() or not is_message))
    if is_password:
        return is_literal or bool(match["quoted"])
    return bool(is_credential and is_literal) and len(value) >= 8


def _is_setting(before: str, match: re.Match[str]) -> bool:
    """Tell whether the name and its value have the line to themselves, or stand in a query or a connection string."""
    if match[0][0] == "=" and before.endswith(("?", "&", ";")):
        return True
    rest = match.string[match.end() : match.end() + 40].partition("\n")[0].strip()
    is_alone = not before.rpartition("\n")[2].strip(" \t-") and rest[:1] in ("", "#") and match[0][-1] not in ",;.)"
    is_variable = " = " in match[0] and (match["bare"] or "").isidentifier() and _NAME_INSIDE.search(match["bare"])
    return is_alone and not is_variable
