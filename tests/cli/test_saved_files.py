"""Files as people save them give what their clean form gives, and keep their form when we update them."""

import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from typing import NamedTuple

import pytest

from groundrules.request.sources import source
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode
from sample_projects import CASES
from support import EXPORT_PLAN, LIBRARY, PLAN_PATH, PRD, RECORD, SHELF, TICKET, Project

FOREIGN = "Café résumés, книги and 書籍"
BYTE_FOR_BYTE = {
    "mark": lambda text, path: text.encode("utf-8-sig"),
    "utf-16-le": lambda text, path: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text, path: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text, path: text.replace("\n", "\r\n").encode(),
}
VARIANTS = BYTE_FOR_BYTE | {
    "tabs": lambda text, path: with_tabs(text, path).encode(),
    "trailing blanks": lambda text, path: (re.sub(r"(?<!\\)\n", " \t\n" if path.endswith(".md") else "  \n", text)).encode(),
    "no final newline": lambda text, path: text.rstrip("\n").encode(),
    "nfd": lambda text, path: unicodedata.normalize("NFD", text).encode(),
}  # fmt: skip


def with_tabs(text, path):
    """Where the format allows them."""
    if path.endswith((".md", ".txt")):
        return re.sub(r"(?m)^(#+|-|\d+\.) ", "\\1\t", text)
    if path.endswith((".yaml", ".yml")):
        return re.sub(r"(?m)^( *\w+): (?=\S)", "\\1:\t", text)
    text = re.sub(r"(?m)^ +", lambda indent: "\t" * (len(indent[0]) // 2), text)
    return re.sub(r"(?m)^([\w-]+) = ", "\\1\t=\t", text).replace("module ", "module\t")


class Kind(NamedTuple):
    saved: str  # a pattern for the paths that are saved another way
    commands: list[str]
    files: dict[str, str] = {}
    first: str = ""  # a command that makes further files
    updates: tuple[str, ...] = ()


SPEC = "---\nspec_id: S-1\n---\n" + TICKET.replace("Lenders", f"{FOREIGN}: lenders")
PLAN = EXPORT_PLAN.replace("Lists cannot", f"{FOREIGN} cannot")
DOCUMENT = {"prd.md": PRD.replace("Search books", f"Search {FOREIGN}")}
RULES = f"# Shelf\n\n## Rules\n\n- Keep {FOREIGN} in `src/gone.py`.\n- Run `make lost` first.\n"
ANSWERS = {"answers.yaml": f"isolation: branch\nrules: Keep {FOREIGN} as typed\n"}
QUESTION = {"id": "a", "prompt": "Which?", "options": [{"label": FOREIGN}, {"label": "Other"}]}
QUESTIONS = {"stages": [{"key": "one", "bucket": "Scope", "questions": [QUESTION]}]}
BANK = f"questions:\n  - id: names\n    header: Names\n    prompt: Keep?\n    options:\n      - key: keep\n        label: {FOREIGN}\n        writes: Keep {FOREIGN}.\n      - {{key: drop, label: Drop, writes: Drop them.}}\n"
DECISIONS = {
    "docs/adr/0001-storage.md": "---\nstatus: accepted\n---\n# Use SQLite\n\n## Decision\n\nWe will not use Redis.\n",
    "docs/adr/0002-mail.md": "---\nstatus: rejected\n---\n# No Kafka\n\n## Decision\n\nWe will not use Kafka.\n",
    "redis.md": TICKET.replace("3. Describe", "3. Cache loans in Redis\n4. Publish them to Kafka\n5. Describe"),
}
START = "start --from prd.md --yes"
KINDS = {
    "ticket": Kind("ticket.md", ["gate ticket.md", "plan ticket.md --yes"], {"ticket.md": SPEC.split("---\n")[2]}),
    "spec": Kind("spec.md", ["gate spec.md --assume --yes"], {"spec.md": SPEC}, updates=("spec.md",)),
    "prd": Kind("prd.md", [START], DOCUMENT),
    "plan": Kind(
        PLAN_PATH,
        [f"validate {PLAN_PATH}", "next --assume", "done 1 --force --yes", f"gate {PLAN_PATH} --assume --yes"],
        {PLAN_PATH: PLAN},
        updates=(PLAN_PATH,),
    ),
    "plan in a folder of the user's": Kind("plan.yaml", ["status"], {"plan.yaml": PLAN}),
    "answers": Kind("answers.yaml", ["init --yes --answers answers.yaml"], ANSWERS),
    "question set": Kind(
        "set.json",
        ["ask --questions set.json --answers a.yaml"],
        {"set.json": json.dumps(QUESTIONS, indent=2, ensure_ascii=False) + "\n", "a.yaml": f"a: {FOREIGN}\n"},
    ),
    "team bank": Kind(
        r"\.groundrules/banks/.*",
        ["init --yes --answers a.yaml"],
        {".groundrules/banks/init.yaml": BANK, "a.yaml": f"names: {FOREIGN}\n"},
    ),
    "planning files": Kind(
        r"\.planning/.*",
        ["plan --phase 1 --assume --yes --out plan.yaml", "done 1 --force --yes", "done 2 --force --yes"],
        DOCUMENT,
        START,
        (".planning/ROADMAP.md", ".planning/STATE.md"),
    ),
    "record": Kind(RECORD, ["init --yes --answers answers.yaml"], ANSWERS, "init --yes", (RECORD,)),
    "instructions": Kind(
        "AGENTS.md|CLAUDE.md",
        ["check", "init --yes", "init --yes"],
        {"AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n"},
        updates=("AGENTS.md",),
    ),
    "instructions of ours": Kind(
        "AGENTS.md", ["init --yes --answers answers.yaml"], ANSWERS, "init --yes", ("AGENTS.md",)
    ),
    "settings": Kind(
        r"\.gemini/.*|\.aider.*",
        ["init --yes --host gemini --host aider"],
        {".gemini/settings.json": '{\n  "theme": "dark"\n}\n', ".aider.conf.yml": "read:\n  - NOTES.md\nmodel: a\n"},
        updates=(".gemini/settings.json", ".aider.conf.yml"),
    ),
    "decisions": Kind("docs/.*", ["gate redis.md"], DECISIONS),
    "project": Kind(r".*\.(toml|yml|md|py)", ["scan", "init --yes"]),
}


def clean(text):
    """Without what the variants change."""
    return re.sub(r"(?m)[ \t\r]+$", "", unicodedata.normalize("NFC", text)).replace("\t", " ").rstrip("\n")


def lines(content):
    return decode(content, "file").split("\n")


def run(project, commands):
    results = [project.run(*command.split(), "--json") for command in commands]
    return [(result.code, json.loads(result.out, object_hook=comparable)) for result in results]


def comparable(fields):
    """Diffs are compared as files, reports lie in a folder of their own, and UTF-16 earns a remark."""
    if "notes" in fields:
        fields["notes"] = [note for note in fields["notes"] if "agents expect UTF-8" not in str(note)]
    kept = {key: value for key, value in fields.items() if key not in ("diff", "report_path")}
    return json.loads(clean(json.dumps(kept, ensure_ascii=False)))


def prepared(folder, kind):
    project = Project(folder.resolve() / "shelf").add(SHELF | LIBRARY | kind.files)
    if kind.first:
        assert project.run(*kind.first.split()).code == 0
    return project


def files(project):
    return {path: content for path, content in project.contents().items() if content}


@pytest.fixture(scope="module")
def of_clean_files():
    return {}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", KINDS)
def test_a_file_reads_alike_and_keeps_its_form(tmp_path, of_clean_files, name, variant):
    kind, save = KINDS[name], VARIANTS[variant]
    if name not in of_clean_files:
        project = prepared(tmp_path / "clean", kind)
        original = shutil.copytree(project.root, tmp_path / "original", symlinks=True)
        of_clean_files[name] = original, files(project), run(project, kind.commands), files(project)
    original, before, outputs, after = of_clean_files[name]
    assert [output for code, output in outputs if code == 2] == []
    assert all(before[path] != after[path] for path in kind.updates)

    saved = {path: save(content.decode(), path) for path, content in before.items() if re.fullmatch(kind.saved, path)}
    folder = shutil.copytree(original, tmp_path.resolve() / "mes données 書" / "shelf", symlinks=True)
    project = Project(folder, git=False).add(saved)
    assert saved
    assert run(project, kind.commands) == outputs
    written = files(project)
    assert {path: clean(decode(content, path)).split() for path, content in written.items()} == {
        path: clean(content.decode()).split() for path, content in after.items()
    }
    for path in saved:
        if variant in BYTE_FOR_BYTE or before[path] == after[path]:
            assert written[path] == save(after[path].decode(), path)
        elif path != RECORD:  # which is ours, and written whole
            assert len(lost(saved[path], written[path])) == len(lost(before[path], after[path]))


def lost(old, new):
    return [line for line in difflib.ndiff(lines(old), lines(new)) if line.startswith("- ") and line[2:]]


@pytest.mark.parametrize("name", CASES)
def test_every_manifest_reads_alike(tmp_path, name):
    project = Project(tmp_path.resolve() / "mes données 書", git=False).add(CASES[name][0])
    texts = {path: content.decode() for path, content in files(project).items()}

    def found():
        evidence = project.scan()
        return [(c.role, c.run, c.citations) for c in evidence.commands], evidence.facts, evidence.problems

    expected = found()
    for variant, save in VARIANTS.items():
        for path, text in texts.items():
            (project.root / path).write_bytes(save(text, path))
        assert found() == expected, variant


@pytest.mark.parametrize("name", [name for name in KINDS if name != "project"])
def test_an_ambiguous_encoding_is_named_and_never_rewritten(tmp_path, name):
    kind = KINDS[name]
    project = prepared(tmp_path, kind)
    saved = {p: b"\n\n# caf\xe9\n" + content for p, content in files(project).items() if re.fullmatch(kind.saved, p)}
    project.add(saved)
    said = "".join(result.out + result.err for result in (project.run(*c.split()) for c in kind.commands))
    assert any(re.search(rf"{path}:3: (yaml: )?not UTF-8 text \(byte 0xe9\)", said) for path in saved), said
    assert saved.items() <= files(project).items()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xef\xbb\xbfa\nb\n\xe9 c", "f:3: not UTF-8 text (byte 0xe9)"),
        ("上\n上\n".encode("utf-16") + b"a", "f:3: not UTF-16 text (byte 0x61)"),
    ],
)
def test_the_line_and_byte_are_right_behind_a_mark(content, message):
    with pytest.raises(FileError, match=re.escape(message)):
        decode(content, "f")


