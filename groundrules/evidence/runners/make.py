"""Make: targets with their prerequisites and recipes, simple variables filled in."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.commands.runners import DEFAULT
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Citation

MAX_INCLUDES = 20
MAX_EXPANDED = 2000

_VARIABLE = re.compile(r"(?:export +|override +)?([\w.-]+)\s*(\?|:{1,2}|\+)?=\s*(.*)")
_RULE = re.compile(r"([^\s:=#][^:=#]*)::?(?!=)([^;#]*)(?:;(.*))?")
_REFERENCE = re.compile(r"(?<!\$)\$[({]([\w.-]+)[)}]")


@dataclass
class _Rule:
    citation: Citation
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


def detect(place: Place) -> Iterator[Finding]:
    name = place.first("GNUmakefile", "makefile", "Makefile")
    if not name:
        return
    yield stack("make", place.cite(name))
    variables = {"MAKE": "make"}
    rules: dict[str, _Rule] = {}
    files = [name]
    for file in files:
        files += [new for new in _read(place, file, variables, rules) if new not in files and len(files) < MAX_INCLUDES]
    default = variables.get(".DEFAULT_GOAL") or next(iter(rules), "")
    for target, rule in rules.items():
        needs = [word for text in rule.needs for word in _expand(text, variables).split() if word in rules]
        body = [f"make {need}" for need in needs] + [_expand(line, variables).lstrip("@-+ ") for line in rule.recipe]
        aliases = (DEFAULT,) * (target == default)
        is_file = bool(re.search(r"[/.$]", target))
        yield Task(
            "make", target, f"make {shlex.quote(target)}", tuple(body), rule.citation, aliases, callable=not is_file
        )


def _read(place: Place, name: str, variables: dict[str, str], rules: dict[str, _Rule]) -> list[str]:
    """Add one file's variables and rules, and return the files that it includes."""
    includes: list[str] = []
    current: list[_Rule] = []
    defining = False
    for number, line in _logical_lines(place.lines(name)):
        if defining or line.startswith("define "):
            defining = not line.startswith("endef")
        elif line.startswith("\t") or (current and line.startswith("  ") and not _VARIABLE.match(line.strip())):
            for rule in current:
                rule.recipe.append(line.strip())
        elif match := _VARIABLE.match(line.strip()):
            if match[2] not in ("?", "+") or match[1] not in variables:
                variables[match[1]] = match[3].partition(" #")[0].strip()
        elif match := re.match(r"-?include\s+(.*)", line):
            includes += [path for path in match[1].split() if re.search(r"\.mk$|[Mm]akefile", path) and place.has(path)]
        elif (match := _RULE.match(line)) and "=" not in match[2]:
            targets = [word for word in match[1].split() if not re.match(r"\.[A-Z_]+$|-|.*%", word)]
            current = [rules.setdefault(target, _Rule(Citation(place.path(name), number))) for target in targets]
            for rule in current:
                rule.needs.append(match[2])
                rule.recipe += [match[3].strip()] if match[3] else []
    return includes


def _logical_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    parts: list[str] = []
    for number, line in enumerate(lines, 1):
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\") or number == len(lines):
            yield number - len(parts) + 1, " ".join(parts)
            parts = []


def _expand(text: str, variables: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        known = variables.get(match[1], "$(")
        # $(GOLANGCI_LINT) is often set by a function we cannot evaluate; its name still tells the tool.
        return match[1].lower().replace("_", "-") if re.search(r"\$\((\w+ |$)", known) else known[:MAX_EXPANDED]

    for _ in range(4):
        text = _REFERENCE.sub(value, text[:MAX_EXPANDED])
    return text.replace("$$", "$")
