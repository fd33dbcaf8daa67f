"""Reads the history that several plans need, in a few calls to git however many plans there are."""

import contextlib
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from groundrules.evidence.guard import MAX_FILE_BYTES, is_secret
from groundrules.evidence.plan_age import Written
from groundrules.model import graph
from groundrules.system import git, git_history, git_work
from groundrules.system.git_history import Touch


class SharedHistory:
    def __init__(self, root: Path, plans: Sequence[tuple[Written | None, Sequence[str]]]) -> None:
        """Each plan is given by when it was written, and its paths."""
        self._root, self._paths = root, sorted({path for _, paths in plans for path in paths})
        committed = [(start.commit, paths) for start, paths in plans if start and start.commit]
        self._after = git_history.parents_of_common_ancestor(root, [commit for commit, _ in committed])
        self._parents = git_history.graph_since(root, self._after) if committed else {}
        self._earliest = min((start.earliest for start, _ in plans if start and not start.commit), default=0.0)
        self._contents: dict[tuple[str, str], bytes | None] = {}
        self._fetch([(commit, path) for commit, paths in committed for path in paths if self._is_small(path)])

    def parents(self, start: Written | None) -> list[str]:
        return self._parents.get(start.commit, []) if start else []

    def touches(self, start: Written) -> list[Touch]:
        """List the commits to any plan's paths since this one was written, with its own commit, newest first."""
        if not start.commit:
            return [touch for touch in self._by_time if touch.time >= int(start.earliest)]
        earlier = graph.reached(start.commit, self._parents)
        return [touch for touch in self._by_commit if touch.id not in earlier]

    def texts(self, commit: str, paths: Sequence[str]) -> dict[str, str]:
        """Return the text files among `paths` that the commit has."""
        self._fetch([(commit, path) for path in paths])
        found = ((path, self._contents[commit, path]) for path in paths)
        return {path: os.fsdecode(content) for path, content in found if content and b"\0" not in content}

    @cached_property
    def staged_moves(self) -> dict[str, str]:
        return git_history.staged_moves(self._root)

    def indexed_blobs(self, paths: Sequence[str]) -> dict[str, str]:
        """Return the object id of each file of the index at or below the paths."""
        blobs = self._indexed if set(paths) <= set(self._paths) else git_history.indexed_blobs(self._root, [*paths])
        folders = tuple(f"{path}/" for path in paths)
        return {path: blob for path, blob in blobs.items() if f"{path}/".startswith(folders)}

    @cached_property
    def _indexed(self) -> dict[str, str]:
        return git_history.indexed_blobs(self._root, self._paths)

    @cached_property
    def _by_commit(self) -> list[Touch]:
        return git_history.touches(self._root, self._paths, self._after)

    @cached_property
    def _by_time(self) -> list[Touch]:
        return git_history.touches(self._root, self._paths, [], int(self._earliest))

    def _fetch(self, places: Sequence[tuple[str, str]]) -> None:
        wanted = [place for place in dict.fromkeys(places) if place not in self._contents]
        try:
            contents = git_history.contents(self._root, [f"{commit}:{path}" for commit, path in wanted])
        except git.GitError:  # a partial clone lacks one of them
            contents = [git_work.content_at(self._root, *place) for place in wanted]
        self._contents.update(zip(wanted, contents, strict=True))

    def _is_small(self, path: str) -> bool:
        with contextlib.suppress(OSError):
            return os.lstat(self._root / path).st_size <= MAX_FILE_BYTES and not is_secret(path)
        return False
