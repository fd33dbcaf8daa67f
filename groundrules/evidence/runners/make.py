"""Reads Make's targets with their prerequisites and recipes, and fills in simple variables."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.commands.runners import DEFAULT
from groundrules.evidence.guard import is_secret
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

FILES = ("GNUmakefile", "makefile", "Makefile")
MAX_INCLUDES = 100
MAX_EXPANDED = 2000
MAX_TARGETS = 50  # of one rule, which share its recipe

_VARIABLE = lazy(r"(?:(?:export|override|private) +){0,3}([^\s:=#?+!]++)\s*+([?+!]|:{1,3})?=\s*(.*)")
_RULE = lazy(r"([^\s:=#](?:\\:|[^:=#])*+)::?(?!=)([^;#]*)(?:;(.*))?")
_REFERENCE = lazy(r"(?<!\$)\$[({]([\w.-]+)[)}]")
_DEFINE = lazy(r"\s*+(?:(?:export|override) +){0,2}define\s+(\S+)")
_INCLUDE = lazy(r"[-s]?include\s([^#]*)")
_NO_RULE = lazy(r"#|$|(ifn?eq|ifn?def|else|endif|(un)?export|undefine)(?![^\s(#])|\$[({](info|warning|error)\s")
# What make's built-in rules turn into a program of the same name.
_SOURCES = (".c", ".cc", ".cpp", ".C", ".o", ".s", ".S", ".sh", ".f", ".F", ".p", ".r", ".m", ".mod", ".y", ".l")


@dataclass
class _Rule:
    citation: Citation
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


@dataclass
class _Makefile:
    files: list[str]
    variables: dict[str, str] = field(default_factory=lambda: {"MAKE": "make"})
    assignments: Counter[str] = field(default_factory=Counter)
    rules: dict[str, _Rule] = field(default_factory=dict)
    targets: list[str] = field(default_factory=list)  # as written, with patterns and special targets
    is_whole: bool = True  # no line may define a target that we cannot see


def detect(place: Place) -> Iterator[Finding]:
    name = place.first(*FILES)
    if not name:
        return
    yield stack("make", place.cite(name))
    makefile = _load(place, name)
    variables, rules = makefile.variables, makefile.rules
    default = variables.get(".DEFAULT_GOAL") or next(iter(rules), "")
    for target, rule in rules.items():
        needs = [word for text in rule.needs for word in _expand(text, variables).split() if word in rules]
        body = [f"make {need}" for need in needs] + [_expand(line, variables).lstrip("@-+ ") for line in rule.recipe]
        aliases = (DEFAULT,) if target == default else ()
        is_file = bool(re.search(r"[/.$]", target))
        yield Task(
            "make", target, f"make {shlex.quote(target)}", tuple(body), rule.citation, aliases, callable=not is_file
        )


def task_list(place: Place, name: str) -> TaskList | None:
    makefile = _load(place, name)
    if not makefile.is_whole or "VPATH" in makefile.variables:
        return None
    constants = {key: value for key, value in makefile.variables.items() if makefile.assignments[key] == 1}
    targets = {word for target in makefile.targets for word in _as_globs(target, constants)}
    globs = [target for target in targets if re.search(r"[*?\[]", target)]
    suffixes = ["", *_SOURCES, *(target for target in targets if target.startswith("."))]

    def also_runs(goal: str) -> bool:
        is_built = any(place.has(goal + suffix) for suffix in suffixes)
        return is_built or ".DEFAULT" in targets or any(fnmatchcase(goal, pattern) for pattern in globs)

    return TaskList(sorted(targets.difference(globs)), makefile.files, also_runs)


def _as_globs(target: str, constants: dict[str, str]) -> list[str]:
    """Return the names that a target stands for, with `*` for whatever only make can work out."""
    for _ in range(4):
        target = _REFERENCE.sub(lambda match: constants.get(match[1], match[0])[:MAX_EXPANDED], target)
        if len(target) >= MAX_EXPANDED:
            return ["*"]
    return [
        word.removeprefix("./") for word in re.sub(r"\$\([\w.-]*\)|\$\{[\w.-]*\}|\$.|%", "*", _masked(target)).split()
    ]


def _load(place: Place, name: str) -> _Makefile:
    makefile = _Makefile([name])
    for file in makefile.files:  # it grows as includes are met
        _read(place, file, makefile)
    return makefile


def _read(place: Place, name: str, makefile: _Makefile) -> None:
    """Add one file's variables, rules and includes."""
    current: list[_Rule] | None = None  # the rules that a recipe line would belong to
    defining = 0
    for number, line in _logical_lines(place.lines(name)):
        text = line.strip()
        is_spaced = line.startswith("  ") and not (_VARIABLE.match(text) or _DEFINE.match(text))
        if not defining and current is not None and (line.startswith("\t") or is_spaced):
            for rule in current:
                rule.recipe.append(text)
            if is_spaced and not _NO_RULE.match(text) and re.search(r":|include\s|^\$", text):
                makefile.is_whole = False  # a recipe that lost its tab, or an indented rule
            continue
        if re.search(r"\$[({](eval|guile)\s", text) and not text.startswith("#"):
            makefile.is_whole = False
        if match := _DEFINE.match(line):
            defining += 1
            makefile.assignments[match[1]] += 2  # its value is not kept
        elif defining:
            defining -= text.startswith("endef")
        elif match := _VARIABLE.match(text):
            current = None
            if match[2] not in ("?", "+") or match[1] not in makefile.variables:
                makefile.variables[match[1]] = match[3].partition(" #")[0].strip()
            makefile.assignments[match[1]] += 2 if match[2] in ("?", "+", "!") else 1
        elif match := _INCLUDE.match(text):
            current = None
            _include(place, match[1].split(), makefile)
        elif _NO_RULE.match(text):
            continue
        elif match := _RULE.match(_masked(text) if "$" in text.partition(":")[0] else text):
            current = _add_rule(match, Citation(place.path(name), number), makefile)
        else:
            makefile.is_whole = False
    if defining:
        makefile.is_whole = False


def _include(place: Place, paths: list[str], makefile: _Makefile) -> None:
    for path in paths:
        is_glob = re.search(r"[*?\[]", path) and len(makefile.files) < MAX_INCLUDES
        for file in (place.matching(path) if is_glob else []) or [path]:
            if is_secret(file) or len(makefile.files) >= MAX_INCLUDES:
                makefile.is_whole = False
            elif file not in makefile.files:
                makefile.files.append(file)


def _add_rule(match: re.Match[str], citation: Citation, makefile: _Makefile) -> list[_Rule]:
    words = match[1].replace("\\:", ":").removesuffix("&").split()
    makefile.targets += words
    if "=" in match[2]:
        return []  # it sets a variable for these targets
    named = [word for word in words[:MAX_TARGETS] if not re.match(r"\.[A-Z_]+$|-|.*%", word)]
    rules = [makefile.rules.setdefault(target, _Rule(citation)) for target in named]
    for rule in rules:
        rule.needs.append(match[2].replace("\\:", ":"))
        rule.recipe += [match[3].strip()] if match[3] else []
    return rules


def _masked(line: str) -> str:
    """Return the line with `$()` for each call of a function, whose arguments may hold colons and spaces."""
    kept, depth = [], 0
    for token in re.findall(r"\$\([\w.-]+\)|\$\{[\w.-]+\}|\$[({]|.", line):
        if depth:
            depth += (token in ("$(", "${", "(", "{")) - (token in (")", "}"))
        elif token in ("$(", "${"):
            kept.append("$()")
            depth = 1
        else:
            kept.append(token)
    return "".join(kept)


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
