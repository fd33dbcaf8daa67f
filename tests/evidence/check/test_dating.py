"""What was already gone when a sentence took it up is a note, and what went afterwards is a finding."""

import pytest

from groundrules.evidence import moves
from support import package_json

BEFORE = {
    "package.json": package_json(test="vitest", release="np"),
    "src/old/loans.ts": "export function lendBook() {}\n",
    "src/fines.ts": "export const fine = 1;\n",
    "src/shelf.ts": "export class Shelf {}\n",
}
DOUBT = "That was already so when this was written."
SENTENCES = {
    "Loans used to live in `src/old/loans.ts`.": "src/old/loans.ts",
    "One day `npm run release` will publish it.": "npm run release",
}


@pytest.fixture
def shelf(project, monkeypatch):
    monkeypatch.setattr(moves, "LONG_HISTORY", 2)
    return project.add(BEFORE).commit().commit().commit()


def write(project, text):
    return project.add({"AGENTS.md": f"# shelf\n\n{text}\n"})


def remove(project):
    project.git("rm", "-rq", "src/old")
    return project.add({"package.json": package_json(test="vitest")}).commit()


def reported(project):
    result = project.run("check", "--json").json["result"]
    return [each["subject"] for each in result["findings"]], [DOUBT in note for note in result["notes"]]


@pytest.mark.parametrize(("text", "subject"), SENTENCES.items())
def test_what_went_after_it_was_written_is_a_finding(shelf, text, subject):
    assert reported(remove(write(shelf, text).commit())) == ([subject], [])


@pytest.mark.parametrize(("text", "subject"), SENTENCES.items())
def test_rewording_the_line_afterwards_changes_nothing(shelf, text, subject):
    remove(write(shelf, text).commit())
    assert reported(write(shelf, f"{text} Ask first.").commit()) == ([subject], [])


@pytest.mark.parametrize("text", SENTENCES)
def test_what_was_gone_already_is_a_note(shelf, text):
    assert reported(write(remove(shelf), text).commit()) == ([], [True])


@pytest.mark.parametrize(("text", "subject"), SENTENCES.items())
def test_a_line_that_is_not_committed_yet_is_a_finding(shelf, text, subject):
    assert reported(write(remove(shelf), text)) == ([subject], [])


@pytest.mark.parametrize(
    "text", ["- `npm run release`: publishes", "- **Publish:** `npm run release`", "```sh\nnpm run release\n```"]
)
def test_a_command_that_is_given_for_use_is_a_finding_whenever_it_was_written(shelf, text):
    assert reported(write(remove(shelf), text).commit()) == (["npm run release"], [])


def test_a_table_of_renamed_functions_is_a_note(shelf):
    write(shelf, "Fines are `fineFor`.").commit()  # an older name leads the search to the old code
    write(remove(shelf), "Fines are `fineFor`.\n\n| Was | Is |\n|---|---|\n| `lendBook` | `Shelf` |").commit()
    assert reported(shelf) == ([], [True])


@pytest.mark.parametrize(
    ("line", "subjects"), [("`src/fines.ts` → `src/fees.ts`", []), ("`src/fines.ts`", ["src/fines.ts"])]
)
def test_a_moved_file_is_a_finding_unless_the_line_has_its_new_place(shelf, line, subjects):
    shelf.git("mv", "src/fines.ts", "src/fees.ts")
    assert reported(write(shelf.commit(), f"Fines: see {line} for more.").commit()) == (subjects, [])


