"""Makes the drafts of the files below the root: one for each package, and the two of the three-file layout."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundrules.flows.init import commands
from groundrules.flows.init.files import AGENTS, DOCUMENTS, SCRIPTS, is_kept_private
from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Need, Section, answer_origin
from groundrules.model.evidence import Field
from groundrules.system.resources import packaged
from groundrules.text.markdown import anchor, code, link

_LAYOUT = (answer_origin("layout"),)


def packages(situation: Situation, template: Mapping[str, Any]) -> dict[str, list[Section]]:
    """Draft a file for each package whose commands differ from the root's."""
    found = {}
    for package in situation.evidence.all(Field.PACKAGE):
        path = f"{package.value}/{AGENTS}"
        follows = situation.chose("scope", "existing") and situation.evidence.instruction_file(path)
        lines = (
            tuple(commands.lines(situation, template, package.value))
            if follows or situation.chose("scope", "packages")
            else ()
        )
        if lines and not is_kept_private(situation.evidence, path):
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


def split(command_lines: Sequence[Line]) -> dict[str, list[Section]]:
    template = packaged("templates", "split.yaml")
    documents, scripts = template["documents"], template["scripts"]
    rules = [Section(Line(f"# {documents['title']}", "title", _LAYOUT), ())]
    for heading, texts in documents["sections"].items():
        lines = (
            Line(f"- {text}", f"{anchor(heading)}.{n}", _LAYOUT, need=Need.OURS_ONLY) for n, text in enumerate(texts)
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
