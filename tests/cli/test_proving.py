"""Running the checks of some files, and correcting a test command."""

import pytest

from groundrules.cli.proving import prove_paths
from groundrules.model.interview import Answer
from groundrules.session import evidence_view
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from support import Project

PYTHON = '[project]\nname = "x"\n'


@pytest.fixture
def site(project):
    files = {"billing/pyproject.toml": PYTHON, "billing/Makefile": "test:\n\ttest -f tax.py\n", "billing/tax.py": ""}
    return project.add(files | {"ledger/pyproject.toml": PYTHON, "Makefile": "test:\n\texit 1\n"}).commit()


def ran(project, *paths):
    return [(each["package"], each["run"], each["status"]) for each in prove_paths(project.root, paths).proofs]


def linked(project):
    project.git("worktree", "add", "-q", "../other")
    return Project(project.root.parent / "other", git=False)


def test_a_package_is_checked_from_its_own_folder(site):
    proved = prove_paths(site.root, ["billing/tax.py"])
    assert proved.objections == [] and proved.lines[0].startswith("In billing/: `cd billing && make test` passed after")
    assert (proved.proof["cwd"], proved.proof["exit_code"]) == ("billing", 0)


def test_every_package_runs_and_the_failure_is_the_proof(site):
    proved = prove_paths(site.root, ["billing/tax.py", "main.py"])
    assert [each["status"] for each in proved.proofs] == ["passed", "failed"]
    assert proved.objections == ["`make test` failed"] and proved.proof["package"] == "."


def test_a_package_without_tests_is_unproved(site):
    proved = prove_paths(site.root, ["ledger/book.py"])
    assert proved.objections == ["ledger/ is unproved, as no test command is known"] and proved.proof is None
    assert proved.lines[1] == "  To name its test command: groundrules scan --set-test COMMAND --package ledger"


def test_documents_need_no_tests(site):
    proved = prove_paths(site.root, ["README.md"])
    assert (proved.objections, proved.proofs) == ([], [])
    assert proved.lines == ["Only documents changed, so there were no tests to run."]


@pytest.mark.parametrize(
    ("recipe", "status"),
    [
        ("no-such-runner", "could not run"),
        ("cd . && no-such-runner", "could not run"),
        ("python3 -m no_such_runner", "could not run"),
        ("python3 -c 'import no_such_module'", "failed"),
        ("ls 'book not found'", "failed"),
    ],
)
def test_a_missing_program_is_told_from_a_failure(project, recipe, status):
    proved = prove_paths(project.add({"Makefile": f"test:\n\t@{recipe}\n"}).root, ["a.py"])
    assert proved.objections == [f"`make test` {status}"] and proved.proof["status"] == status


@pytest.mark.parametrize(("recipe", "objections"), [("no-such-linter", []), ("false", ["`make lint` failed"])])
def test_a_missing_linter_is_told_of_and_stops_nothing(project, recipe, objections):
    proved = prove_paths(project.add({"Makefile": f"test:\n\t@true\nlint:\n\t@{recipe}\n"}).root, ["a.py"])
    assert proved.objections == objections and "`make lint`" in proved.lines[1]


def test_a_command_that_serves_two_packages_runs_once(project):
    files = {"package.json": '{"workspaces": ["a", "b"]}', "a/package.json": "{}", "b/package.json": "{}"}
    project.add(files).run("scan", "--set-test", "echo once >> log")
    assert [package for package, _, _ in ran(project, "a/x.js", "b/x.js")] == ["a", "b"]
    assert project.read("log") == "once\n"


@pytest.mark.parametrize("folder", ["billing", "ledger", "plain"])
def test_a_set_command_holds_in_every_worktree_and_writes_nothing(site, folder):
    other = linked(site.add({f"{folder}/a.py": ""}).commit())
    before = other.contents()
    assert other.run("scan", "--set-test", "test -f a.py", "--package", f"./{folder}/").code == 0
    assert other.contents() == before
    for worktree in (site, other):
        assert ran(worktree, f"{folder}/a.py") == [(folder, "test -f a.py", "passed")]
    assert ran(site, "main.py") == [(".", "make test", "failed")]


def test_a_set_command_whose_folder_is_gone_could_not_run(site):
    (site.root / "gone").mkdir()
    site.run("scan", "--set-test", "true", "--package", "gone")
    (site.root / "gone").rmdir()
    assert ran(site, "gone/a.py") == [("gone", "true", "could not run")]


def test_a_set_command_is_shown_and_can_be_taken_back(site):
    assert site.run("scan", "--set-test", "true", "--prove", "test").out.startswith("true: passed")
    assert "`true`, as corrected, passed" in prove_paths(site.root, ["a.py"]).lines[0]
    [row] = evidence_view.groups(Session(site.root, Setup("init")))["Commands"]
    assert (row.value, row.status.split()[0]) == ("true", "corrected")
    assert "- Test: `true`" in site.init()
    site.run("scan", "--set-test", "")
    assert ran(site, "a.py") == [(".", "make test", "failed")]


def test_a_correction_in_the_app_holds_in_other_worktrees(site):
    Session(site.root, Setup("init")).answer("correct/test:cd billing && make test", Answer(text="true"))
    assert ran(linked(site), "billing/tax.py") == [("billing", "true", "passed")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set-test", "true", "--package", "gone"], "no such folder"),
        (["--set-test", "true", "--package", ".."], "no such folder"),
        (["--set-test", "true", "--package", "Makefile"], "no such folder"),
        (["--package", "billing"], "goes with --set-test"),
        (["--set-test", "pytest <file>"], "for you to fill in"),
        (["--set-test", "a\nb"], "give one line"),
        (["--set-test", "DB=postgres://ada:s3cr3tpass@db/x pytest"], "holds a secret"),
    ],
)
def test_a_bad_correction_is_refused(site, arguments, message):
    result = site.run("scan", *arguments)
    assert result.code == 2 and message in result.err
