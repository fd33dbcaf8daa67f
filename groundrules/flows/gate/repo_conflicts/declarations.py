"""Finds where the code declares a flag, a command or a route."""

import re
from collections.abc import Iterator

from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.search import commands
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

MAX_FILES = 25

DECLARES = {
    "flag": (
        r"""(?:add_argument|addoption|[oO]ption|[fF]lag|\.on|\barg)\w{{0,40}}+\("""
        r"""\s*(?:[^()\n]{{0,40}}?["' ,|])?--{0}(?![\w-])"""
        r"""|(?:[fF]lags\(\)|\bflags?)\.\w+\((?:&[\w.]+, )?"{0}"|\blong(?: = |\()"{0}\""""
    ),
    "command": commands.DECLARATION,
    "route": (
        r"""(?:@[\w.]+|\b(?:app|router|routes|server|api|mux|http|r|e|Route)(?:\.|::)\w+|^ *(?:get|post|put|patch"""
        r"""|delete))[( ]\s*["'`](?:[A-Z]+ )?{0}/?["'`].*"""
    ),
}
PARAMETER = r"[{<:][^/]+"
_METHOD = lazy(r"(?i)(?<![a-z])(get|post|put|patch|delete)")


def declared(name: Name, repo_context: RepoContext) -> Iterator[Citation]:
    literal = re.escape(name.text.removeprefix("--"))
    keys = [name.text, name.text.removeprefix("--")]
    if name.sort == "route":
        literal = "/".join(
            r"[{<:][^/\"']+" if re.fullmatch(PARAMETER, part) else re.escape(part) for part in name.text.split("/")
        )
        keys = re.findall(r"[A-Za-z]\w+", re.sub(PARAMETER, "", name.text))[-1:]
    declares = lazy(DECLARES[name.sort].format(literal), re.MULTILINE)
    for path in dict.fromkeys(place.path for key in keys for place in repo_context.search.mentions(key, MAX_FILES)):
        text = repo_context.text(path) if kind_of(path) is Kind.SOURCE else ""
        for match in _near_each(keys[-1], declares, text):
            methods = {method.upper() for method in _METHOD.findall(match[0])} or {"GET"}
            if name.sort != "route" or not name.noun or name.noun in methods:
                yield Citation(path, text.count("\n", 0, match.end()) + 1)


def _near_each(word: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Try the pattern only around each use of the word, since it is slow on a long file."""
    searched = 0
    for found in re.finditer(rf"{re.escape(word)}(?<=[\"'/ -]{re.escape(word)})[\"'`/ =(,]", text):
        is_definition = text.endswith("def ", 0, found.start())
        if text[found.start() - 1] != " " or is_definition:
            start = max(searched, text.rfind("\n", 0, max(0, found.start() - (1500 if is_definition else 80))))
            end = text.find("\n", found.end())
            searched = len(text) if end < 0 else end
            yield from pattern.finditer(text, start, searched)
