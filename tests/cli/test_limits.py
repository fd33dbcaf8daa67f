"""Past a limit comes a refusal by name, and the manual gives each limit's figure."""

import io
import itertools
import re

import pytest

from groundrules.cli import requests, terminal, validate
from groundrules.cli.main import main
from groundrules.evidence import guard, team
from groundrules.flows.plan import outline
from groundrules.plain import console
from groundrules.request import sources
from groundrules.session import answers_file, plans, record
from groundrules.system import jsonc, yaml
from groundrules.system.errors import FileError
from support import PLAN_PATH, RECORD, REPOSITORY

HUGE = 200_000_000


def sparse(project, name, size):
    project.add({name: b""})
    with (project.root / name).open("wb") as file:
        file.truncate(size)
    return name


@pytest.mark.parametrize(
    ("name", "command", "limit"),
    [
        ("big.md", "gate big.md", "4 MB"),
        ("big.md", "gate --each big.md", "4 MB"),
        ("big.md", "plan big.md", "4 MB"),
        ("big.md", "start --from big.md", "4 MB"),
        ("big.yaml", "validate big.yaml", "16 MB"),
        ("big.yaml", "init --answers big.yaml", "1 MB"),
        ("big.json", "ask --questions big.json", "1 MB"),
        (PLAN_PATH, "next", "16 MB"),
        (".planning/ROADMAP.md", "plan --phase 1", "16 MB"),
        (RECORD, "init", "2 MB"),
        ("AGENTS.md", "init", "2 MB"),
        ("package.json", "scan", "2 MB"),
    ],
)
def test_a_huge_file_is_refused_by_name(project, name, command, limit):
    sparse(project, name, HUGE)
    result = project.run(*command.split())
    assert any(name in line and f"larger than {limit}" in line for line in (result.out + result.err).split("\n"))


class EndlessLine(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


@pytest.mark.parametrize("command", ["gate -", "validate -", "scan --about -", "init --answers -", "init --plain"])
def test_an_endless_pipe_is_refused(shelf, monkeypatch, capsys, command):
    pipe = io.TextIOWrapper(io.BufferedReader(EndlessLine()))
    monkeypatch.setattr("select.select", lambda readers, *rest: (readers, [], []))
    monkeypatch.setattr("sys.stdin", pipe)
    monkeypatch.chdir(shelf.root)
    assert main(command.split()) in (1, 2)
    said = "".join(capsys.readouterr())
    assert re.search(r"standard input.*(larger|longer) than \d+ MB", said)


@pytest.mark.parametrize("command", ["gate", "gate --each", "plan", "validate"])
def test_too_many_files_are_refused_before_any_is_opened(project, command):
    result = project.run(*command.split(), *(f"{number}.md" for number in range(10_000)))
    assert result.code == 2
    assert "10,000 files are more than the 2,000" in result.err


@pytest.mark.parametrize(
    ("command", "size", "refusal"),
    [
        ("gate --each", sources.MAX_BYTES, "2.md: with the files before it, larger than 8 MB"),
        ("plan", sources.MAX_BYTES, "2.md: with the files before it, larger than 8 MB"),
        ("validate", validate.MAX_BYTES, "4.md: with the files before it, larger than 64 MB"),
    ],
)
def test_files_that_are_each_within_the_limit_are_refused_together(project, command, size, refusal):
    result = project.run(*command.split(), *(sparse(project, f"{number}.md", size - 1) for number in range(50)))
    assert result.code == 2
    assert refusal in result.err


def test_a_request_of_too_many_steps_is_refused(project):
    project.add({"t.md": "## Steps\n" + "".join(f"1. Add report r{number}\n" for number in range(301))})
    assert "t.md: would make 301 slices, more than 300" in project.run("plan", "t.md").err


def test_depth_counts_through_aliases():
    levels = [f"a{n}: &a{n} {'[' * 25}*a{m}{']' * 25}" for m, n in itertools.pairwise(range(4))]
    assert yaml.load("\n".join(["a0: &a0 x", *levels[:2]]), "f")
    with pytest.raises(FileError, match="f:4: nested deeper than 60"):
        yaml.load("\n".join(["a0: &a0 x", *levels]), "f")


def test_the_text_behind_aliases_counts_in_every_yaml_file(project):
    result = project.run("init", answers=f"a: &a {'x' * 500_000}\nrules: [{'*a, ' * 5_000}]\n")
    assert "answers.yaml:2: aliases expand to more than 16 MB" in result.err


def test_deep_json_with_comments_is_refused():
    with pytest.raises(FileError, match="f: nested too deeply"):
        jsonc.load("[" * 100_000, "f")


def test_the_manual_gives_each_limit():
    rows = (REPOSITORY / "docs/safety.md").read_text("utf-8").split("\n")
    figures = {
        "A ticket": f"{sources.MAX_BYTES >> 20} MB",
        "All the tickets": f"{requests.MAX_TOTAL_BYTES >> 20} MB",
        "A plan": f"{plans.MAX_BYTES >> 20} MB",
        "All the plans": f"{validate.MAX_TOTAL_BYTES >> 20} MB",
        "Files named": f"{terminal.MAX_FILES:,}",
        "Answers": f"{answers_file.MAX_BYTES // 10**6} MB",
        "A manifest": f"{guard.MAX_FILE_BYTES // 10**6} MB",
        "The record": f"{record.MAX_BYTES // 10**6} MB",
        "A team": f"{team.MAX_BYTES // 1000} kB",
        "New slices": outline.MAX_NEW_SLICES,
        "A line typed": f"{console.MAX_LINE_BYTES // 10**6} MB",
        "YAML nesting": f"{yaml.MAX_DEPTH} levels",
        "What YAML aliases": f"{yaml.MAX_ALIASED_NODES:,} values, {yaml.MAX_ALIASED_CHARACTERS >> 20} MB",
    }
    assert validate.MAX_BYTES == plans.MAX_BYTES
    for subject, figure in figures.items():
        assert any(row.startswith(f"| {subject}") and f"| {figure} |" in row for row in rows), subject
