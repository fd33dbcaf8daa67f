"""Makes the drafts of the files below the root: one for each package, and the two of the three-file layout."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from groundrules.flows.init import commands
from groundrules.flows.init.files import AGENTS, DOCUMENTS, SCRIPTS, is_kept_private
from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Need, Section, answer_origin
from groundrules.model.evidence import Evidence, Field
from groundrules.system.resources import packaged
from groundrules.text.markdown import anchor, code, link

_LAYOUT = (answer_origin("layout"),)


def packages(situation: Situation, template: Mapping[str, Any]) -> dict[str, list[Section]]:
    """Draft a file for each package that has a command which neither the root nor another package has."""
    found: dict[str, list[Section]] = {}
    if not situation.chose("scope", "packages", "existing"):
        return found
    by_package = {p: tuple(commands.lines(situation, template, p.value)) for p in situation.evidence.all(Field.PACKAGE)}
    times = Counter(line.text for lines in by_package.values() for line in lines)
    for package, lines in by_package.items():
        path = f"{package.value}/{AGENTS}"
        is_wanted = situation.chose("scope", "packages") or situation.evidence.instruction_file(path)
        if is_wanted and any(times[line.text] == 1 for line in lines) and not is_kept_private(situation.evidence, path):
            origins = (answer_origin("scope"), package.id)
            where = Line(
                template["phrases"]["run_here"].format(folder=code(f"{package.value}/")),
                "where",
                origins,
                need=Need.OURS_ONLY,
            )
            spec = template["sections"]["commands"]
            heading = Line(f"## {spec['heading']}", "heading.commands")
            found[path] = [
                Section(Line(f"# {package.value}", "title", origins), (where,)),
                Section(heading, lines, f"## {spec['more']}"),
            ]
    return found


def pointer() -> Line:
    """Return the line that points to the nested files.

    Most agents load a nested file only once they work in its folder.
    """
    text = packaged("templates", "split.yaml")["root"].format(scripts=link(SCRIPTS), documents=link(DOCUMENTS))
    return Line(text, "layout", _LAYOUT, (f"({SCRIPTS})",))


def split(evidence: Evidence, command_lines: Sequence[Line]) -> dict[str, list[Section]]:
    template = packaged("templates", "split.yaml")
    documents, scripts = template["documents"], template["scripts"]
    rules = [Section(Line(f"# {documents['title']}", "title", _LAYOUT), ())]
    for heading, section in documents["sections"].items():
        has_subject = all(evidence.first(Field.HINT, f"documents/{name}.md") for name in section.get("needs", ()))
        lines = (
            Line(f"- {text}", f"{anchor(heading)}.{n}", _LAYOUT, need=Need.OURS_ONLY)
            for n, text in enumerate(section["lines"] if has_subject else ())
        )
        rules.append(Section(Line(f"## {heading}", f"heading.{anchor(heading)}"), tuple(lines)))
    note = Line(str(scripts["note" if command_lines else "none"]), "where", _LAYOUT, need=Need.OURS_ONLY)
    return {
        DOCUMENTS: rules,
        SCRIPTS: [
            Section(Line(f"# {scripts['title']}", "title", _LAYOUT), (note,)),
            Section(Line(f"## {scripts['heading']}", "heading.commands"), tuple(command_lines), "## More commands"),
        ],
    }
