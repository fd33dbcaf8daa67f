"""Finds secrets in text, by their shape and by the name of their key, and masks them."""

import re
from collections.abc import Iterator
from typing import Any

from groundrules.text.patterns import lazy

MASK = "(masked)"  # it is plain text in YAML, JSON and Markdown alike
MASKED_NOTE = 'Secrets were masked: the word "masked" stands in their place. Your own files keep them.'

Span = tuple[int, int]


class Unmasked(str):
    """Text that is to be shown exactly: a patch that is already safe, or the address of our own form."""


# Each pattern's last matching group is the secret.
_SHAPES = lazy(
    r"""(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))(?:
      ((?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|npm|hf|gsk|r8|shp(?:at|ss|ca)|do[opr]_v1|dckr_pat|lin_api|ntn
        |sntry[su]|glsa|sbp)_(?=\w{0,40}?(?:[0-9A-Z]|[a-z]{16}))\w{16,}+)
    | ((?:sk|xox[abeprs]|xapp|gl(?:pat|rt|dt|ptt)|pypi|GOCSPX|xai|pplx|tvly|PMAK|sq0(?:atp|csp)|AGE-SECRET-KEY)
        -(?=[\w-]{0,60}?(?:[A-Za-z0-9]{16}|[0-9]{6}))[\w-]{16,}+)
    | ((?:AKIA|ASIA)[A-Z0-9]{16,}+ | (?:AIza|ATATT|ya29\.|hv[sb]\.)[\w=-]{20,}+ | [0-9]{8,10}:AA[\w-]{30,}+)
    | ((?<![_-])(?:eyJ[\w-]{8,}+|SG)\.[\w-]{8,}+\.[\w-]*+)
    | (?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,}+)
    )""",
    re.VERBOSE | re.ASCII,
)
_RANDOM = lazy(r"(?<![\w+/.,#%-])(?!/)[\w+/-]{32,200}+={0,2}(?![\w+/-]|\.\w)", re.ASCII)
_KEY_BLOCK = lazy(r"BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-*+")
_KEY_LINE = lazy(
    r"(?:\\+[nr]|[^A-Za-z0-9+/=-]|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}+){0,300}+"
    r"((?![a-z]{1,15}\b)[A-Za-z0-9+/=]++(?=\s*-----|[ \t]*(?:[\r\n\\\"']|\Z))|[A-Za-z0-9+/=]{16,}+)"
)
_IN_URL = lazy(r"""://(?:([^\s/:@"'`]{0,100}+):([^\s/"'`]{1,200})|(\w{20,100}+))@""")
_IN_COMMAND = lazy(
    r"""curl\b[^\n]{0,300}?\s(?:-u\s?|--user[ =])["']?[^\s:]{0,100}+:([^\s"'`]++)"""
    r"""|mysql\w{0,5}\s[^\n]{0,200}?(?<=\s)-p["']?([^\s"'`]++)"""
)
# It is matched against the text in lower case. The name has to end here: `token_ttl` holds no secret.
_NAME = lazy(
    r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|credentials?|auth(?:orization)?|bearer|cookie"
    r"|session_?(?:id)?|sig(?:nature)?|salt)(?![a-z0-9_-])"
)
_WORD_BEFORE = lazy(r"[\w.-]*\Z")
_PASSWORD = lazy(r"(?i:pass(?:word|wd|phrase)|_pass|pwd)$|[a-z]Pass$")
_CREDENTIAL = lazy(
    r"(?i)(?:secret|token|credentials?|authorization|bearer"
    r"|(?:api|access|secret|private|master|signing|encryption|licen[cs]e|account|auth)[_. -]?key(?:_base)?)$"
)
_VALUE = r"""(?:(?P<quote>\\?["'`])(?P<quoted>[^\n]{1,2000}?)(?<!\\)(?P=quote)|(?P<bare>[^\s"'`]{1,4000}))"""
_SCHEME = r"(?:[\"'`]?(?i:bearer|basic|token|bot|apikey) +)?"
_ASSIGNED = lazy(
    rf"""(?:\\?["'`*\]]){{0,3}}(?:: ?(?:str|string|String)(?= ?=))?[ \t]{{0,40}}(?::=|=>|\?=|=(?!=)|:(?!:))"""
    rf"""(?:\*\*)?[ \t]{{0,40}}{_SCHEME}{_VALUE}"""
)
_BESIDE = lazy(
    r"""(?:[ \t"'`*|>:]|(?<=["']),\s{0,40}(?=["'])|(?<= )(?:is|was|to|of)(?=[ :])|\s{1,40}value:){1,40}+"""
    rf"""(?![(\[]|\w{{1,40}}=\w){_SCHEME}{_VALUE}"""
)
_BLOCK_BELOW = lazy(r"""["']?: *[|>\[]?[+-]? *\r?\n((?:[ \t-].{0,2000}+\n?){1,100})""")
_LONE_VALUE = lazy(r"""(?m)^[ \t-]*+["']?(?:\w{1,40}=(?=\w))?([\w+/=.-]{8,}+)["',\s]*$""")
_END_OF_VALUE = lazy(r"[&;](?=[\w ]{1,30}=)|</|\\n|\)?\]\(|,(?=\w{1,30}[=:])")
_STAND_IN = lazy(
    r"(?i:\(masked|--|replace[_-]|[<\[{]|\$[{(]|\$\w+$|%[s(]|%\w+%|#\{|![A-Za-z]"
    r"|(?:your|my)[_ -][a-z_ -]+$|[a-z_ -]+[_ -]here$)"
    r"|(?i:.*(?:xxxx|\*\*\*|\.\.\.|…)|\D*(?:example|placeholder|redacted|change[_-]?me|dummy)\D*$)"
)
_CODE_OR_PLACE = lazy(
    r"[&*@:]?[A-Za-z_][\w.:>?-]*[(\[<]|[A-Za-z_]+(?:(?:\.|::|->|:)[A-Za-z_]+\d?)+$|[a-z]{2,12}://|~?\.{0,2}/[\w./-]+$"
    r"|[\w./-]+\.(?:py|[jt]sx?|go|rs|rb|md|json|ya?ml|toml|txt|pem|key|sh)(?::[\d-]+)?$|[~^<>=v]*\d+(?:\.[\w*-]{1,8})+$"
    r"|(?i:(?:sha|md|base|utf|aes|oauth|argon|pbkdf|[her]s|ed|x|rsa|u?int|i?bytes)-?\d{1,5}(?:[_-]?[a-z]\w{0,7})?$)"
)
_NAME_AS_VALUE = lazy(
    r"(?:[A-Za-z_ .-]*(?:[_ .-]|(?=[A-Z])))?(?i:pass(?:word)?|pwd|secret|token|key|credential|authorization)s?$"
)
# The defaults of local services, and what a schema or a form says of such a field.
_NO_SECRET = lazy(
    r"(?i)(?:postgres(?:ql)?|mysql|mariadb|redis|minio(?:admin)?|guest|root|admin|user|test(?:ing)?|dev|local|docker|foo"
    r"|true|false|yes|no|none|null|nil|undefined|unset|empty|inherit|include|omit|same-origin|read|write|default"
    r"|str(?:ing)?|text|bytes|int(?:eger)?|number|bool(?:ean)?|any|object|varchar|required|optional|mandatory"
    r"|hashed|hidden|masked|encrypted|bcrypt|scrypt|invalid|missing|wrong|expired|unchanged|tbd|todo)$"
)


