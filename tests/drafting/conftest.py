import os
import shutil
import sys
import tempfile

import pytest


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The only folder on PATH. It holds a few tools, so that no test can find a real agent."""
    folder = tmp_path.resolve() / "programs"
    folder.mkdir()
    for name in ("git", "sh", "cat", "sleep", "yes", "tee", "ps"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("GROUNDRULES_NO_ASSIST")
    return folder


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder in which copies are made."""
    folder = tmp_path.resolve() / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def install(programs):
    """Put a Python script on PATH under an agent's name."""

    def write(name, script, folder=programs):
        os.makedirs(folder, exist_ok=True)
        (folder / name).write_text(f"#!{sys.executable}\nimport json, os, sys, time\n{script}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return write
