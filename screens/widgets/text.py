"""Turns text from files and users into content that is never read as markup."""

from textual.content import Content
from textual.dom import DOMNode

from groundrules.text.display import visible

MUTED = "$foreground 55%"
CODE = "$text-accent"


def literal(text: str, style: str = "") -> Content:
    content = Content(visible(text).expandtabs(4))
    return content.stylize(style) if style else content


def markdown_line(text: str) -> Content:
    if text.startswith("#"):
        return literal(text, "bold $text-primary")
    return literal(text).highlight_regex("`[^`]+`", style=CODE)


def yaml_line(text: str) -> Content:
    return literal(text).highlight_regex(r"^[a-z_]+:(?= |$)", style="$text-primary")


def warn(node: DOMNode, message: str) -> None:
    node.app.notify(visible(message), severity="warning", timeout=12, markup=False)
