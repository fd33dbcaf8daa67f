"""Finds the skills, commands and subagents whose name or front matter keeps an agent from using them as meant."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence.instructions import front_matter
from groundrules.evidence.instructions.agent_files import SKILL, AgentFile
from groundrules.evidence.instructions.front_matter import FrontMatter
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import text
from groundrules.model.instructions import Finding

# The Agent Skills format's limits, in characters.
_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}


def findings(repository: Repository, file: AgentFile) -> Iterator[Finding]:
    front = front_matter.read(file.text)
    if file.kind != SKILL:
        yield from _prompt(file, front)
    elif file.loaded_as.count("/") > 2 and file.loaded_as.endswith("/SKILL.md"):
        # What another project published is its own to mend.
        yield from (each._replace(is_advice=each.is_advice or file.is_general) for each in _skill(file, front))
    elif "description" in front.keys:
        folder = posixpath.dirname(file.path) if file.loaded_as.count("/") > 2 else re.sub(r"\.[^/]*$", "", file.path)
        if not repository.has(f"{folder}/SKILL.md") and not file.loaded_as.startswith(".pi/"):  # Pi takes loose files
            message = "Agents load a skill only from a file named SKILL.md, in a folder of its own."
            yield Finding(
                file.path, 1, "not-loaded", file.path, message, f"move it to {folder}/SKILL.md", cause=message
            )


def _skill(file: AgentFile, front: FrontMatter) -> Iterator[Finding]:
    def fault(key: str, message: str, fix: str, is_advice: bool = False, cause: str = "") -> Finding:
        return Finding(file.path, front.line(key), "front-matter", key, message, fix, is_advice=is_advice, cause=cause)

    folder, name = posixpath.basename(posixpath.dirname(file.loaded_as)), text(front.keys, "name")
    if not front.keys:
        fix = "start it with `name` and `description` between two lines of `---`"
        yield fault("description", "This skill has no front matter, so agents cannot tell when to use it.", fix)
        return
    if front.error:
        message = f"This front matter is {front.error.cause}. Some agents pass such a skill over."
        line = (front.error.line or 0) + 1
        yield Finding(file.path, line, "front-matter", file.path, message, "quote the value", is_advice=True)
    if not front.keys.get("description"):
        yield fault("description", "This skill has no description, so agents cannot tell when to use it.", "add one")
    cause = "The names of these skills break the format of skills."
    if not name:
        is_lenient = file.loaded_as.startswith(".claude/")  # Claude Code takes the folder's name
        yield fault("name", "The format of skills requires a name.", f"add `name: {folder}`", is_lenient, cause)
    elif name != folder:
        message = f"The format of skills requires the folder's name, not {name}."
        yield fault("name", message, f"say `name: {folder}`", cause=cause)
    elif name != name.lower() or not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name):
        message = f"The format of skills allows only small letters, digits and single hyphens, unlike {name}."
        yield fault("name", message, "rename the skill and its folder", cause=cause)
    for key, longest in _LONGEST.items():
        if (length := len(text(front.keys, key).strip())) > longest:
            message = f"This {key} has {length:,} characters, and the format of skills allows {longest:,}."
            yield fault(
                key, message, "shorten it", cause=f"The {key} of each of these skills is over {longest:,} characters."
            )


def _prompt(file: AgentFile, front: FrontMatter) -> Iterator[Finding]:
    lacking = [key for key in file.row.get("needs", ()) if not front.keys.get(key)]
    if lacking and not posixpath.basename(file.path).isupper() and "README" not in file.path:
        message = f"{file.host} does not load a {file.kind} without `{lacking[0]}` in its front matter."
        # A file with none at all may be a text that the others refer to.
        yield Finding(file.path, 1, "front-matter", lacking[0], message, "add it", is_advice=not front.keys)
    for key, own in file.row.get("ignores", {}).items():
        if front.keys.get(key) and own not in front.keys:
            message = f"{file.host} ignores `{key}` in a {file.kind}."
            is_foreign = re.search(r"^[^(]*/", str(front.keys[key]))  # such a tool's name would not work either
            finding = Finding(file.path, front.line(key), "ignored-key", key, message)
            yield finding._replace(is_advice=True) if is_foreign else finding._replace(fix=f"say `{own}`")
