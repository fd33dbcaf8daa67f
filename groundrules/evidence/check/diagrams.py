"""Reads the paths that a directory diagram draws."""

import re
from collections.abc import Iterator

from groundrules.evidence.check import wording
from groundrules.text.markdown import Block
from groundrules.text.patterns import lazy

_ENTRY = lazy(r"(?P<indent>(?:[\s│|├└┣┗┃─━`\\-]|\+(?!\w))*)(?:[☀-➿🌀-🫿]\S* +)?(?P<name>[^\s#]+)(?P<rest>.*)")
_DESCRIBED = lazy(r"\s*$|\s+(#|//|<-|←|→|--?\s|—|–|\()|\s{2,}")


def entries(block: Block) -> list[tuple[int, str, str]]:
    """List each entry's line, its name as drawn and its path from the top. A block that is no diagram has none."""
    lines = [line for line in block.text.split("\n") if line.strip()]
    drawn = sum(bool(re.search(r"[├└┣┗]|[|`+]-- ", line)) for line in lines)
    folders = sum(bool(re.match(r"\s*[\w.@/-]+/(\s|$)", line)) for line in lines)
    is_plain = block.language in ("", "text", "txt", "plaintext", "tree")
    return (
        list(_walk(block))
        if drawn >= 2 or (is_plain and folders >= 1 and len(lines) >= 3 and folders * 6 >= len(lines))
        else []
    )


def _walk(block: Block) -> Iterator[tuple[int, str, str]]:
    above: list[tuple[int, str]] = []
    column = 0  # where the last description starts
    for number, line in enumerate(block.text.split("\n"), block.line):
        match = _ENTRY.match(line[:300])
        if not match or not re.search(r"[\w.]", match["name"]):
            continue
        indent, name, is_path = match["indent"], match["name"], _DESCRIBED.match(match["rest"])
        if 0 < column <= len(indent) and not indent.strip("│| "):
            continue  # the description above goes on
        column = len(match[0]) - len(match["rest"].lstrip()) if is_path and match["rest"].strip() else 0
        if not is_path and not re.search("[├└]", indent):
            continue
        above = [(level, folder) for level, folder in above if level < len(indent)]
        # A branch in words, and what hangs on it, has no path.
        above.append((len(indent), name.strip("/") if is_path else "…"))
        if is_path:
            yield number, name, "/".join(folder for _, folder in above).removeprefix("./")
        if wording.is_file_name(name):
            above[-1] = (len(indent), "…")  # nor has what hangs on a file
