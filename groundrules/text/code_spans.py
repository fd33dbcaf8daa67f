"""Finds Markdown's code spans, so that rules about prose can leave them alone."""

from groundrules.text.patterns import lazy

CODE_SPAN = lazy(r"(?<!`)(`{1,3}+)(?!`)(?:[^`]{1,400}+|(?!\1(?!`))`{1,3}+){1,60}+\1(?!`)")


def code_hidden(text: str) -> str:
    """Fill each code span with `x`, so that the text keeps its length and no code is taken for words or markup."""
    return CODE_SPAN.sub(lambda match: f"`{'x' * (len(match[0]) - 2)}`", text) if "`" in text else text
