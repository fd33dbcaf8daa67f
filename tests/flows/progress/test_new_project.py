"""What `done` takes as work where the plan is older than any commit."""

import pytest

from shop import Shop

TICKET = "# Lend books\n\n## Steps\n1. Members sign in with a card.\n2. Members borrow a book.\n"
SIGN_IN = {"card.ts": "export const signIn = (card: string) => card.length > 0;\n"}


@pytest.fixture(params=["no git", "no commit", "committed afterwards"])
def history(request):
    return request.param


@pytest.fixture
def folder(tmp_path, history):
    folder = Shop(tmp_path.resolve() / "new", git=history != "no git")
    folder.add({"t.md": TICKET, "old.ts": "export const version = 1;\n"}).plan("t.md", "--out", "plan.yaml")
    return folder


def objections(folder, history, num=1):
    return (folder.commit() if history == "committed afterwards" else folder).objections(num)


def test_a_new_file_is_work_on_one_slice(folder, history):
    assert objections(folder.add(SIGN_IN), history) == ""
    assert folder.done(1)["instead"] == ["card.ts"]
    assert objections(folder, history, 2) == "nothing has changed since an earlier slice was marked done"
    assert objections(folder.add({"loan.ts": "export const borrow = () => 1;\n"}), history, 2) == ""


def test_an_edit_to_an_older_file_is_work(folder, history):
    assert objections(folder.add({"old.ts": SIGN_IN["card.ts"]}), history) == ""


def test_what_was_there_before_and_a_saved_brief_are_no_work(folder, history):
    folder.add({"old.ts": folder.read("old.ts"), "brief.md": folder.run("next", "--assume").out})
    assert objections(folder, history) == "nothing has changed since the plan was written"


def test_a_stray_file_is_named_and_is_no_work(folder, history):
    found = objections(folder.add({"todo.txt": "Buy milk\n"}), history)
    assert found == "only todo.txt changed, and nothing there is of this slice"


def test_a_new_file_of_comments_is_no_work(folder, history):
    found = objections(folder.add({"card.ts": "// Members sign in here.\n"}), history)
    assert found == "only comments, blank lines or the mode changed in card.ts"


@pytest.mark.parametrize("history", ["no commit"])
def test_an_agent_may_make_the_first_commit_under_its_own_name(folder, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_NAME", "test")
    folder.next()
    assert folder.add(SIGN_IN).commit_as("agent", "Begin").objections(1) == ""


@pytest.mark.parametrize("history", ["no commit"])
def test_another_persons_commit_is_named_as_the_reason(folder, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_NAME", "test")
    found = folder.add(SIGN_IN).commit_as("kim", "Begin").objections(1)
    assert found.startswith("card.ts changed, but commit") and "“Begin” is by kim" in found
