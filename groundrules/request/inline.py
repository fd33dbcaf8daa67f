"""Text without its markup. Whatever might be code (`__init__`, `a*b`, `<name>`) stays as typed."""

from groundrules.system.patterns import lazy

CODE_SPAN = lazy(r"(?<!`)(`{1,3}+)(?!`)(?:[^`]{1,400}+|(?!\1(?!`))`{1,3}+){1,9}+\1(?!`)")

_TARGET = r"\((?:[^()\s]{1,500}+|\([^()\s]{0,200}+\)){1,5}+(?: \"[^\"]{0,200}+\")?\)"
_MARKUP = [
    lazy(pattern)
    for pattern in [
        rf"!\[(?P<text>[^\[\]]{{0,200}}+)\]{_TARGET}",
        rf"(?<![\w\]])\[(?P<text>[^\[\]]{{1,300}}+)\](?!\(https?:){_TARGET}",  # a builder may need the address
        r"<(?P<text>https?://[^<>\s]{1,500}+)>",
        r"<(b|i|em|strong|kbd|summary|sub|sup|p|u|a)(?: [^<>]{0,500}+)?>(?P<text>[^<>]{0,500}+)</\1>",
        r"(?<![\w*/])\*(?P<text>[\w(\"`][^*]{0,500}+)(?<![\s/.(,])\*(?![\w]|\*(?!\*))",
        r"(?<![A-Za-z0-9_*/])\*\*(?P<text>[^\s*/,)][^*]{0,1000}+)(?<![\s/(])\*\*",
        r"(?<![\w*/])\*(?P<text>[\w(\"`][^*]{0,500}+)(?<![\s/(,])\*(?![\w*])",
        r"(?<![\w.])(__?)(?P<text>[^\s_]{1,60}+ [^_]{1,300}+)(?<!\s)\1(?!\w)",
    ]
]
_WEB_LINK = lazy(rf"\[([^\[\]]{{1,300}}+)\]{_TARGET}")
_HTML_CODE = lazy(r"<code>([^<>`]{1,400}+)</code>")
_SPACING = lazy(r"<br ?/?>|&nbsp;|<img [^<>]{0,1000}+>")
_MIGHT_BE_MARKED = lazy(r"[*_<\[&]")
_WIDE_BREAK = lazy(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff])")


def masked(text: str) -> str:
    """`text` at the same length, with nothing inside a code span that could be taken for words or markup."""
    return CODE_SPAN.sub(lambda match: f"`{'x' * (len(match[0]) - 2)}`", text) if "`" in text else text


def unmarked(text: str) -> str:
    """Line breaks stay, so that sentences can still be cited."""
    if not _MIGHT_BE_MARKED.search(text):
        return text
    if "<code>" in masked(text):
        text = _HTML_CODE.sub(r"`\1`", text)
    mask = masked(text)
    for pattern in [_SPACING, *_MARKUP]:
        spans, at = [], 0
        for match in pattern.finditer(mask):
            spans += [(at, match.start()), match.span("text") if pattern is not _SPACING else (0, 0)]
            at = match.end()
        if spans:
            joint = " " if pattern is _SPACING else ""
            text, mask = (joint.join(whole[start:end] for start, end in [*spans, (at, None)]) for whole in (text, mask))
    return text


def one_line(text: str) -> str:
    return " ".join(_WIDE_BREAK.sub("", text).split())


def without_addresses(text: str) -> str:
    return _WEB_LINK.sub(r"\1", text) if "](" in text else text


def folded(text: str) -> str:
    """What cues are looked for in: lower case, straight apostrophes, and no words from code spans."""
    return " ".join(without_addresses(CODE_SPAN.sub("`x`", text)).lower().replace("’", "'").split())
