"""just: recipes, with their dependencies and aliases."""

import re
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Citation

_RECIPE = re.compile(
    r"""^@?([A-Za-z_][\w-]*+)((?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*+):(?!=)([^\n#]*).*((?:\n(?:[ \t].*)?$)*+)""", re.M
)


def detect(place: Place) -> Iterator[Finding]:
    for name in place.named(r"\.?[Jj]ustfile")[:1]:
        yield stack("just", place.cite(name))
        imports = re.findall(r"""(?m)^import\?? +["'](.+?)["']""", place.text(name))
        for file in (name, *imports):
            yield from _recipes(place, file)


def _recipes(place: Place, name: str) -> Iterator[Task]:
    source = place.text(name)
    variables = dict(re.findall(r"""(?m)^(?:export )?([\w-]+)[ \t]*:=[ \t]*["']([^"'\n]*)["']$""", source))
    aliases = re.findall(r"(?m)^alias[ \t]+([\w-]+)[ \t]*:=[ \t]*([\w-]+)", source)
    line, position = 1, 0
    for match in _RECIPE.finditer(source):
        line, position = line + source.count("\n", position, match.start()), match.start()
        recipe, parameters, needs, body = match.groups()
        body = re.sub(r"\{\{ *([\w-]+) *\}\}", lambda found: variables.get(found[1], "$argument"), body)
        steps = [f"just {need}" for need in re.findall(r"(?:^|[\s(])([A-Za-z_][\w-]*)", re.sub('"[^"]*"', "", needs))]
        required = re.search(r"(^|\s)[$+]?[\w-]+(\s|$)", re.sub(r"""=("[^"]*"|'[^']*'|\S+)""", "=", parameters))
        yield Task(
            "just",
            recipe,
            f"just {recipe}",
            (*steps, re.sub(r"(?m)^[ \t]+[@-]*", "", body)),
            Citation(place.path(name), line),
            tuple(alias for alias, target in aliases if target == recipe),
            forwards="" if "*" in parameters else None,
            callable=not recipe.startswith("_") and not required,
        )