def masked(text: str) -> str:
    """Return the text with `MASK` in place of each secret. Every line stays where it was."""
    pieces, position = [], 0
    for start, end in () if isinstance(text, Unmasked) else spans(text):
        pieces += [text[position:start], MASK]
        position = end
    return "".join([*pieces, text[position:]]) if pieces else text


def masked_data(data: Any) -> Any:
    """Mask every text in nested dicts, lists and tuples."""
    if isinstance(data, dict):
        return {masked_data(key): masked_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [masked_data(item) for item in data]
    return masked(data) if isinstance(data, str) else data


def secret_lines(text: str) -> list[int]:
    """Return the numbers, from 1, of the lines that hold a secret."""
    pairs = zip(text.split("\n"), masked(text).split("\n"), strict=True)
    return [number for number, (line, shown) in enumerate(pairs, 1) if line != shown]


def spans(text: str) -> list[Span]:
    """Return where the secrets are, in order. No span overlaps another or holds a line break."""
    found: list[Span] = []
    for start, end in sorted((*_by_shape(text), *_private_keys(text), *_logins(text), *_by_name(text))):
        if found and start <= found[-1][1]:
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        else:
            found.append((start, end))
    return found


def _by_shape(text: str) -> Iterator[Span]:
    for match in _SHAPES.finditer(text):
        if not re.search(r"(?i)x{8}", match[0]):
            yield match.span(match.lastindex or 0)
    for match in _RANDOM.finditer(text):
        if _is_generated(match[0]):
            yield match.span()


def _is_generated(word: str) -> bool:
    """Tell whether both cases and digits alternate as only chance has them. A hash or a long name does not."""
    if not all(re.search(kind, word) for kind in ("[a-z]", "[A-Z]", "[0-9]")) or re.match(r"sha\d+-", word):
        return False
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", word)
    return len(runs) > len(word) * 0.36 and len(re.findall("[/_-]", word)) < len(word) / 10


def _private_keys(text: str) -> Iterator[Span]:
    for header in _KEY_BLOCK.finditer(text):
        position = header.end()
        while line := _KEY_LINE.match(text, position):
            yield line.span(1)
            position = line.end()


def _logins(text: str) -> Iterator[Span]:
    for match in _IN_URL.finditer(text):
        if match[3] or (match[1] != match[2] and not _is_harmless(match[2])):
            yield match.span(match.lastindex or 0)
    for match in _IN_COMMAND.finditer(text) if "curl" in text or "mysql" in text else ():
        if not _is_harmless(match[match.lastindex or 0]):
            yield match.span(match.lastindex or 0)


def _by_name(text: str) -> Iterator[Span]:
    lowered, end = text.encode("ascii", "replace").decode().lower(), 0
    while ending := _NAME.search(lowered, end):
        end = ending.end()
        if block := _BLOCK_BELOW.match(text, end):
            for line in _LONE_VALUE.finditer(text, *block.span(1)):
                if _is_random(line[1], 12) and not _is_harmless(line[1]):
                    yield line.span(1)
        elif match := _ASSIGNED.match(text, end) or _BESIDE.match(text, end):
            value = match["quoted"] or _END_OF_VALUE.split(match["bare"], 1)[0].rstrip(".,;:)]}>*\\")
            start = match.start("quoted" if match["quoted"] else "bare")
            if len(value) >= 4 and _is_secret(text[max(end - 60, 0) : end], match, value):
                yield start, start + len(value)
            if len(value) > 100:  # or each name inside it would have it read again
                end = start + len(value)


def _is_secret(before: str, match: re.Match[str], value: str) -> bool:
    """Judge the value that follows a name. The more that the name and the syntax say, the less the value has to."""
    is_plain = value.isalpha() and value.islower()
    is_assigned = match.re.pattern == _ASSIGNED.pattern
    if (is_plain and not is_assigned) or _is_harmless(value):
        return False
    name = word[0] if (word := _WORD_BEFORE.search(before)) else ""
    is_password = bool(_PASSWORD.search(name)) or (name == "pass" and match["quote"] in ("'", '"'))
    if not (is_password or _CREDENTIAL.search(before[-20:])):
        return any(_is_random(run, 16) for run in re.split(r"[\W_]", value))
    if " " not in value and _is_random(value, 6 if is_password else 8 if is_assigned else 12):
        return True
    if not is_assigned:
        is_flag = name.startswith("--") and match[0][0] == " " and not value.startswith("-") and not value.isupper()
        return is_password and is_flag and " " not in value
    is_variable = name.isupper()
    if " " in value:  # a passphrase, unless it is the message about a field
        is_message = match[0][0] in "\"'\\" or match["quote"] == "`" or re.search("[Pp]ass|^[A-Z]", value)
        return is_password and (is_variable or not is_message)
    if re.search(r"(?i)\b(bearer|basic) ", match[0]) and re.search("[a-z][A-Z].*[a-z][A-Z]", value):
        return True
    is_literal = match["quoted"] or is_variable or _is_setting(before.removesuffix(name), match)
    return bool(is_literal) and len(value) >= (4 if is_password else 8)


def _is_setting(before: str, match: re.Match[str]) -> bool:
    """Tell whether the name and its value have the line to themselves, or stand in a query or a connection string."""
    rest = match.string[match.end() : match.end() + 40].partition("\n")[0].strip()
    is_alone = not before.rpartition("\n")[2].strip(" \t-") and rest[:1] in ("", "#") and match[0][-1] not in ",;.)"
    return is_alone or (match[0][0] == "=" and before.endswith(("?", "&", ";")))


def _is_random(value: str, shortest: int) -> bool:
    """Tell whether it mixes letters with digits, or is long and changes case more often than a name does."""
    if len(value) < shortest or not value.isascii():
        return False
    has_digits = len(re.findall("[0-9]", value)) > (shortest > 8)  # many a name has one
    is_mixed = has_digits and re.search("[A-Za-z]", value)
    return bool(is_mixed) or 4 <= len(re.findall("[a-z][A-Z]", value)) > len(value) / 5


def _is_harmless(value: str) -> bool:
    """Tell whether it is a placeholder, code, the name of a secret or a well-known default."""
    is_word = re.search(r"[A-Za-z0-9]", value) and not re.search(r"[\u2e80-\ud7af]", value)
    return not is_word or any(each.match(value) for each in (_NO_SECRET, _STAND_IN, _CODE_OR_PLACE, _NAME_AS_VALUE))
