"""Turns facts into lines. A fact gets one only where an agent would go wrong without it."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from groundrules.evidence import languages
from groundrules.flows.init import orientation
from groundrules.flows.init.fact_line import fact_line
from groundrules.model.document import Line, Need
from groundrules.model.evidence import AUTOMATIC, LINK, OLDEST, PINNED, PUBLISHED, Evidence, Fact, Field, Role
from groundrules.system.yaml import Scalar
from groundrules.text.display import listing
from groundrules.text.markdown import code, link, quoted

MAX_PATHS = 6
MAX_PATH_CHARACTERS = 160
MAX_GENERATORS = 3

# An agent's change is turned away without the first two. The rest is too general to add to what a person wrote.
_NEEDS = dict.fromkeys((Field.REQUIRES, Field.AI_POLICY), Need.ALWAYS)
_NEEDS |= dict.fromkeys((Field.ISOLATION, Field.DONE, Field.GATE), Need.OURS_ONLY)
_SAID_BY_CHECKS = ("done:tests", "done:static", "gate:test", "gate:lint")


def lines(evidence: Evidence, template: Mapping[str, Any]) -> Iterator[tuple[str, Line]]:
    """Yield each line with the section that it belongs in."""
    phrases = template["phrases"]
    yield from (("rules", line) for line in _runtimes(evidence, phrases))
    yield from (("limits", line) for line in (*_generated(evidence, phrases), *_not_source(evidence, phrases)))
    yield from (("limits", line) for line in _translations(evidence, phrases))
    yield from (("map", line) for line in orientation.map_lines(evidence))
    yield from (("guides", line) for line in orientation.reading_lines(evidence, phrases))
    by_key = {key: fact for fact in reversed(evidence.facts) if (key := _key(fact, evidence))}
    has_checks = any(command.role is Role.CI for command in evidence.commands)
    for key, spec in template["facts"].items():
        # The checks of CI say it better, unless a team has its own words for it, which come as no YAML scalar.
        is_needless = has_checks and key in _SAID_BY_CHECKS and isinstance(spec["writes"], Scalar)
        if (fact := by_key.get(key)) and not is_needless:
            each = listing([code(part) for part in fact.value.split()], "or")
            text = spec["writes"].format(
                link=link(fact.value),
                source=link(fact.citations[0].path) if fact.citations else "",
                value=fact.value,
                detail=code(fact.detail),
                each=each,
                quote=quoted(fact.detail),
                section=link(fact.detail),
            )
            marks = tuple(spec.get("marks", ()))
            if fact.detail == LINK:
                marks += (fact.value.partition("#")[0],)
            elif fact.field is Field.BASE_BRANCH:
                marks += tuple(form.format(fact.value.split()[-1]) for form in ("`{}`", "{} branch", "against {}"))
            yield (
                spec["section"],
                Line(f"- {text}", f"fact.{key}", (fact.id,), marks, need=_NEEDS.get(fact.field, Need.WITHOUT_COMMANDS)),
            )


def title(evidence: Evidence, written: Mapping[str, str], template: Mapping[str, Any]) -> Line:
    """Return the title. The folder's name differs from clone to clone, so it is the last resort, and used only once."""
    if name := evidence.first(Field.NAME):
        return Line(f"# {quoted(name.value)}", "title", (name.id,))
    if evidence.state == "empty":
        return Line(f"# {template['untitled']}", "title")
    if origin := evidence.first(Field.HINT, "origin"):
        return Line(f"# {quoted(origin.detail)}", "title")
    return Line(written.get("title") or f"# {quoted(evidence.folder)}", "title")


def changelog_is_made(evidence: Evidence) -> bool:
    """Tell whether fragments or a release tool make the changelog, so that nobody edits it by hand."""
    return bool(evidence.first(Field.REQUIRES, "fragment")) or any(f.detail == AUTOMATIC for f in evidence.facts)


def _key(fact: Fact, evidence: Evidence) -> str:
    """Return the template's entry for a fact; nothing for one that another fact makes needless."""
    match fact.field:
        case Field.RELEASE:
            return fact.field if fact.detail == AUTOMATIC else ""
        case Field.COMMITS if fact.detail == LINK:
            return "" if evidence.first(Field.COMMITS, "conventional") else fact.field
        case Field.COMMITS:
            return fact.id if fact.value == "conventional" or len(evidence.all(Field.COMMITS)) == 1 else ""
        case Field.GATE:  # where a guide defines "done", the question that would offer these is not put
            return fact.id if evidence.first(Field.DONE) and evidence.command(Role(fact.value)) else ""
        case Field.ISOLATION if fact.value == "branch":
            return "" if evidence.first(Field.BASE_BRANCH) else fact.id
        case Field.BASE_BRANCH | Field.POLICY if any(
            evidence.first(Field.ISOLATION, way) for way in ("no_pull_requests", "direct")
        ):
            return ""
        case Field.BASE_BRANCH:
            return "base_branch:guide" if fact.detail else fact.field
        case Field.POLICY if fact.value == "titles":
            return "" if evidence.first(Field.COMMITS, "conventional") else fact.id
        case Field.DONE if fact.value == "changelog":
            return "" if changelog_is_made(evidence) else fact.id
    return fact.field if fact.detail == LINK or fact.field is Field.BRANCHES else fact.id


