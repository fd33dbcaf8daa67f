"""`--help` and shell completion."""

import shlex
import subprocess

import pytest

from groundrules.cli.examples import EXAMPLES
from groundrules.cli.main import main, whole_parser


@pytest.mark.parametrize("command", EXAMPLES)
def test_help_ends_with_examples_that_parse(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    examples = capsys.readouterr().out.partition("\nexamples:\n")[2].splitlines()
    assert examples
    for line in examples:
        words = shlex.split(line.rpartition("groundrules")[2].partition("#")[0].split("|")[0].split(")")[0])
        assert whole_parser().parse_args(words[: words.index(">")] if ">" in words else words).run


@pytest.mark.parametrize(
    ("line", "completed"),
    [("st", "start status"), ("gate --mode a", "act"), ("questions plan --am", "--amend"), ("plan tick", "ticket.md")],
)
def test_bash_completes(library, line, completed):
    script = library.run("completion", "bash").out
    words = f"COMP_WORDS=(groundrules {line}); COMP_CWORD={len(line.split())}"
    program = f'{script}\n{words}; _shtab_groundrules; echo "${{COMPREPLY[@]}}"'
    assert subprocess.run(["bash"], input=program, cwd=library.root, text=True, capture_output=True).stdout.split() == (
        completed.split()
    )