@pytest.mark.parametrize("is_stale", [True, False])
@pytest.mark.parametrize(
    ("text", "subject", "before", "after"),
    [
        (
            "Use Node 18+ for the new syntax.",
            "Node 18+",
            {".nvmrc": "18\n"},
            {".nvmrc": "22\n", "package.json": '{"engines": {"node": ">=22"}}'},
        ),
        (
            "It fetches a plugin with `npm install` when asked.",
            "npm install",
            {"package-lock.json": "{}\n"},
            {"pnpm-lock.yaml": "a: 1\n"},
        ),
    ],
)
def test_a_version_or_a_package_manager_is_stale_if_it_once_held(shelf, text, subject, before, after, is_stale):
    if is_stale:
        write(shelf.add(before | {"package.json": '{"engines": {"node": ">=18"}}'}), text).commit()
        shelf.git("rm", "-q", *before)
    assert reported(write(shelf.add(after), text).commit()) == (([subject], []) if is_stale else ([], [True]))


def test_names_that_went_with_one_folder_are_one_finding(shelf):
    shelf.add({"src/old/books.ts": "export function findBook() {}\n"})
    remove(write(shelf, "Call `lendBook` or `findBook`.").commit())
    [finding] = shelf.run("check", "--json").json["result"]["findings"]
    assert finding["message"] == "These names are no longer in the code; src/old/ had them."
    assert [place["subject"] for place in finding["places"]] == ["lendBook", "findBook"]


def test_a_sentence_that_was_rewritten_around_what_is_gone_is_a_note(shelf):
    remove(write(shelf, "Loans live in `src/old/loans.ts`.").commit())
    assert reported(write(shelf, "We are done with `src/old/loans.ts`.").commit()) == ([], [True])


def test_a_task_is_not_known_by_part_of_anothers_name(shelf):
    shelf.add({"Makefile": "deploy-docs:\n\ttrue\n"})
    assert reported(write(shelf, "In the other checkout, `make deploy` ships it.").commit()) == ([], [True])


def test_a_tool_is_stale_only_if_it_was_declared(shelf):
    declared = '{"devDependencies": {"vitest": "3", "eslint": "9"}}'
    write(shelf.add({"package.json": declared}), "```sh\nnpx eslint .\nnpx prettier --check .\n```").commit()
    shelf.add({"package.json": declared.replace("eslint", "oxlint")}).commit()
    assert reported(shelf) == (["npx eslint ."], [True])


def test_a_wrapped_line_that_starts_with_a_path_is_part_of_its_sentence(shelf):
    text = "There is on purpose nothing at\n`src/old/loans.ts`: it held a copy."
    assert reported(write(remove(shelf), text).commit()) == ([], [True])


def test_a_sentence_keeps_its_date_while_it_is_moved_to_another_file(shelf):
    text = "One day `npm run release` will publish it."
    remove(shelf).add({".claude/rules/ship.md": f"{text}\n"}).commit()
    (shelf.root / ".claude/rules/ship.md").unlink()
    assert reported(write(shelf, text)) == ([], [True])


def test_a_folder_moved_with_its_last_files_whatever_it_lost_before(shelf):
    shelf.add({f"src/old/draft{number}.ts": f"export const draft = {number};\n" for number in range(3)}).commit()
    write(shelf, "- `src/old/`: loans").git("rm", "-q", *(f"src/old/draft{number}.ts" for number in range(3)))
    shelf.commit().git("mv", "src/old", "src/new")
    assert "Fix: it is now src/new." in shelf.commit().run("check").out


def test_one_file_that_was_put_among_others_is_no_move_of_its_folder(shelf):
    shelf.add({"src/old/draft.ts": "export const draft = 1;\n", "attic/other.ts": "export {};\n"}).commit()
    write(shelf, "- `src/old/`: loans").git("mv", "src/old/draft.ts", "attic")
    shelf.git("rm", "-qr", "src/old")
    out = shelf.commit().run("check").out
    assert "src/old/ does not exist" in out and "attic" not in out


def test_a_file_that_was_rewritten_in_a_folder_below_is_a_guess_and_its_line_stays(shelf):
    write(shelf, "- `src/fines.ts`: fines").git("rm", "-q", "src/fines.ts")
    shelf.add({"src/money/fines.ts": "export class Fines { rate = 2 }\n"}).commit()
    assert "Fix: perhaps src/money/fines.ts is meant." in shelf.run("check").out
