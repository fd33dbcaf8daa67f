"""Orders slices by their `deps` and their shared files."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from pathlib import PurePosixPath

from groundrules.model.plan import FINISHED, Slice
from groundrules.plans.gaps import stated
from groundrules.text.globs import covers, expanded, is_glob

_MAX_NOTES = 20  # after one path
_OPENERS = {")": "(", "]": "[", "）": "（"}
_EXTENSION = re.compile(r"\.\w{1,12}$")
_PLACE_OR_NOTE = re.compile(r"(\.\w{1,12}`?)(?::\d|#L\d|::\w|: | [-–—] )")  # `a.py:3`, `a.py::add`, `a.py - add rows`


def path_of(entry: str) -> str:
    """Turn `./src/a.py (new)` into `src/a.py`. The brackets of `app/(shop)` and `pages/[id]` belong to the path."""
    path = entry.strip()
    for _ in range(_MAX_NOTES):
        if (start := _note_start(path)) is None:
            break
        path = path[:start].rstrip()
    if place := _PLACE_OR_NOTE.search(path):
        path = path[: place.end(1)]
    return path.strip("`").removeprefix("./")


def paths_of(piece: Slice) -> list[str]:
    """List the slice's files, folders and globs, with braces written out."""
    paths = (path for entry in piece.files if stated(entry) for path in expanded(path_of(entry)))
    return list(dict.fromkeys(filter(None, paths)))


def overlap(one: str, other: str) -> bool:
    """Tell whether two entries of `files` are the same, or one is a folder or a glob that takes in the other."""
    return covers(one, other) or covers(other, one)


def claims(slices: Sequence[Slice]) -> list[set[str]]:
    """Give each slice's paths. A folder or a glob also claims the other slices' paths that it takes in."""
    own = [{path.rstrip("/") for path in paths_of(each)} - {""} for each in slices]
    every = set().union(*own)
    folders = {str(folder) for path in every for folder in PurePosixPath(path).parents}
    inside = {wide: {p for p in every if covers(wide, p)} for wide in every if wide in folders or is_glob(wide)}
    return [paths.union(*(inside.get(path, ()) for path in paths)) for paths in own]


def waves(slices: Sequence[Slice]) -> list[list[Slice]]:
    """Group the unfinished slices into those that can run side by side. One that can never be ready is left out."""
    unfinished = sorted((each for each in slices if each.execution_status not in FINISHED), key=lambda each: each.num)
    left = Counter(each.num for each in unfinished)
    finished = {each.num for each in slices} - set(left)
    files = claims(unfinished)
    awaited = [set(each.deps) - finished for each in unfinished]
    waiting_for: dict[int, list[int]] = defaultdict(list)
    for index, deps in enumerate(awaited):
        for dep in deps:
            waiting_for[dep].append(index)

    found = []
    queues: dict[str, list[int]] = defaultdict(list)
    ready = [(index, "") for index, deps in enumerate(awaited) if not deps]
    while ready:
        wave = _wave(ready, files, queues)
        ready = [(heappop(queues[file]), file) for index in wave for file in files[index] if queues[file]]
        found.append([unfinished[index] for index in wave])
        for each in found[-1]:
            left[each.num] -= 1
            for index in () if left[each.num] else waiting_for[each.num]:
                awaited[index].remove(each.num)
                if not awaited[index]:
                    ready.append((index, ""))
    return found


def cycles(slices: Sequence[Slice]) -> list[list[int]]:
    """Return one cycle of each tangle, from its lowest `num`. In `[1, 3, 2]`, 1 needs 3, 3 needs 2 and 2 needs 1."""
    needs: dict[int, list[int]] = {each.num: [] for each in slices}
    needed_by: dict[int, list[int]] = {num: [] for num in needs}
    for each in slices:
        for dep in filter(needs.__contains__, each.deps):
            needs[each.num].append(dep)
            needed_by[dep].append(each.num)
    # Kosaraju: walking the reversed edges, last finished first, yields one component at a time.
    finishing_order = list(_depth_first(needs, needs, set()))
    seen: set[int] = set()
    components = [set(_depth_first([num], needed_by, seen)) for num in reversed(finishing_order)]
    return sorted(cycle for component in components if component and (cycle := _shortest_cycle(component, needs)))


def _note_start(path: str) -> int | None:
    opener = _OPENERS.get(path[-1:])
    depth = 0
    for index in range(len(path) - 1, 0, -1) if opener else ():
        depth += (path[index] == path[-1]) - (path[index] == opener)
        if not depth:
            before = path[max(0, index - 13) : index]
            is_note = before[-1].isspace() or _EXTENSION.search(before) or path[index:].lower() == "(new)"
            return index if is_note and before[-1] != "/" else None
    return None


def _wave(ready: list[tuple[int, str]], files: list[set[str]], queues: dict[str, list[int]]) -> list[int]:
    """Take the lowest slices that share no file. Each other one waits in the queue of a file that stops it.

    Each of `ready` comes with the file whose queue it left, if any.
    """
    taken: set[str] = set()
    wave = []
    heapify(ready)
    while ready:
        index, awaited = heappop(ready)
        if shared := taken & files[index]:
            heappush(queues[min(shared)], index)
        else:
            taken |= files[index]
            wave.append(index)
        if awaited not in taken and queues[awaited]:
            heappush(ready, (heappop(queues[awaited]), awaited))
    return wave


def _depth_first(starts: Iterable[int], edges: Mapping[int, list[int]], seen: set[int]) -> Iterator[int]:
    """Walk the edges, and give each unseen number after all that it leads to."""
    stack: list[tuple[int | None, Iterator[int]]] = [(None, iter(starts))]
    while stack:
        following = next((num for num in stack[-1][1] if num not in seen), None)
        if following is not None:
            seen.add(following)
            stack.append((following, iter(edges[following])))
        elif (finished := stack.pop()[0]) is not None:
            yield finished


def _shortest_cycle(component: set[int], needs: Mapping[int, list[int]]) -> list[int]:
    start = min(component)
    reached_from: dict[int, int] = {}
    queue = deque([start])
    while queue and start not in reached_from:
        num = queue.popleft()
        for dep in needs[num]:
            # A slice that needs itself must not hide the longer cycle that it is in.
            if dep in component and dep not in reached_from and (dep != num or len(component) == 1):
                reached_from[dep] = num
                queue.append(dep)
    if start not in reached_from:
        return []
    backwards = [reached_from[start]]
    while backwards[-1] != start:
        backwards.append(reached_from[backwards[-1]])
    return backwards[::-1]
