"""Definitions, found by one light pattern for each family of languages."""

import re
from collections.abc import Iterator
from functools import cache

from groundrules.text.encoding import skim

_NAME = r"([^\W\d]\w*+)"
_MODIFIERS = (
    r"(?:(?:public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|readonly|override"
    r"|virtual|async|export|default|declare|inline|extern|unsafe|suspend|data|value|annotation|mutating|nonisolated"
    r"|operator|infix|actual|expect|case|implicit|base|pub(?:\([\w :]+\))?|@\w+) ++)*+"
)
_INDENTED = rf"[ \t]*+(?=[\w@#]){_MODIFIERS}"
_NO_STATEMENT = r"(?!(?:if|else|for|foreach|while|switch|catch|return|throw|new|await|yield|using|do|case|assert)\b)"
_TYPE = r"[\w.:]++(?:<[^\n(){};=]{0,120}>)?[?*&\[\]]*+"
# `Result<T> name(`: a type before the name tells a declaration from a call.
_TYPED_FUNCTION = rf"{_NO_STATEMENT}(?:{_TYPE} ++[*&]*+){{1,4}}(?:\w++::)*+{_NAME}(?:<[\w, ]+>)?\("
_TYPED_CONSTANT = rf"[ \t]*+(?:\w++ ){{0,2}}(?:const|static final|static readonly) (?:{_TYPE} )?{_NAME} *="

# Each pattern starts at the beginning of a line, and each of its groups is a name.
_PATTERNS = {
    "py pyi pyx": rf"[ \t]*+(?:def|class|async def) +{_NAME}|{_NAME}(?: ?=[^=]|: [^\n=]+=)",
    "js jsx mjs cjs ts tsx mts cts vue svelte astro": (
        rf"{_INDENTED}(?:(?:function\*?|class|interface|enum|const enum|namespace) +{_NAME}|type {_NAME} ?[=<]"
        rf"|{_NO_STATEMENT}(?:[gs]et )?#?(?!function\b){_NAME}(?:<[^\n()]*>)?\([^\n()]*+\)(?::[^\n;]+| ?)\{{"
        rf"|(?:const |[\w.]+\.)?{_NAME} ?[=:] ?(?:async )?(?:function\b|\([^\n()]*+\)(?::[^\n=]+| )=>))"
        rf"|(?:export )?(?:const|let|var) +{_NAME}(?! = require)"
        rf"|[ \t]++(?:(?:public|private|protected|static|async) )++{_NAME}[(<]"
    ),
    "go": (
        rf"func (?:\([^)\n]*\) )?{_NAME}|(?:type|const|var) {_NAME}"
        rf"|\t([A-Z]\w*+)(?: +[\w.]+)? += |\t{_NAME} +(?:struct|interface) \{{"
    ),
    "rs": (
        rf"{_INDENTED}(?:(?:const |\"C\" )?fn|struct|enum|trait|type|union|const|macro_rules!) +{_NAME}"
        rf"|(?:pub\S* )?static (?:mut )?{_NAME}"
    ),
    "rb rake": rf"[ \t]*+(?:(?:def (?:self\.)?|(?:class|module) (?:\w+::)*){_NAME}|([A-Z]\w*+) += )",
    "ex exs": rf"[ \t]*+def(?:p|macrop?|guardp?|delegate|module|protocol)? +(?:\w+\.)*{_NAME}",
    "php": rf"{_INDENTED}(?:function|class|interface|trait|enum|const(?: \w+(?= \w))?) +&?{_NAME}",
    "swift": (
        rf"{_INDENTED}(?:(?:class )?func|class|struct|enum|protocol|actor|typealias) +{_NAME}"
        rf"|(?:    |\t)?{_MODIFIERS}(?:let|var) {_NAME}"
    ),
    "kt kts scala": (
        rf"{_INDENTED}(?:(?:enum |fun )?(?:class|interface)|object|trait|typealias|const val|def|fun(?: <[^\n>]*>)?)"
        rf" +(?:{_TYPE}(?<=>)\.|\w+\.)?{_NAME}"
    ),
    "zig": rf"{_INDENTED}fn {_NAME}|(?:[ \t]*+pub )?(?:const|var) {_NAME}(?! = @import)",
    "java cs dart groovy": (
        rf"(?=[ \t]*+[\w@])(?:{_INDENTED}"
        rf"(?:(?:class|interface|@interface|enum|record(?: struct| class)?|struct|mixin|extension) +{_NAME}"
        rf"|{_TYPED_FUNCTION}|{_TYPE} (?:get {_NAME}|{_NAME} (?:\{{ get|=>)))|{_TYPED_CONSTANT})"
    ),
    "c h cc cpp cxx hh hpp hxx m mm": (
        rf"# *define +{_NAME}|\}} *{_NAME};|typedef [^\n;(]*[ *]{_NAME};"
        rf"|[ \t]*+(?:typedef )?(?:struct|class|enum(?: class)?|union) +{_NAME}\s*+(?:final )?[{{:]"
        rf"|[ \t]{{0,4}}+{_TYPED_FUNCTION}(?=[^;{{]{{0,400}}+\{{)|(?:\w++::)*+{_NAME} ?\((?=[^;{{]{{0,400}}+\{{)"
    ),
    "sh bash zsh lua": rf"[ \t]*+(?:(?:local )?function +(?:\w+[.:])*{_NAME}|{_NAME} ?\(\) *\{{)",
}
_BY_EXTENSION = {extension: pattern for group, pattern in _PATTERNS.items() for extension in group.split()}
EXTENSIONS = frozenset(_BY_EXTENSION)


def definitions(path: str, data: bytes) -> Iterator[tuple[str, int]]:
    """Each name that the file defines, with its line."""
    if pattern := _BY_EXTENSION.get(path.rpartition(".")[2]):
        text = "\n" + skim(data)
        line = position = 0
        for match in _compiled(pattern).finditer(text):
            line += text.count("\n", position, position := match.start() + 1)
            yield match[match.lastindex or 0], line


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n(?:{pattern})")  # a literal first character is several times faster than `^`
