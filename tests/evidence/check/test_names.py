"""Names that the instructions have and the code lacks."""

import hashlib
import shutil

import pytest

from groundrules.evidence.check.contents import Contents
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.repository import Repository
from groundrules.system import git, git_names

STORE = "class ShelfStore:\n    def lend_book(self):\n        return os.environ['SHELF_URL']\n"
FILES = {"pyproject.toml": '[project]\nname = "shelf"\ndependencies = ["django"]\n', "shelf/store.py": STORE}
JOBS = {f"shelf/jobs/{name}_job.py": "" for name in ("reminder", "import", "backup")}


def found(project, path="AGENTS.md", with_names=True):
    repository = Repository(project.root)
    contents = Contents(Lookup(repository), [Page(path, project.read(path))], with_names=with_names)
    return list(contents.finish().findings)


def subjects(project, text, files=FILES, path="AGENTS.md"):
    return [finding.subject for finding in found(project.add(files | {path: text}).commit(), path)]


def changed(project, text, store):
    return project.add(FILES | {"AGENTS.md": text}).commit().add({"shelf/store.py": store})


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize(
    ("span", "old", "new", "written", "replacement"),
    [
        ("ShelfStore", "ShelfStore", "BookStore", "ShelfStore", "BookStore"),
        ("store.lend_book()", "lend_book", "lend_out", "store.lend_book", "store.lend_out"),
        ("SHELF_URL", "SHELF_URL", "LIBRARY_URL", "SHELF_URL", "LIBRARY_URL"),
    ],
)
def test_a_rename_gives_the_new_name(project, is_committed, span, old, new, written, replacement):
    changed(project, f"Mind `{span}`.\n", STORE.replace(old, new))
    [finding] = found(project.commit() if is_committed else project)
    assert (finding.kind, finding.subject, finding.fix) == ("stale-name", old, f"it is now `{new}`")
    assert (finding.written, finding.replacement) == (written, replacement)
    assert finding.cause == f"`{old}` is no longer in the code; shelf/store.py had it."


def test_a_rename_is_followed_into_a_moved_file(project):
    changed(project, "Extend `ShelfStore`.\n", STORE.replace("ShelfStore", "BookStore"))
    project.git("mv", "shelf/store.py", "shelf/books.py")
    assert [finding.replacement for finding in found(project.commit())] == ["BookStore"]


def test_another_class_in_its_place_is_no_rename(project):
    changed(project, "Extend `ShelfStore`.\n", "class Fine:\n    amount = 1\n").commit()
    assert [(finding.subject, finding.replacement) for finding in found(project)] == [("ShelfStore", None)]
    assert found(project, with_names=False) == []


@pytest.mark.parametrize(
    "text",
    [
        "Never use `ShelfStore`.",
        "`ShelfStore` is deprecated.",
        "`ShelfStore` became `BookStore`.",
        "Name stores by their content, such as `ShelfStore`.",
        "## Legacy\n\n- `ShelfStore`",
        "Use `select_related`, `ThreadPoolExecutor`, `ValueError` and `snake_case`.",
    ],
)
def test_it_stays_quiet_about(project, text):
    assert found(changed(project, text, STORE.replace("ShelfStore", "BookStore")).commit()) == []


def test_a_library_name_that_the_code_stopped_using_is_not_gone(project):
    project.add(FILES | {"shelf/a.py": "Book.objects.select_related()\n", "AGENTS.md": "Use `select_related`."})
    assert found(project.commit().add({"shelf/a.py": ""}).commit()) == []


@pytest.mark.parametrize(("path", "count"), [("shelf/new.py", 0), ("a.json", 0), ("CHANGELOG.md", 1), (".env", 1)])
def test_new_files_and_data_have_a_name_but_prose_and_secrets_are_not_searched(project, path, count):
    assert len(found(changed(project, "Extend `ShelfStore`.", "").add({path: "ShelfStore\n"}))) == count


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("export class LoanError extends Error { static parseError() { schema.parse() } }", ["LoanError.parse"]),
        ("export class LoanError { static parse() {} }", []),
        ("export class LoanError extends HttpError {}", []),
        ("@Model()\nexport class LoanError {}", []),
        ("import { LoanError } from 'loans';", []),
    ],
)
def test_a_member_is_missing_only_from_a_class_that_shows_them_all(project, source, expected):
    text = "Read errors with `const error = LoanError.parse(e)`, and `LoanError.toString()`."
    assert subjects(project, text, FILES | {"src/error.ts": source}) == expected


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        (FILES | JOBS, "AGENTS.md", ["SendReminderJob"]),
        (FILES | JOBS, ".claude/skills/jobs/SKILL.md", []),
        (FILES, "AGENTS.md", []),
        (FILES | {"pyproject.toml": '[project]\nname = "shelf"\n'}, "AGENTS.md", ["SendReminderJob"]),
    ],
)
def test_without_history_a_class_needs_siblings_or_no_library_to_come_from(project, files, path, expected):
    assert subjects(project, "See `SendReminderJob` and `ThreadPoolExecutor`.", files, path) == expected


def test_no_commit_and_no_git_give_no_error(project):
    project.add(FILES | JOBS | {"AGENTS.md": "See `SendReminderJob`."})
    assert [finding.subject for finding in found(project)] == ["SendReminderJob"]
    shutil.rmtree(project.root / ".git")
    assert found(project) == []


def test_very_many_names_do_not_hide_the_first(project):
    others = "\n".join(f"- `do_{hashlib.sha1(str(n).encode()).hexdigest()[:20]}`" for n in range(1500))
    changed(project, f"Extend `ShelfStore`.\n\n{others}", "").commit()
    assert [finding.subject for finding in found(project)] == ["ShelfStore"]


def test_words_are_found_by_a_git_without_perl_patterns(project, monkeypatch):
    root, real_run = project.add(FILES).commit().root, git.run

    def run(root, *arguments, stdin):
        if "-P" in arguments:
            raise git.GitError("cannot use Perl-compatible regexes")
        return real_run(root, *arguments, stdin=stdin)

    monkeypatch.setattr(git, "run", run)
    places = git_names.files_with_words(root, ["lend", "lend_book", "Shelf"], [])
    assert places == {"lend_book": {"shelf/store.py"}}
