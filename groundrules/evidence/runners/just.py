"""Reads just's recipes, with their dependencies, aliases, imports and modules."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

FILES = ("justfile", "Justfile", "JUSTFILE", ".justfile", ".Justfile", ".JUSTFILE")
MAX_FILES = 200

_RECIPE = lazy(
    r"""^@?([A-Za-z_][\w-]*+)((?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*+):(?!=)([^\n#]*).*((?:\n(?:[ \t].*)?$)*+)""", re.M
)
_LITERAL = r"""(?s:"{3}.*?"{3}|'{3}.*?'{3}|`{3}.*?`{3}|"(?:[^"\\]|\\.)*+"|'[^']*+'|`[^`]*+`)|#.*|\\\n"""
# What starts in the first column, to the end of its line or of a string that goes on.
_STATEMENT = lazy(rf"""(?m)^(?=\S)(?:{_LITERAL}|[^\n"'`])*+(?P<unclosed>["'`](?s:.*))?""")
_LOADS = lazy(r"""(?:import\??|mod\??\s+(?P<module>[\w-]+))\s*+(?:x?(["'])(?P<path>[^"']*)\2)?\s*+(#.*)?""")


def detect(place: Place) -> Iterator[Finding]:
    for name in place.named(r"\.?[Jj]ustfile")[:1]:
        yield stack("just", place.cite(name))
        imports = re.findall(r"""(?m)^import\?? +["'](.+?)["']""", place.text(name))
        for file in dict.fromkeys((name, *imports)):
            yield from _recipes(place, file)


def _recipes(place: Place, name: str) -> Iterator[Task]:
    source = place.text(name)
    variables = dict(re.findall(r"""(?m)^(?:export )?([\w-]+)[ \t]*:=[ \t]*["']([^"'\n]*)["']$""", source))
    aliases: dict[str, list[str]] = {}
    for alias, target in re.findall(r"(?m)^alias[ \t]+([\w-]+)[ \t]*:=[ \t]*([\w:-]+)", source):
        aliases.setdefault(target, []).append(alias)
    line, position = 1, 0
    for match in _RECIPE.finditer(source):
        line, position = line + source.count("\n", position, match.start()), match.start()
        recipe, parameters, needs, body = match.groups()
        above = takewhile(
            lambda text: text.startswith(("[", "#")), reversed(place.lines(name)[max(line - 9, 0) : line - 1])
        )
        attributes = {word for text in above if text[0] == "[" for word in re.findall(r"[\[,] *([a-z]+)", text)}
        if attributes & {"windows", "macos", "openbsd"} and not attributes & {"linux", "unix"}:
            continue
        rest = re.search(r"\*\$?([\w-]+)", parameters)
        passes_on = rest and re.search(rf"\$\{{?@|[{{$] *{rest[1]}\b", body.rstrip().rpartition("\n")[2])
        body = re.sub(r"\{\{ *([\w-]+) *\}\}", lambda found: variables.get(found[1], "$argument"), body)
        steps = [f"just {need}" for need in re.findall(r"(?:^|[\s(])([A-Za-z_][\w-]*)", re.sub('"[^"]*"', "", needs))]
        required = re.search(r"(^|\s)[$+]?[\w-]+(\s|$)", re.sub(r"""=("[^"]*"|'[^']*'|\S+)""", "=", parameters))
        yield Task(
            "just",
            recipe,
            f"just {recipe}",
            (*steps, re.sub(r"(?m)^[ \t]+[@-]*", "", body)),
            Citation(place.path(name), line),
            tuple(aliases.get(recipe, ())),
            forwards="" if passes_on else None,
            callable=not (recipe.startswith("_") or required or attributes & {"private", "confirm"}),
        )


def task_list(place: Place, name: str) -> TaskList | None:
    """List the recipes, a module's as `module::recipe`."""
    names: list[str] = []
    sources = [(name, "")]
    for file, prefix in sources:  # it grows as imports and modules are met
        for statement in _STATEMENT.finditer(place.text(file)):
            if statement["unclosed"] or len(sources) > MAX_FILES:
                return None
            text = re.sub(_LITERAL, " ", statement[0])
            text = re.sub(r"^(?:\[[^\]]*\]\s*)++", "", text).strip()  # attributes
            if place.cwd == "." and re.fullmatch(r"set\s+fallback(\s*:=\s*true)?", text):
                return None  # to a justfile above the repository
            if loads := _LOADS.fullmatch(statement[0]):
                names += [prefix + loads["module"]] if loads["module"] else []
                source = _source(place, file, loads), f"{prefix}{loads['module']}::" if loads["module"] else prefix
                sources += [] if source in sources else [source]
            elif recipe := re.match(r"alias\s+([\w-]+)\s*:=", text) or re.match(r"@?([\w-]++)[^:]*+:(?!=)", text):
                names.append(prefix + recipe[1])
            elif not re.match(r"$|[)}\]]|(set|unexport|else)\s|[^:]*+:=", text):
                return None
    return TaskList(names, [file for file, _ in sources])


def _source(place: Place, file: str, loads: re.Match[str]) -> str:
    """Return the file that an `import` or a `mod` in `file` loads, or nothing if it is not there."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file), loads["path"] or loads["module"] or ""))
    return place.first(path if loads["path"] else f"{path}.just", *(f"{path}/{name}" for name in ("mod.just", *FILES)))
