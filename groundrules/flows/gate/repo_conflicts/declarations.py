"""Finds where the code declares a flag, a command or a route."""

import re
from collections.abc import Iterator

from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.search import commands
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts.names import Name
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

MAX_FILES = 25

DECLARES = {
    "flag": (
        r"""(?:add_argument|addoption|[oO]ption|[fF]lag|[sS]witch|\.on|\barg)\w{{0,40}}+\("""
        r"""\s*(?:[^()\n]{{0,40}}?["' ,|])?--{0}(?![\w-])"""
        r"""|(?:[fF]lags\(\)|\bflags?)\.\w+\((?:&[\w.]+, )?"{0}"|\blong(?: = |\()"{0}\""""
        r"""|#\[(?:arg|clap)\([^\]]{{0,200}}\blong\b(?! =)[^\]]{{0,200}}\]\s++(?:pub )?{0}:"""
    ),
    "command": commands.DECLARATION + r"""|Command\{{\s*Name: +"{0}\"""",
    "route": (
        r"""(?:@[\w.]+|\b(?:app|router|routes|server|api|mux|http|r|e|Route)(?:\.|::)\w+|^ *(?:get|post|put|patch"""
        r"""|delete))[( ]\s*["'`](?:[A-Z]+ )?{0}/?["'`].*"""
    ),
}
PARAMETER = r"[{<:][^/]+"
_PREFIX = lazy(r"""prefix ?[=:] ?["']([^"'\n]*+)""")
_METHOD = lazy(r"(?i)(?<![a-z])(get|post|put|patch|delete)")


def declared(name: Name, repo_context: RepoContext) -> Iterator[Citation]:
    word = name.text.removeprefix("--")
    literal, keys = "[-_]".join(map(re.escape, word.split("-"))), [name.text, word, word.replace("-", "_")]
    if name.sort == "route":
        # A router may add the first parts of the path itself.
        *first, last = (_part(part, r"[{<:][^/\"']+") for part in name.text.split("/")[1:])
        slash = "(?:/|(?<=[\"']))"  # Laravel and Rails leave the first one out
        literal = "".join(f"(?:{slash}{part}){'' if '[' in part + last else '?'}" for part in first) + slash + last
        keys = re.findall(r"[A-Za-z]\w+", re.sub(PARAMETER, "", name.text))[-1:]
    declares = lazy(DECLARES[name.sort].format(literal), re.MULTILINE)
    for path in dict.fromkeys(place.path for key in keys for place in repo_context.search.mentions(key, MAX_FILES)):
        text = repo_context.text(path) if kind_of(path) is Kind.SOURCE else ""
        for match in (match for key in dict.fromkeys(keys[-2:]) for match in _near_each(key, declares, text)):
            if name.sort != "route" or _serves(name, match[0], path, text):
                yield Citation(path, text.count("\n", 0, match.end()) + 1)
    yield from _declared_by_path(name, repo_context)


def _part(part: str, parameter: str) -> str:
    return parameter if re.fullmatch(PARAMETER, part) else re.escape(part)


def _serves(route: Name, declaration: str, path: str, text: str) -> bool:
    """Tell whether the method agrees, and the parts that the declaration leaves out are in its path or prefix."""
    if not re.search(r"""["'`](?:[A-Z]+ )?/|^Route::|^ *[a-z]+ ["']""", declaration):
        return False  # such as `r.get("token")`
    methods = {method.upper() for method in _METHOD.findall(declaration)} or {"GET"}
    around = terms(" ".join([declaration, path, "api", *_PREFIX.findall(text)]))
    return (not route.noun or route.noun in methods) and terms(re.sub(PARAMETER, "", route.text)) <= around


def _declared_by_path(name: Name, repo_context: RepoContext) -> Iterator[Citation]:
    """Find a command or a route that a framework takes from a file's name."""
    if name.sort == "command":
        where = rf"(?:cli|cmd|commands)/{'[-_]'.join(map(re.escape, name.text.split('-')))}(?:/(?:index|mod|main))?"
    elif name.sort == "route":
        parts = "/".join(_part(part, r"\[[^/]+\]") for part in name.text.split("/"))
        where = rf"(?:app|pages|routes|server){parts}(?:/(?:route|index|page|\+server|\+page))?"
    else:
        return
    for path in filter(re.compile(rf"(?:^|/){where}\.\w+$").search, usage(repo_context).sources):
        text = repo_context.text(path)
        if name.sort == "command" or name.noun in text:
            yield Citation(path, text.count("\n", 0, text.find(name.noun) if name.sort == "route" else 0) + 1)


def _near_each(word: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Try the pattern only around each use of the word, since it is slow on a long file."""
    searched = 0
    for found in re.finditer(rf"{re.escape(word)}(?<=[\"'/ -]{re.escape(word)})[\"'`/ =(,:]", text):
        is_definition = text.endswith("def ", 0, found.start())
        is_field = text[found.end() - 1] == ":" and "long" in text[max(0, found.start() - 200) : found.start()]
        if text[found.start() - 1] != " " or is_definition or is_field:
            start = max(searched, text.rfind("\n", 0, max(0, found.start() - (1500 if is_definition else 200))))
            end = text.find("\n", found.end())
            searched = len(text) if end < 0 else end
            yield from pattern.finditer(text, start, searched)
