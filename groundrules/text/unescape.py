"""Undoes `visible` for text that was shown in a box and may have been edited there."""

from groundrules.text.display import visible


def unescaped(edited: str, original: str) -> str:
    """Put the characters of `original` back in place of the escapes that the box showed for them.

    An escape that `original` also has as plain text is put back only in lines that were not changed.
    """
    lines = {visible(line): line for line in original.split("\n")}
    escapes = {visible(character): character for character in sorted(set(original))}
    escapes = {escape: character for escape, character in escapes.items() if escape not in original}

    def restored(line: str) -> str:
        for escape, character in escapes.items():
            line = line.replace(escape, character)
        return line

    return "\n".join(lines.get(line) or restored(line) for line in edited.split("\n"))
