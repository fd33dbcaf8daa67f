"""Reads the tasks in the Rakefile and in .rake files, as text."""

import re
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.commands.runners import DEFAULT
from groundrules.evidence.place import Finding, Place
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

MAX_FILES = 60

# A library's task class: the name it takes by default, and what it runs.
_CLASSES = {
    "RSpec::Core::RakeTask": ("spec", "rspec"),
    "RuboCop::RakeTask": ("rubocop", "rubocop"),
    "Rake::TestTask": ("test", "minitest"),
    "Minitest::TestTask": ("test", "minitest"),
}
_DEFINITION = lazy(
    rf"""( *)(?:(?:multi)?task[ (]+[:"']?(?P<name>[\w:-]*\w)["']?(?P<needs>[^#]*)"""
    rf"""|(?P<kind>{"|".join(_CLASSES)})\.(?:new|create)[ (]*(?:[:"'](?P<given>\w+))?"""
    r"""|namespace[ (]+[:"'](?P<space>\w+))"""
)


def detect(place: Place) -> Iterator[Finding]:
    if not place.has("Rakefile"):
        return
    rake = "bundle exec rake" if place.has("Gemfile") else "rake"
    found: dict[str, tuple[Citation, list[str]]] = {}
    for file in ["Rakefile", *place.below(r"(tasks|rakelib|lib/tasks)/.*\.rake")[:MAX_FILES]]:
        for name, line, body in _definitions(place.lines(file)):
            found.setdefault(name, (Citation(place.path(file), line), []))[1].extend(body)
    if standard := place.mention("Rakefile", "standard/rake"):
        found["standard"] = (standard, ["standardrb"])
    for name, (citation, body) in found.items():
        run, aliases = (rake, [DEFAULT]) if name == "default" else (f"{rake} {name}", [])
        yield Task("rake", name, run, tuple(body), citation, tuple(aliases))


def _definitions(lines: list[str]) -> Iterator[tuple[str, int, list[str]]]:
    spaces: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        if not (match := _DEFINITION.match(line)):
            continue
        indent = len(match[1])
        spaces = {depth: space for depth, space in spaces.items() if depth < indent}
        prefix = "".join(f"{space}:" for space in spaces.values())
        if match["space"]:
            spaces[indent] = match["space"]
        elif match["kind"]:
            name, tool = _CLASSES[match["kind"]]
            yield prefix + (match["given"] or name), number, [tool]
        else:
            needs, has_block = re.subn(r"\bdo\b.*|\{.*", "", re.sub(r"%[iw]|^,.*?(=>|$)", "", match["needs"]))
            body = [f"rake {need}" for need in re.findall(r"\w[\w:-]*\w", needs)]
            if has_block:
                body += _block(lines[number : number + 60], indent)
            yield prefix + match["name"], number, body


def _block(lines: list[str], indent: int) -> list[str]:
    end = next((index for index, line in enumerate(lines) if line.startswith(" " * indent + "end")), 0)
    text = "\n".join(lines[:end])
    commands = re.findall(r"""\b(?:sh|system|exec)[ (]+["']([^"']+)""", text)
    others = [f"rake {name}" for name in re.findall(r"""Task\[[:"']([\w:-]+)""", text)]
    return commands + others or ["unknown-program"]
