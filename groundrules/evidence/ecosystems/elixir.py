"""Detects Elixir projects, and their Mix aliases."""

import re
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place, identity
from groundrules.model.evidence import Role
from groundrules.text.patterns import lazy

MANIFEST = "mix.exs"
_TOOLS = (
    ("credo", Role.LINT, "mix credo"),
    ("dialyxir", Role.TYPECHECK, "mix dialyzer"),
    ("phoenix", Role.DEV, "mix phx.server"),
)
_ALIAS = lazy(r'"?(?<![\w.])([\w.]++)"?:\s*(\[[^\[\]]*\]|"[^"\n]*")')


def detect(place: Place) -> Iterator[Finding]:
    source = place.text(MANIFEST)
    name, description = re.search(r"\bapp: :(\w+)", source), re.search(r'description:?\s+"([^"#]+)"', source)
    yield from identity(place, MANIFEST, name[1] if name else "", description[1] if description else "")
    citation = place.cite(MANIFEST)
    yield place.offer(Role.INSTALL, "mix deps.get", citation)
    yield place.offer(Role.BUILD, "mix compile", citation)
    if example := place.example(r"_test\.exs"):
        yield place.offer(Role.TEST, "mix test", citation, example)
        yield place.offer(Role.TEST_ONE, "mix test <file>:<line>", citation, example)
    if place.has(".formatter.exs"):
        yield place.offer(Role.FORMAT, "mix format", place.cite(".formatter.exs"))
    for package, role, run in _TOOLS:
        if (dependency := place.mention(MANIFEST, rf"\{{:{package},")) and (
            role is not Role.DEV or place.has("config/dev.exs")
        ):
            yield place.offer(role, run, dependency)
    aliases = re.search(r"(?s)defp? aliases\b.*?(\n(  |\t)end|\Z)", source)
    for alias, steps in _ALIAS.findall(aliases[0] if aliases else ""):
        body = (
            step.removeprefix("cmd ") if step.startswith("cmd ") else f"mix {step}"
            for step in re.findall('"([^"]+)"', steps)
        )
        yield Task(
            "mix",
            alias,
            f"mix {alias}",
            tuple(body),
            place.cite(MANIFEST, "defp? aliases", rf'\b{re.escape(alias)}"?:'),
        )
