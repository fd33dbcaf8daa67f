"""Keeps links true when text moves: those in the text, and those that lead to it."""

import posixpath
import re
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from groundrules.flows.init.worktree import Worktree
from groundrules.text import links, outline
from groundrules.text.encoding import lines_with_ends, split_lines
from groundrules.text.patterns import lazy

_NOT_RELATIVE = lazy(r"[a-zA-Z][\w+.-]*:|[/~$]|\{[{%]")
_CURSOR = "mdc:"  # Cursor's links start from the root


class Place(NamedTuple):
    path: str  # from the root
    fragment: str = ""


# Where each place is now. A file's own entry, without a fragment, says that all of it has gone there.
Moves = Mapping[Place, Place]


def rewritten(tree: Worktree, text: str, old: str, new: str, moves: Moves) -> str:
    """Return the text of the file `old`, as it must read in the file `new`. Every line keeps its number."""
    edits = []
    for link in links.find(text):
        if was := _place(link, [old], tree.known):
            now = _followed(was, moves)
            if link.kind == "import" and now.path != was.path:
                # An import takes a whole file, so it follows only when the whole file has moved.
                now = Place(now.path) if Place(was.path) in moves else was
            is_as_good = posixpath.dirname(old) == posixpath.dirname(new) and (link.path or old == new)
            if now != was or not is_as_good or (old != new and link.path.startswith(_CURSOR)):
                edits.append((link.start, link.end, _spelled(link, was, now, new)))
    if not edits:
        return text
    before, after = lines_with_ends(text), lines_with_ends(links.replaced(text, edits))
    managed = outline.managed_lines(text) if old == new else ()
    ours = set(tree.written.get(old, {}).values()) if old == new else ()  # they are written anew
    for number, line in enumerate(before):
        if number in managed or line.rstrip("\r\n") in ours:
            after[number] = line
        elif line.strip() in tree.roles:
            tree.roles[after[number].strip()] = tree.roles[line.strip()]
    return "".join(after)


def picked(text: str, numbers: Sequence[int | None]) -> list[str]:
    """Return those lines of the text, with a blank one for each None."""
    lines = split_lines(text.removeprefix("\ufeff"))
    return ["" if number is None else lines[number] for number in numbers]


def landings(text: str, numbers: Sequence[int | None], landed: str, old: str, new: str) -> dict[Place, Place]:
    """Return where the anchors on those lines of `text` are in `landed`, which ends with those lines."""
    lines = dict(zip(numbers, count(len(split_lines(landed)) - len(numbers))))
    there = links.anchors(landed)
    headings = {line: name for name, line in reversed(there.items())}
    return {
        Place(old, name): Place(new, name if there.get(name) == lines[line] else headings.get(lines[line], name))
        for name, line in links.anchors(text).items()
        if line in lines
    }


def follow(tree: Worktree, moves: Moves, but: Container[str] = ()) -> None:
    """Point the links in all instruction files at the places where things are now."""
    moves = {old: new for old, new in moves.items() if old != new}
    receivers = tuple(dict.fromkeys(place.path for place in moves.values()))
    for path in tree.pages() if moves else ():
        text = tree.text(path)
        if path not in but and (new := rewritten(tree, text, path, path, moves)) != text:
            about = "" if path in receivers else "its links follow the text that moves"
            tree.write(path, _without_idle_imports(text, new, path), about, receivers)


def meanings(tree: Worktree, text: str, *paths: str) -> list[str]:
    """Return the text's lines with each link spelled in one way, to tell whether two files say the same.

    A link is read from the first of `paths` from which it leads somewhere. Links among those files are all alike.
    """
    edits, targets = [], {}
    for link in links.find(text):
        place = _place(link, paths, tree.known)
        target = "#" if place and place.path in paths else quote("#".join(place)) if place else link.written
        targets[link.start] = target
        edits.append((link.start, link.end, target))
    labels = {each.label: targets[each.link.start] for each in reversed(links.definitions(text)) if each.link}
    edits += [(use.start, use.end, f"({labels[use.label]})") for use in links.references(text) if use.label in labels]
    return split_lines(links.replaced(text, (edit for edit in edits if "\n" not in text[edit[0] : edit[1]])))


def places(tree: Worktree, text: str, path: str) -> Iterator[str]:
    """Return the paths that the links of a text lead to."""
    return (place.path for link in links.find(text) if (place := _place(link, [path], tree.known)))


