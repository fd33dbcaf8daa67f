"""Reads many files on several cores.

Not `multiprocessing`: forking is unsafe in the threaded app, and spawning needs the standard error that the app hides.
"""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, cast

from groundrules.evidence.search.entries import IndexedFile, read_entries

MAX_WORKERS = 3  # more would only wait for SQLite
FILES_PER_WORKER = 400
BATCH = 32


def read_batches(root: Path, paths: Sequence[str]) -> Iterator[list[IndexedFile]]:
    count = min(MAX_WORKERS, os.cpu_count() or 1, len(paths) // FILES_PER_WORKER)
    return _from_workers(root, paths, count) if count > 1 else _batches(root, paths)


def _batches(root: Path, paths: Sequence[str]) -> Iterator[list[IndexedFile]]:
    entries = read_entries(root, paths)
    return iter(lambda: list(islice(entries, BATCH)), [])


def _from_workers(root: Path, paths: Sequence[str], count: int) -> Iterator[list[IndexedFile]]:
    # -P keeps the current folder, which is the user's repository, out of the import path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    with ExitStack() as stack:
        workers = [stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)) for _ in range(count)]
        for number, worker in enumerate(workers):
            with cast(IO[bytes], worker.stdin) as pipe:
                pickle.dump((root, paths[number::count]), pipe)
        pipes = [cast(IO[bytes], worker.stdout) for worker in workers]
        while pipes:
            pipe = pipes.pop(0)
            if batch := pickle.load(pipe):
                pipes.append(pipe)
                yield batch


def serve() -> None:
    """Work as a child process: read the paths, and write their entries in batches. An empty batch marks the end."""
    for batch in chain(_batches(*pickle.load(sys.stdin.buffer)), [[]]):
        pickle.dump(batch, sys.stdout.buffer)
        sys.stdout.buffer.flush()
