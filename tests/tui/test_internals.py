"""Only tui/internals/ may lean on what Textual does not promise to keep."""

import ast
import re

from textual.app import App
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList, TextArea

from support import REPOSITORY

PRIVATE_MODULE = re.compile(r"textual(\.\w+)*\.(_\w+|drivers?|message_pump)\b")


def private_uses(source, private_names):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (match[0] for match in PRIVATE_MODULE.finditer(ast.unparse(node).replace(" import ", ".")))
        elif isinstance(node, ast.Attribute) and node.attr in private_names:
            yield node.attr
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in private_names:
            yield node.name


async def test_textual_s_private_names_are_used_in_one_folder():
    names = {
        name
        for each in (App(), Screen(), Widget(), OptionList(), TextArea())
        for name in dir(each)
        if re.match("_[a-z]", name)
    }
    files = (file.relative_to(REPOSITORY) for top in ("tui", "screens") for file in (REPOSITORY / top).rglob("*.py"))
    uses = {file: sorted(set(private_uses((REPOSITORY / file).read_text(), names))) for file in files}
    assert any(found for file, found in uses.items() if "internals" in file.parts)
    assert not {str(file): found for file, found in uses.items() if found and "internals" not in file.parts}
