"""Finds the commands of a command-line tool that a title names, and where a file declares one."""

import re

from groundrules.text.patterns import lazy

DECLARATION = (
    r"""(?:add_parser|\.command|\.subcommand|add_command)\(\s*(?:name=)?["']{0}["' ]|\bUse: +"{0}[" ]"""
    r"""|@[\w.]*command\b(?:\(\))?\n(?:[@ )].*\n){{0,20}}(?:async )?def {0}\("""
)
_WORD = r"[a-z][a-z-]{0,39}+(?![\w./=(])"
_NAMED = lazy(rf"`[\w-]{{1,40}}((?: {_WORD}){{1,3}})[ `]|\b(?!(?:an?|the|new) )({_WORD})`? (?:sub-?)?command\b")


def named_in(title: str) -> list[str]:
    """List the commands in a title, innermost first: "`shelf loans list --all`" gives `list`, then `loans`."""
    found = _NAMED.search(title)
    return (found[1] or found[2]).split()[::-1] if found else []


def declared_at(command: str, source: str) -> int:
    """Return the line that declares the command, or 0."""
    if command not in source:  # the pattern is slow on a long file
        return 0
    found = re.search(DECLARATION.format(re.escape(command)), source)
    return source.count("\n", 0, found.end()) + 1 if found else 0