def relabelled(text: str, other: str) -> str:
    """Return the text with new names for the labels that `other` defines in another way."""
    theirs, own = dict(reversed(_defined(other))), dict(reversed(_defined(text)))
    uses, names = links.references(text), {}
    for label in sorted({use.label for use in uses if theirs.get(use.label, own[use.label]) != own[use.label]}):
        free = (f"{label}-{number}" for number in count(2))
        names[label] = next(name for name in free if name not in own and theirs.get(name, own[label]) == own[label])
    edits = [(each.start, each.end, names[each.label]) for each in links.definitions(text) if each.label in names]
    for use in (use for use in uses if use.label in names):
        breaks = "\n" * text.count("\n", use.start, use.end)  # so that every line keeps its number
        edits.append((use.start, use.end, f"[{names[use.label]}{breaks}]"))
    return links.replaced(text, edits)


def with_definitions(text: str, numbers: Collection[int], other: str = "") -> list[int | None]:
    """Return the lines to take from `text` for a file that holds `other`; None stands for a blank line.

    They are `numbers` and the definitions that these use, without the definitions that are only used elsewhere or
    that the file has already.
    """
    uses, definitions, there = links.references(text), links.definitions(text), set(_defined(other))
    chosen = set(numbers)
    notes = {number: each.label for each in definitions for number in each.lines}
    used = {use.label for use in uses if use.line in chosen and use.line not in notes}
    used |= {use.label for use in uses if notes.get(use.line) in used}
    elsewhere = {use.label for use in uses if use.line not in notes} - used
    added: list[int | None] = []
    for each, says in zip(definitions, _defined(text), strict=True):
        if each.label in elsewhere or says in there:
            chosen.difference_update(each.lines)
        elif each.label in used and each.lines.start not in chosen:
            added += each.lines
    return [*sorted(chosen), *([None] if added else []), *added]


def _defined(text: str) -> list[tuple[str, str]]:
    """Return each definition's label, and what it stands for. Of two with one label, the first counts."""
    lines = split_lines(text)
    written = ((each.label, " ".join(lines[n] for n in each.lines)) for each in links.definitions(text))
    return [(label, " ".join(whole.partition("]:")[2].split())) for label, whole in written]


def _place(link: links.Link, paths: Collection[str], known: Container[str]) -> Place | None:
    """Return where a link in one of those files leads; None for a URL, an absolute path or a mere word."""
    written = link.path.removeprefix(_CURSOR)
    if _NOT_RELATIVE.match(written) or not (written or link.fragment):
        return None
    if not written:
        return None if link.kind == "import" else Place(next(iter(paths)), link.fragment)
    beside = [posixpath.dirname(path) for path in paths]
    folders = ["", *beside] if written != link.path else [*beside, ""]
    meant = [posixpath.normpath(posixpath.join(folder, link.decoded(written))) for folder in folders]
    is_path = re.search(r"^\.\.?/|\.(mdx?|mdc|txt|json)$" if link.kind == "import" else "[./]", written)
    likely = [path for path in meant if path in known]
    # It may be dead; then a folder that exists tells where it starts from. Cursor's rules have such as examples.
    if is_path and written == link.path:
        likely += [path for path in meant if "/" in written and posixpath.dirname(path) in known]
        is_from_root = next(iter(paths)).startswith(".") and link.kind != "import" and ".." not in written
        likely += meant[::-1] if is_from_root else meant  # as `check` reads a file in an agent's folder
    return Place(likely[0], link.fragment) if likely else None


def _followed(place: Place, moves: Moves) -> Place:
    return moves.get(place) or moves.get(Place(place.path)) or place


def _spelled(link: links.Link, was: Place, now: Place, origin: str) -> str:
    """Return the link to `now` from the file `origin`, as much like the old one as it can be."""
    ending = link.written.removeprefix(link.path)
    if now.fragment != was.fragment:
        ending = f"#{now.fragment}" if now.fragment else ""
    if now.path == origin and ending.startswith("#") and link.kind != "import":
        return ending
    written = link.path.removeprefix(_CURSOR)
    spellings = {link.decoded(name): name for name in written.split("/")}
    start, end = origin.split("/")[:-1], [name for name in now.path.split("/") if name != "."]
    shared = len(posixpath.commonprefix([start, end]))
    names = [".."] * (len(start) - shared) + [spellings.get(name) or link.encoded(name) for name in end[shared:]]
    path = "/".join(names) or "."
    if written.startswith("./") and names[:1] not in ([], [".."]):
        path = f"./{path}"
    return path + ("/" if written.endswith("/") else "") + ending


def _without_idle_imports(before: str, after: str, path: str) -> str:
    """Leave out a line that has come to import its own file, or what another line imports."""
    old, new = lines_with_ends(before), lines_with_ends(after)
    seen = {f"@{posixpath.basename(path)}"}
    seen |= {line.strip().replace("@./", "@") for line, was in zip(new, old, strict=True) if line == was}
    for number, line in enumerate(new):
        if line != old[number] and re.fullmatch(r"@\S+", written := line.strip().replace("@./", "@")):
            new[number] = "" if written in seen else line
            seen.add(written)
    return "".join(new)
