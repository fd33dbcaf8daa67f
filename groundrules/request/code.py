"""Separates prose from code, fenced or not, and from comments and front matter."""

import re
import textwrap
from typing import NamedTuple

from groundrules.request.dialects import unquoted
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.patterns import lazy

_FENCE = lazy(r"\s*+(?:[-*] |\d{1,2}\. )?(`{3,}+|~{3,}+(?= ?\w*$)|\{\{\{(?=\s*$))\s*+([^`]*)$")
_STORY = lazy(r"\s*+(?:As an? |Given |Scenario: |Feature: )")  # prose, though it is often fenced
_FRONT_KEY = lazy(r"[\w-]{1,40} ?[:=]")
_PROMPT = lazy(r">>>|In ?\[\d*\]:|Out ?\[\d+\]:|\$ [\w./]|Traceback \(most recent|diff --git |@@ -\d|panic: ")
_CODE = lazy(
    r"""(?:from\ [\w.]++\ import\ |import\ [\w.]++(?:\ as\ \w++|,\ [\w.,\ ]++|;)?$|import\ [{*]
    |(?:async\ )?(?:def|func|fn|function)\ \w++\ ?[(<]|class\ \w++(?:\(|:$|\ \{)|(?:const|let|var)\ \w++\ ?[=:]
    |(?:if|elif|for|while|with|except)\ [^:]{0,200}[(=\[_.][^:]{0,200}:$|for\ \w++\ in\ \S++$|(?:else|try|finally):$
    |File\ "[^"]++",\ line\ \d|at\ [\w.$<>]++\ ?\(|\#include\ |@[\w.]++(?:\(|$)|[)\]}][)\]},;]*+$|[{\[]$|\^++$
    |[\w.]{0,80}(?:Error|Exception|Warning)(?<!^Error)(?<!^Warning)(?<!^Exception):\ |assert\ \S++\ [=i]
    |[A-Za-z_][\w.\[\]'"]*+(?:,\ ?\w++){0,6}\ ?[-+:]?=\ ?[^\s=]|--->
    |(?:SELECT|INSERT\ INTO|(?:CREATE|ALTER|DROP)\ (?:TABLE|UNIQUE|INDEX)|DELETE\ FROM|BEGIN;|COMMIT;)(?!\w)
    |(?:---|\+\+\+)\ [ab]/)""",
    re.VERBOSE,
)
_COMMENT_AS_A_WORD = lazy(r"""(?:(?<=\w )|(?<=["'“(]))<!--(?:(?!-->).){0,200}+-->(?= [a-z]|[.,"'”)])""")
_LOG = lazy(
    r"""\[?(?:[A-Z]{4,8}\W{1,3})?(?:\d{4}[-/]\d\d[-/]\d\d[T\ ]|[A-Z][a-z]{2}\ [\ \d]\d\ |(?<=\[))\d\d:\d\d:\d\d
    |\d\d:\d\d:\d\d\S*+\ ++[\[A-Z]|\[(?:DEBUG|INFO|WARN|WARNING|ERROR)\]\ |(?:DEBUG|INFO|WARN|ERROR)(?:\ |:\w)
    |[\d.]{7,15}\ -\ \S++\ \[\d|\{"\w++":""",
    re.VERBOSE,
)
_CALL = lazy(r"[A-Za-z_][\w.]*+\((?![^()]{1,60}+\)!?: )")  # not the `fix(parser): …` of a commit
_LIST_ITEM = lazy(r"\s*+(?:[-*+] |(?:[•◦▪‣●○·]|\d{1,3}[.)])[ \t])")
_RUN_OF_WORDS = lazy(r"(?<!\S)(?:[^\W\d_]{1,20}[,.]? ){3}[^\W\d_]{1,20}(?![\w(])")
_QUOTED = lazy(r"\"[^\"]{0,300}\"|'[^']{0,300}'|#.*")
_SURE = lazy(
    r"(?:SELECT|INSERT|CREATE|ALTER|DROP|DELETE) |from \S++ import |File \"|[\w.]{0,80}(?:Error|Exception|Warning): "
    r"|(?:if|for|while|with) .*:$"
)


class Code(NamedTuple):
    text: str
    line: int
    language: str = ""


def front_matter_end(lines: list[str]) -> int:
    if len(lines) < 3 or lines[0] not in ("---", "+++") or not _FRONT_KEY.match(lines[1]) or lines[0] not in lines[1:]:
        return 0
    return lines.index(lines[0], 1) + 1


def separate(lines: list[str]) -> tuple[list[str], list[Code]]:
    """Return the lines of prose, with blank lines where the rest stood, and the pieces of code."""
    prose, fenced = lift_fenced(lines)
    loose = _lift_unfenced(prose)
    return prose, sorted((code for code in fenced + loose if code.text.strip()), key=lambda code: code.line)


