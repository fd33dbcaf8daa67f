"""`--help`, shell completion and the manual."""

import re
import runpy
import shlex
import subprocess
from urllib.parse import unquote

import pytest

from groundrules.cli.commands import COMMANDS
from groundrules.cli.main import main
from groundrules.cli.parser import lazy_parser
from support import REPOSITORY


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_ends_with_examples_that_parse(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    examples = capsys.readouterr().out.partition("\nexamples:\n")[2].splitlines()
    assert examples
    for line in examples:
        words = shlex.split(line.rpartition("groundrules")[2].partition("#")[0].split("|")[0].split(")")[0])
        parsed = lazy_parser().parse_args(words[: words.index(">")] if ">" in words else words)
        assert parsed.command == command or not command


@pytest.mark.parametrize("line", ["--host vim", "--host vim scan", "init --host vim"])
def test_an_unknown_host_is_refused_with_the_known_ones(line, capsys):
    assert main(line.split()) == 2
    assert "--host: invalid choice: 'vim' (choose from 'claude', 'codex'," in capsys.readouterr().err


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


def test_the_reference_is_what_the_code_gives():
    docs = REPOSITORY / "docs"
    assert (docs / "reference.md").read_text("utf-8") == runpy.run_path(docs / "reference.py")["page"](), "make docs"


def test_every_link_in_the_docs_leads_somewhere():
    root = REPOSITORY
    for page in (root / "README.md", *root.glob("docs/*.md")):
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        for path, anchor in re.findall(r"\]\(([^():#]*)#?([^():]*)\)", prose):
            target = page.parent / unquote(path) if path else page
            assert target.exists(), f"{page.name}: {path}"
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in slugs, f"{page.name}: {path}#{anchor}"
