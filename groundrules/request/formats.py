"""Tells by its content when a file is not plain text or Markdown, so that it is never read as prose."""

import json
import re

from groundrules.model.request import Source
from groundrules.request import github
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

_SAVE = "save it as plain text or Markdown, or paste its text"
_COPY = "give the ticket's title and description as plain text or Markdown"
_HEAD = 100_000  # characters that are looked at

# How the file starts, what it is, and what to do.
_BINARY = [
    (rb"\s*%PDF-", "a PDF file", "copy its text, or convert it with `pdftotext -layout`"),
    (rb"PK\x03\x04.*word/", "a Word document (.docx)", _SAVE),
    (rb"PK\x03\x04.*opendocument", "an OpenDocument file (.odt)", _SAVE),
    (rb"PK\x03\x04.*xl/", "an Excel workbook (.xlsx)", _COPY),
    (rb"PK\x03\x04.*ppt/", "a PowerPoint file (.pptx)", _SAVE),
    (rb"\xd0\xcf\x11\xe0", "a Word (.doc) or other Office file", _SAVE),
]
_XML = r"(?:<\?xml [^<>]*+>\s*+)?(?:<!--.*?-->\s*+)*+"
_MAIL_HEADER = r"(?:[\w-]++:.*+\n(?:[ \t]++\S.*+\n)*+)"
_MAIL = rf"(?i)(?:From .*+\n)?(?={_MAIL_HEADER}*?(?:MIME-Version|Message-ID):){_MAIL_HEADER}*?"
_TEXT = [
    (r"\{\\rtf\d", "an RTF file", _SAVE),
    (rf"{_MAIL}Content-Type:\s*+multipart/related", "an MHTML file", _SAVE),
    (rf"{_MAIL}(?:From|Subject):", "an e-mail (.eml)", "give its subject and its text as plain text"),
    (rf"(?s){_XML}<rss\b.*<key\b", "Jira's XML export", _COPY),
    (rf"(?is){_XML}(?:<!doctype html[^<>]*+>|<html\b[^<>]*+>)\s*+<", "an HTML file", _SAVE),
    (r"<\?xml [^<>]*+>\s*+<", "an XML file", _COPY),
]
# A part of a page starts with a tag, but so may Markdown, and a ticket about a tag.
_FRAGMENT = lazy(
    rf"(?is){_XML}<(?:(?:head|meta|body|title|h[1-6]|p|div|span|[uo]l|table|section|article|main)\b(?!-)|ac:)"
)
_CLOSED = lazy(r"/[\w:-]*+>$")
_VERBATIM = lazy(r"(?s)<pre\b.*?(?:</pre>|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)")
_MARKDOWN = lazy(r"(?m)^(?:#{1,6} |[-*] |\d\. |```)|>\r?\n\r?\n\w")
_JSON = lazy(r'(?:\[\s*+)?\{\s*+["}]|\[\s*+[\]"]')
# A key that only this kind of JSON has, what it is, and what to do.
_JSON_KEYS = [
    ("nbformat", "a Jupyter notebook", "convert it with `jupyter nbconvert --to markdown`"),
    (r"System\.Title", "Azure DevOps JSON", _COPY),
    (r'type":\s*"doc', "Jira's JSON in Atlassian Document Format", _COPY),
    (
        r'fields":\s*\{.*"summary',
        "Jira's REST JSON",
        "pipe it through `jq -r '.issues[]? // . | .fields | .summary, .description'`",
    ),
    ("iid", "GitLab's JSON", "pipe one issue through `jq -r '.title, .description'`"),
    ("identifier", "Linear's JSON", _COPY),
]
_PLAN_KEYS = lazy(r"""^["']?(meta|design|slices)["']? *:""", re.MULTILINE)


def is_plan(source: Source) -> bool:
    """Tell whether two of a plan's keys stand at the margin, in a file that is not prose."""
    return not source.name.endswith((".md", ".txt")) and len(set(_PLAN_KEYS.findall(source.text))) > 1


def refuse_binary(data: bytes, name: str) -> None:
    """Raise an error that names the format, if the bytes are a document of an office program."""
    for pattern, what, advice in _BINARY:
        if re.match(pattern, data, re.DOTALL):
            raise _refusal(name, what, advice)


def refuse_markup(source: Source) -> None:
    """Raise an error that names the format, unless the source is prose, a plan or the JSON of GitHub's issues."""
    text = source.text.lstrip("\ufeff").strip()
    head = text[:_HEAD]
    if _FRAGMENT.match(head) and _CLOSED.search(text[-100:]) and not _MARKDOWN.search(_VERBATIM.sub("", head)):
        is_confluence = re.search("<(?:ac|ri):", head)
        raise _refusal(source.name, "Confluence's storage format" if is_confluence else "an HTML file", _SAVE)
    for pattern, what, advice in _TEXT:
        if re.match(pattern, head):
            raise _refusal(source.name, what, advice)
    if _is_json(text) and not (github.issues(source) or is_plan(source)):
        ends = head + text[-200:]
        known = (found for key, *found in _JSON_KEYS if re.search(f'"{key}"', ends, re.DOTALL))
        raise _refusal(source.name, *next(known, ("JSON other than that of `gh issue view --json title,body`", _COPY)))


def _is_json(text: str) -> bool:
    """Tell whether the text is JSON from end to end: one value, several, or one that is cut off."""
    if not _JSON.match(text):
        return False
    try:
        rest = text[json.JSONDecoder().raw_decode(text)[1] :].lstrip()
    except json.JSONDecodeError as error:
        return error.pos == len(text) or error.msg.startswith("Unterminated") or text.endswith(("}", "]"))
    except (ValueError, RecursionError):
        return True
    return not rest or (rest.startswith(("{", "[")) and rest.endswith(("}", "]")))


def _refusal(name: str, what: str, advice: str) -> FileError:
    return FileError(name, None, f"{what}, which is not read; {advice}")