def lift_fenced(lines: list[str]) -> tuple[list[str], list[Code]]:
    """Do as `separate` does, for fenced code and comments only. Tickets close fences less strictly than Markdown."""
    prose, found = [""] * len(lines), []
    last_comment_end = max((at for at, line in enumerate(lines) if "-->" in line), default=-1)
    at, in_comment = 0, False
    while at < len(lines):
        line = unquoted(lines[at])
        fence = None if in_comment else _FENCE.match(line)
        # A row of tildes under a short line underlines it.
        if fence and not (len(fence[1]) > 4 and fence[1][0] == "~" and at and prose[at - 1].strip()):
            closer, is_quoted, body = fence[1].replace("{", "}"), line != lines[at], []
            start = at = at + 1
            while at < len(lines) and not lines[at].rstrip().endswith(closer):
                body.append(unquoted(lines[at]) if is_quoted else lines[at])
                at += 1
            if at < len(lines) and (last := unquoted(lines[at]).rstrip().rstrip(closer[0])).strip():
                body.append(last)
            if body and _STORY.match(body[0]):
                prose[start : start + len(body)] = map(str.strip, body)
            else:
                found.append(_code(body, start, fence[2].partition(" ")[0].strip().lower()))
        else:
            prose[at], in_comment = _without_comments(line, in_comment, at < last_comment_end)
        at += 1
    return prose, found


def _without_comments(line: str, in_comment: bool, closes_later: bool) -> tuple[str, bool]:
    if not in_comment and "<!--" not in line:
        return line, False
    masked = line if in_comment else CODE_SPAN.sub(lambda match: "x" * len(match[0]), line)
    kept: list[str] = []
    at = 0
    while True:
        if in_comment:
            if (end := line.find("-->", at)) < 0:
                return "".join(kept), True
            at, in_comment = end + 3, False
        start = masked.find("<!--", at)
        if start < 0 or (not closes_later and line.find("-->", start + 4) < 0):
            return "".join([*kept, line[at:]]), False
        if quoted := _COMMENT_AS_A_WORD.match(line, start):
            kept.append(line[at : quoted.end()])
            at = quoted.end()
        else:
            kept.append(line[at:start])
            at, in_comment = start + 4, True


def _lift_unfenced(prose: list[str]) -> list[Code]:
    found, at, in_list = [], 0, False
    while at < len(prose):
        line = prose[at]
        if not line.strip():
            at += 1
            continue
        in_list = bool(_LIST_ITEM.match(line)) or (in_list and line[0].isspace())
        after_blank = not at or not prose[at - 1].strip()
        is_indented = after_blank and line.startswith(("    ", "\t")) and not _reads_as_prose(line)
        is_title = not at and not _PROMPT.match(line) and re.search(r"\) [a-z]{2,}| [a-z]+ [a-z]+\s*$", line[-200:])
        if (
            in_list
            or is_title
            or not (is_indented or _is_log(prose, at) or _is_code(line) or _is_code_comment(prose, at))
        ):
            at += 1
            continue
        end = _end_of_code(prose, at)
        found.append(_code(prose[at:end], at))
        prose[at:end] = [""] * (end - at)
        at = end
    return found


def _end_of_code(lines: list[str], start: int) -> int:
    end, is_session = start + 1, bool(_PROMPT.match(lines[start].lstrip()))
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if not line.strip():
            is_session = False
            continue
        is_adjacent = at == end
        if _is_log(lines, at):
            end = at + 1
            continue
        is_indented = line[0].isspace() and (is_adjacent or not (_LIST_ITEM.match(line) or _reads_as_prose(line)))
        is_sentence = _reads_as_prose(line) or line.rstrip("* ").endswith(":") or line.startswith(("##", "**"))
        is_output = is_adjacent and not is_sentence and (is_session or not _LIST_ITEM.match(line))
        if not (is_indented or is_output or _is_code(line) or _is_code_comment(lines, at)):
            break
        end, is_session = at + 1, is_session or bool(_PROMPT.match(line.lstrip()))
    return end


def _is_code(line: str) -> bool:
    line = line.strip()
    if _PROMPT.match(line):
        return True
    is_call = _CALL.match(line) and line.partition(" #")[0].rstrip().endswith((")", ");", "(", ",", "{"))
    if not (is_call or _CODE.match(line)):
        return False
    return bool(_SURE.match(line)) or not ("`" in line or _reads_as_prose(_QUOTED.sub("", line)))


def _is_log(lines: list[str], at: int) -> bool:
    """Tell whether a line belongs to a log. A lone line that opens with a time may be a sentence."""
    beside = (*lines[max(0, at - 1) : at], *lines[at + 1 : at + 2])
    return bool(_LOG.match(lines[at])) and any(_LOG.match(line) or _is_code(line) for line in beside)


def _is_code_comment(lines: list[str], at: int) -> bool:
    return at > 0 and lines[at].startswith(("# ", "// ")) and any(map(_is_code, lines[at + 1 : at + 2]))


def _reads_as_prose(line: str) -> bool:
    return (
        bool(_RUN_OF_WORDS.search(line)) or sum(letter.isalpha() and not letter.isascii() for letter in line[:40]) > 5
    )


def _code(lines: list[str], start: int, language: str = "") -> Code:
    blank = next((at for at, line in enumerate(lines) if line.strip()), 0)
    return Code(textwrap.dedent("\n".join(lines[blank:])).rstrip(), start + blank + 1, language)