@pytest.mark.parametrize("text", [TICKET.replace(" ", "\xa0"), TICKET.replace("\n", "\r")], ids=["nbsp", "cr"])
def test_a_ticket_pasted_from_a_page_or_an_old_mac_reads_alike(text):
    assert source(text.encode(), "t.md").text == TICKET


def test_an_answer_cannot_make_the_instructions_a_binary_file(shelf):
    result = shelf.run("init", "--yes", answers={"rules": "Keep it short\0"})
    assert result.code == 2
    assert "answers.yaml:1: rules: holds a NUL character" in result.err


def test_an_ascii_locale_changes_nothing(tmp_path):
    commands = [
        ["init", "--yes", "--answers", "réponses.yaml"],
        ["plan", "tâche 書.md", "--brief", f"Keep {FOREIGN}", "--assume", "--yes", "--out", "plän.yaml"],
        ["next", "--plan", "plän.yaml", "--assume"],
    ]
    ticket = TICKET.replace("README.md", "docs/résumé.md")
    given = {"réponses.yaml": ANSWERS["answers.yaml"], "tâche 書.md": ticket, "docs/résumé.md": "# Reminders\n"}
    results = []
    for locale in ("C.UTF-8", "C"):
        project = Project(tmp_path / locale / "mes données 書").add(SHELF | LIBRARY | given)
        environment = os.environ | {"LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        runs = [
            subprocess.run(
                [sys.executable, "-m", "groundrules", *command, "--json"],
                cwd=project.root,
                env=environment,
                capture_output=True,
                stdin=subprocess.DEVNULL,
            )
            for command in commands
        ]
        assert [each.returncode for each in runs] == [0, 0, 0], runs
        results.append((json.loads(runs[-1].stdout)["result"]["brief"], files(project)))
    assert results[0] == results[1]
    assert "docs/résumé.md".encode() in results[1][1]["plän.yaml"]
