"""Changes a YAML file's values while its comments and layout stay."""

from typing import Any

from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.system.yaml_edit import outline
from groundrules.system.yaml_edit.block import BlockEditor
from groundrules.system.yaml_edit.matching import first_difference, same
from groundrules.system.yaml_edit.writing import Writer

_BOM = "\ufeff"
# An edit can reach beyond its own lines: through an alias, or by ending a `|` block that had ended the file.
# The next pass puts that right.
_PASSES = 3


def revised(text: str, path: str, wanted: Any) -> str:
    """Return `text`, changed as little as possible so that it loads as `wanted`, or raise a `FileError`.

    Keys keep the file's order, and a new key follows the one before it in `wanted`.
    """
    body = text.removeprefix(_BOM)
    original = loaded = yaml.load(body, path)
    if same(original, wanted):
        return text
    bom = _BOM if text.startswith(_BOM) else ""
    newline = "\r\n" if body.count("\r\n") * 2 > body.count("\n") else "\n"
    missing_end = newline if body and not body.endswith("\n") else ""
    edited = body
    for number in range(_PASSES):
        whole = _edited(edited + missing_end, loaded, wanted, newline, expand_aliases=number > 0)
        edited = whole.removesuffix("\n").removesuffix("\r") if missing_end else whole
        try:
            loaded = yaml.load(edited, path)
        except FileError as error:
            raise _refusal(body, path, original, wanted, error.cause) from None
        if same(loaded, wanted):
            return bom + edited
        # The last value may be a `|` block that needs its newline.
        if missing_end and same(yaml.load(whole, path), wanted):
            return bom + whole
    raise _refusal(body, path, original, wanted, "")


def _edited(text: str, loaded: Any, wanted: Any, newline: str, expand_aliases: bool) -> str:
    root = outline.read(text)
    return BlockEditor(text, Writer.like(text, root, newline), expand_aliases).document(root, loaded, wanted)


def _refusal(text: str, path: str, original: Any, wanted: Any, cause: str) -> FileError:
    root = outline.read(text + "\n")
    aliases = [node for node in outline.walk(root) if node.kind == "alias"] if root else []
    orphans = [node for node in aliases if cause.startswith(f"{text[node.start : node.end]} ")]
    if orphans or (aliases and not cause):
        alias = (orphans or aliases)[0]
        name, line = text[alias.start : alias.end], text.count("\n", 0, alias.start) + 1
        return FileError(path, line, f"the alias {name} stands in the way of this change; write its value out")
    advice = "this change cannot be made in place; make it by hand"
    return FileError(path, first_difference(original, wanted), f"{advice} ({cause})" if cause else advice)