def _runtimes(evidence: Evidence, phrases: Mapping[str, str]) -> Iterator[Line]:
    stack = {fact.value for fact in evidence.all(Field.STACK, Field.MANAGER)}
    stack |= {".net"} if "dotnet" in stack else set()
    used = [fact for fact in evidence.all(Field.RUNTIME) if fact.corrects or fact.value.lower().split()[0] in stack]
    # uv installs the pinned Python by itself, and Go and Cargo refuse code that is too new for the manifest.
    pins = [f for f in used if f.detail == PINNED and not (f.value.startswith("Python") and "uv" in stack)]
    stated = tuple(name for name, runtime in languages.merged("runtimes").items() if "states_oldest" in runtime)
    floors = [f for f in used if f.detail == OLDEST and f.value.startswith(stated)]
    floors = [f for f in floors if not any(pin.value.startswith(f.value.removesuffix("+")) for pin in pins)]
    if any(command.role is Role.DEV and command.cwd == "." for command in evidence.commands):
        # An application runs on its pinned version, whatever its manifest would accept.
        floors = [f for f in floors if not any(pin.value.split()[0] == f.value.split()[0] for pin in pins)]
    for phrase, facts in (("pinned", pins), ("oldest", floors)):
        if facts:
            marks = [re.sub(r"^.* (\d+(\.\d+)?).*", r"\1", fact.value) for fact in facts]
            yield fact_line(
                phrases[phrase].format(versions=listing([f.value for f in facts])), f"runtime.{phrase}", facts, marks
            )


def _generated(evidence: Evidence, phrases: Mapping[str, str]) -> Iterator[Line]:
    by_command: dict[str, list[Fact]] = {}
    templated = []
    for fact in _outermost(evidence.all(Field.GENERATED)):
        path, _, marker = fact.value.partition("#<!--")
        if marker:
            text = phrases["generated_block"].format(path=code(path), marker=code(f"<!--{marker}"))
            yield fact_line(text, "paths.generated_block", [fact], ["terraform-docs", "terraform_docs", "TF_DOCS"])
        elif any(cited.path == f"{path}.gotmpl" for cited in fact.citations):
            templated.append(fact)
        else:
            has_room = fact.detail in by_command or len(by_command.keys() - {""}) < MAX_GENERATORS
            by_command.setdefault(fact.detail if has_room else "", []).append(fact)
    if templated:
        yield fact_line(phrases["generated_readme"], "paths.generated_readme", templated, [".gotmpl", "helm-docs"])
    for command, facts in by_command.items():
        phrase = phrases["regenerated" if command else "generated"]
        text = phrase.format(paths=_paths(facts, phrases["more_generated"]), command=code(command))
        yield fact_line(text, f"paths.generated {command}".strip(), facts)


def _paths(facts: Sequence[Fact], more: str) -> str:
    """List as many paths as fit on a line, and say so if there are more."""
    lengths = accumulate(len(fact.value) for fact in facts[:MAX_PATHS])
    shown = facts[: max(1, sum(length <= MAX_PATH_CHARACTERS for length in lengths))]
    paths = ", ".join(code(fact.value) for fact in shown)
    return paths if len(shown) == len(facts) else more.format(paths=paths, count=len(facts) - len(shown))


def _not_source(evidence: Evidence, phrases: Mapping[str, str]) -> Iterator[Line]:
    # Only a JavaScript build leaves files that pass for source.
    output = [fact for fact in evidence.all(Field.OUTPUT) if fact.detail == PUBLISHED and evidence.command(Role.BUILD)]
    for field, facts in (
        (Field.VENDORED, _outermost(evidence.all(Field.VENDORED))),
        (Field.OUTPUT, output),
    ):
        if facts:
            yield fact_line(phrases[field].format(paths=_paths(facts, phrases["more_paths"])), f"paths.{field}", facts)


def _translations(evidence: Evidence, phrases: Mapping[str, str]) -> Iterator[Line]:
    if found := evidence.all(Field.TRANSLATIONS):
        first = found[0]
        facts = [fact for fact in found if fact.detail == first.detail]
        if first.detail == LINK:
            text = phrases["translation_site"].format(service=first.value, source=link(first.citations[0].path))
        else:
            phrase = phrases["translated" if first.detail else "translation_source"]
            text = phrase.format(service=first.detail, paths=listing([code(fact.value) for fact in facts]))
        yield fact_line(
            text, "paths.translations", facts, ["translation", *(posixpath.basename(f.value) for f in facts)]
        )


def _outermost(facts: list[Fact]) -> list[Fact]:
    paths = {fact.value for fact in facts}
    return [f for f in facts if not any(f.value[: up.end()] in paths for up in re.finditer("/(?=.)", f.value[:4096]))]
