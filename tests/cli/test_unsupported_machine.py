"""A platform, Python, SQLite or git that will not do gets one clear line."""

import os
import subprocess
import sys

import pytest

from groundrules.evidence.search import index
from support import Project


@pytest.mark.parametrize(
    ("disguise", "cause"),
    [
        ("sys.platform = 'win32'; os.name = 'nt'", "or WSL on Windows"),
        ("sys.platform = 'emscripten'", "this platform is not supported"),
        ("sys.version_info = (3, 9, 2)", "Python 3.11 or later is needed, and this is 3.9"),
    ],
)
def test_an_unsupported_platform_is_refused_before_any_other_import(disguise, cause):
    script = f"""import os, sys
sys.modules.update(dict.fromkeys(["groundrules.cli", "groundrules.system", "termios", "fcntl"]))
from groundrules.__main__ import start
{disguise}
start()"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and cause in line


@pytest.mark.parametrize("command", ["gate ticket.md", "plan ticket.md", "scan --about loans"])
def test_an_sqlite_without_full_text_search_is_named(library, monkeypatch, command):
    monkeypatch.setattr(index, "_SCHEMA", [each.replace("fts5(", "absent(") for each in index._SCHEMA])
    result = library.run(*command.split())
    [line] = result.err.splitlines()
    assert result.code == 2 and "SQLite lacks FTS5" in line


def test_an_old_git_is_named_and_the_folder_is_walked(shelf, tmp_path, monkeypatch):
    Project(tmp_path / "bin", git=False).add({"git": "#!/bin/sh\necho git version 1.8.3.1\n"})
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    result = shelf.run("scan")
    assert "uv run pytest" in result.out and "git 1.8 is too old: 2.22 or later is needed" in result.err
