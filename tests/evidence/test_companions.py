"""What the history says about files that change together, and the lines that come of it."""

import json
import os
import subprocess

import pytest

from groundrules.evidence.companions import history
from groundrules.evidence.source import excerpt
from groundrules.model.companion import Companion
from groundrules.model.evidence import Field
from groundrules.system import git_history
from groundrules.system.state import StateDirectory
from support import Project

SCHEMA, PAGE = "src/schema.py", "docs/fields.md"
INDEX, LANGUAGES = "src/locales/index.ts", "docs/languages.md"


def record(project, commits, author="Ada", subject="Work"):
    """Commit each list of paths in one run of git. A path is added, or edited if it is there."""
    count = int(project.git("rev-list", "--count", "--ignore-missing", "HEAD"))
    branch, stream = project.git("branch", "--show-current").strip(), b""
    for number, paths in enumerate(commits, count):
        stream += f"commit refs/heads/{branch}\n".encode()
        stream += f"committer {author} <a@example.invalid> 1700000000 +0000\ndata <<.\n{subject}\n.\n".encode()
        stream += f"from refs/heads/{branch}^0\n".encode() if number == count > 0 else b""
        for path in map(os.fsencode, paths):
            quoted = b"".join(b"\\%03o" % byte for byte in path)
            stream += b'M 644 inline "%b"\ndata <<.\n%b %d\n.\n' % (quoted, quoted, number)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=project.root, input=stream, check=True)
    project.git("reset", "-q", "--hard")
    return project


def habit(project, *paths, times=10, **how):
    """Add the files, then change them together, with other work in between."""
    record(project, [[*paths, "README.md", "notes.txt"]])
    return record(project, [each for _ in range(times) for each in (paths, ["notes.txt"])], **how)


def locales(project):
    record(project, [[INDEX, LANGUAGES, "README.md"]])
    added = [[f"src/locales/l{n}.ts", *([] if n % 6 == 3 else [INDEX, LANGUAGES])] for n in range(26)]
    return record(project, [each for one in added for each in (one, [LANGUAGES])])


def found(project):
    return [(each.subject, *each.also) for each in project.scan().companions]


def recipes(text):
    return [line for line in text.splitlines() if line.endswith(" commits).")]


def test_a_new_file_comes_with_its_list_and_its_page(project):
    result = locales(project).run("scan", "--json").json["result"]
    [rule] = result["companions"]
    commits = rule.pop("commits")
    assert rule == {"on": "add", "when": "src/locales/*.ts", "also": [LANGUAGES, INDEX], "held": 22, "of": 26, "both_ways": False}  # fmt: skip
    assert commits == project.git("log", "-10", "--format=%H", "--", INDEX).split()
    assert result["companions_note"] is None
    assert f"new src/locales/*.ts (with {LANGUAGES} and {INDEX}, 22 of 26 commits)" in project.run("scan").out
    [line] = recipes(project.init().partition("## Recipes")[2])
    assert line == f"- When you add a new `src/locales/*.ts` file, update `{LANGUAGES}` and `{INDEX}` too (22 of 26 commits)."  # fmt: skip
    assert project.run("check").code == 0


def test_the_evidence_is_the_commits(project):
    [fact] = habit(project, SCHEMA, PAGE, subject="Add a field").scan().all(Field.COMPANION)
    assert (str(fact.citations[0]), fact.citations[0].spoken) == (".git", "git history")
    expected = project.git("log", "-10", "--format=%h 2023-11-14 Add a field", "--", SCHEMA).splitlines()
    assert [text for _, text in excerpt(project.root, fact.citations[0])] == expected


def test_files_that_all_change_together_are_one_rule_that_starts_from_the_source(project):
    [rule] = habit(project, "api/spec.json", PAGE, SCHEMA).scan().companions
    assert (rule.names, rule.both_ways, rule.is_firm) == ((SCHEMA, "api/spec.json", PAGE), True, True)


def test_a_glob_stands_for_the_files_of_a_folder_and_for_namesakes(project):
    protos = [f"proto/{name}.proto" for name in "abcd"]
    record(project, [[*protos, "api/spec.json", "db/schema.prisma"]])
    steps = ([[protos[n % 4], "api/spec.json"], [f"db/steps/{n}/up.sql", "db/schema.prisma"]] for n in range(16))
    record(project, [each for pair in steps for each in pair])
    assert sorted(found(project)) == [("new db/steps/*/up.sql", "db/schema.prisma"), ("proto/*.proto", "api/spec.json")]


@pytest.mark.parametrize(
    "paths",
    [
        ("package.json", "pnpm-lock.yaml"),
        ("go.mod", "go.sum"),
        ("a/package.json", "b/package.json"),
        (SCHEMA, "CHANGELOG.md"),
        ("app/lint-baseline.xml", "wear/lint-baseline.xml"),
        ("nightly/versions.json", "versions.json"),
        (SCHEMA, "tests/test_schema.py"),
        ("shelf/loans.go", "shelf/shelf_test.go"),
        ("lib/shelf/version.rb", "README.md", PAGE),
        (SCHEMA, PAGE, *(f"src/other{number}.py" for number in range(30))),
    ],
)
def test_the_obvious_and_bulk_commits_are_left_out(project, paths):
    assert found(habit(project, *paths)) == []


@pytest.mark.parametrize("how", [{"author": "dependabot[bot]"}, {"subject": "Release 2.1"}, {"subject": "v1.2.3"}])
def test_bots_and_releases_are_left_out(project, how):
    assert found(habit(project, SCHEMA, PAGE, **how)) == []


@pytest.mark.parametrize(
    "paths",
    [("src/Shelf.java", "src/ShelfImpl.java"), (".github/a.yml", ".github/b.yml"), ("docs/a.md", "docs/b.md")],
)
def test_what_is_true_but_no_news_gets_no_line(project, paths):
    assert len(found(habit(project, *paths, times=20))) == 1
    assert recipes(project.init()) == []


@pytest.mark.parametrize(
    ("is_generated", "verb"), [(True, "regenerate `db/schema.rb`"), (False, "update `db/schema.rb` too")]
)
def test_a_generated_file_is_to_be_regenerated(project, is_generated, verb):
    record(project, [["db/schema.rb"], *([f"db/migrate/{number}.rb", "db/schema.rb"] for number in range(10))])
    project.add({"db/schema.rb": "# This file is auto-generated. Do not edit.\n" if is_generated else ""})
    assert recipes(project.init()) == [f"- When you add a new `db/migrate/*.rb` file, {verb} (10 of 10 commits)."]


def test_a_generated_folder_has_one_line(project):
    pairs = [(f"proto/{name}.proto", f"gen/{name}.py") for name in "ab"]
    record(project, [[path for pair in pairs for path in pair], *pairs * 10])
    [line] = recipes(project.add({made: "# Code generated by protoc. DO NOT EDIT.\n" for _, made in pairs}).init())
    assert "regenerate `gen/" in line


def test_migrations_that_a_recipe_writes_get_no_second_line(project):
    added = [[f"shelf/migrations/000{number}_step.py", "shelf/models.py"] for number in range(10)]
    assert len(recipes(record(project, [["shelf/models.py"], *added]).init())) == 1
    other = Project(project.root.with_name("other"))
    text = (
        record(other, [["shelf/models.py"], *added])
        .add({"manage.py": "import django", "requirements.txt": "django"})
        .init()
    )
    assert "makemigrations" in text and recipes(text) == other.facts(Field.RULE_CANDIDATE) == []


@pytest.mark.parametrize(("peers", "times", "lines"), [(0, 10, 1), (6, 10, 0), (6, 14, 1)])
def test_two_of_many_like_files_need_more_commits_to_be_a_pair(project, peers, times, lines):
    habit(project, "mail/invite.py", "mail/reset.py", times=times).add({f"mail/m{n}.py": "" for n in range(peers)})
    assert len(recipes(project.init())) == lines


def test_a_few_shared_edits_are_not_offered_as_a_rule(project):
    assert found(habit(project, SCHEMA, PAGE, times=5)) == [(SCHEMA, PAGE)]
    assert project.facts(Field.RULE_CANDIDATE) == []


def test_recent_commits_count_for_more(project):
    record(project, [[SCHEMA, PAGE, "docs/new.md"], *[[SCHEMA, PAGE]] * 18, *[[SCHEMA, "docs/new.md"]] * 18])
    assert [path for each in project.scan().companions for path in each.missed([SCHEMA])] == ["docs/new.md"]


def test_one_burst_of_work_is_no_habit(project):
    assert found(record(habit(project, SCHEMA, PAGE, times=5), [["notes.txt"]] * 100)) == []


@pytest.mark.parametrize(
    ("new", "text"),
    [("guide/table.md", None), ("guide/fields.md", "new"), ("docs/fields.mdx", "new"), ("docs/table.md", "new")],
)
def test_a_rename_is_followed(project, new, text):
    habit(project, SCHEMA, PAGE).add({new: text or project.read(PAGE)}).git("rm", "-q", PAGE)
    [rule] = project.commit().scan().companions
    assert (rule.names, rule.held) == ((SCHEMA, new), 10)


def test_a_change_that_only_follows_a_new_file_is_not_a_rule_of_its_own(project):
    added = [[f"src/locales/l{number}.ts", INDEX, LANGUAGES] for number in range(10)]
    assert found(record(project, [[INDEX, LANGUAGES], *added])) == [("new src/locales/*.ts", LANGUAGES, INDEX)]


def test_a_file_that_is_gone_is_not_named(project):
    habit(project, SCHEMA, PAGE, "api/spec.json").git("rm", "-q", "api/spec.json")
    assert found(project) == []
    assert found(project.commit()) == [(SCHEMA, PAGE)]


def test_merged_branches_count_once(project):
    record(project, [[SCHEMA, PAGE, "notes.txt"]]).git("checkout", "-qb", "side")
    record(project, [[SCHEMA, PAGE]] * 10).git("checkout", "-q", "main")
    record(project, [["notes.txt"]] * 3).git("merge", "-q", "--no-edit", "side")
    assert [(each.held, each.of) for each in project.scan().companions] == [(10, 10)]


@pytest.mark.parametrize(
    ("name", "is_written"),
    [("app/[id]/ü `x` y.py", True), ("-a*{b}.py", True), ("a\nb.py", False), ("a\udcff.py", False)],
)
def test_odd_names_are_kept_whole(project, name, is_written):
    habit(project, name, PAGE)
    assert found(project) == found(project) == [(name, PAGE)]
    first = project.init()
    assert len(recipes(first)) == is_written
    assert record(project.commit(), [[name, PAGE]]).init() == first


def test_a_companion_tells_what_meets_it_and_what_a_change_missed():
    adds = Companion("add", "app/[id]/*.ts", ("app/[id]/index.ts", PAGE), 9, 9, ())
    assert adds.is_met_by("app/[id]/a.ts", is_new=True)
    assert not any([adds.is_met_by("app/[id]/a.ts"), adds.is_met_by("app/i/a.ts", True), adds.is_met_by(PAGE)])
    assert (adds.missed([PAGE], ["app/[id]/a.ts"]), adds.missed([PAGE])) == (["app/[id]/index.ts"], [])
    pair = Companion("change", SCHEMA, (PAGE,), 9, 9, (), both_ways=True)
    assert pair.is_met_by(PAGE) and pair.is_met_by(SCHEMA)
    assert [pair.missed(edited) for edited in ([SCHEMA], [PAGE], [SCHEMA, PAGE], ["a"])] == [[PAGE], [SCHEMA], [], []]


def test_three_become_lines_and_the_next_are_offered(project):
    pairs = [(f"src/{name}.py", f"docs/{name}.md") for name in "abcd"]
    record(project, [[path for pair in pairs for path in pair], *pairs * 10])
    assert len(written := recipes(project.init())) == 3 and "src/a.py" not in "".join(written)
    assert "A change to `src/a.py` usually comes with a change to `docs/a.md`." in project.facts(Field.RULE_CANDIDATE)


def test_a_line_stays_as_written_until_its_rule_ends(project):
    first = habit(project, SCHEMA, PAGE).init()
    assert "(10 of 10 commits)" in first
    assert record(project.commit(), [[SCHEMA, PAGE], [PAGE], [PAGE], [SCHEMA]]).init() == first
    project.git("mv", PAGE, "docs/table.md")
    [line] = recipes(project.commit().init())
    assert "`docs/table.md`" in line and "(11 of 12 commits)" in line
    assert recipes(record(project.commit(), [[SCHEMA], ["docs/table.md"]] * 10).init()) == []


def test_a_team_can_reword_a_line_that_is_written(project):
    habit(project, SCHEMA, PAGE).init()
    project.add({".groundrules/templates/agents.yaml": "phrases:\n  companion_both: Keep {{ files }} in step.\n"})  # fmt: skip
    assert f"- Keep `{SCHEMA}` and `{PAGE}` in step." in project.init()


def test_a_line_that_was_deleted_dropped_or_already_said_is_not_written(project):
    [line] = recipes(text := habit(project, SCHEMA, PAGE).init())
    assert recipes(project.add({"AGENTS.md": text.replace(f"{line}\n", "")}).init()) == []
    assert recipes(project.add({"AGENTS.md": text}).init({f"correct/companion:{SCHEMA}": "drop"})) == []
    assert project.run("scan", "--json").json["result"]["companions"] == []
    other = habit(Project(project.root.with_name("other")), SCHEMA, PAGE)
    assert recipes(other.add({"AGENTS.md": "# Ours\n\nList each field in fields.md.\n"}).init()) == []


def clone(project, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", *options, project.root.as_uri(), project.root.with_name("clone"))
    return Project(project.root.with_name("clone"), git=False)


def test_a_shallow_clone_says_that_it_cannot_tell_and_keeps_the_lines(project):
    written = recipes(habit(project, SCHEMA, PAGE).init())
    shallow = clone(project.commit(), "--depth=15")
    result = shallow.run("scan", "--json").json["result"]
    assert result["companions"] == [] and "shallow clone" in result["companions_note"]
    assert "Cannot tell what changes together in a shallow clone" in shallow.run("scan").out
    assert recipes(shallow.init()) == written != []
    shallow.git("fetch", "-q", "--unshallow")
    assert found(shallow) == [(SCHEMA, PAGE)]


@pytest.mark.parametrize(("lacking", "expected"), [("blob:none", [(SCHEMA, "docs/table.md")]), ("tree:0", [])])
def test_a_partial_clone_fetches_nothing(project, lacking, expected):
    habit(project, SCHEMA, PAGE).add({"docs/table.md": "new"}).git("rm", "-q", PAGE)
    partial = clone(project.commit(), f"--filter={lacking}")
    before = partial.git("count-objects", "-v")
    assert found(partial) == expected
    assert bool(partial.scan().history_gap) != bool(expected)
    assert partial.git("count-objects", "-v") == before


def test_only_new_commits_are_read_and_the_result_is_that_of_a_cold_read(project, monkeypatch):
    read, commits = [], git_history.commits
    monkeypatch.setattr(git_history, "commits", lambda root, ids: read.append(len(ids)) or commits(root, ids))
    assert habit(project, SCHEMA, PAGE).scan().companions == project.scan().companions != ()
    project.git("mv", PAGE, "docs/table.md")
    warm = project.commit().scan().companions
    for name in (history.COMPANIONS, history.COMMITS):
        StateDirectory.of(project.root).remove(name)
    assert (project.scan().companions, read) == (warm, [20, 1, 21])


@pytest.mark.parametrize(
    "damage", [lambda text: text[:40], lambda text: json.dumps(json.loads(text) | {"rows": [[7]]})]
)
def test_a_damaged_cache_is_built_again(project, damage):
    expected = habit(project, SCHEMA, PAGE).run("scan", "--json").out
    for name in (history.COMPANIONS, history.COMMITS):
        file = StateDirectory.of(project.root).path / name
        file.write_text(damage(file.read_text()))
    assert project.run("scan", "--json").out == expected
    assert project.run("scan").err == ""


@pytest.mark.parametrize(
    "paths",
    [
        ("translations/messages.en.xlf", "translations/messages.de.xlf"),
        ("src/lang/de-CH.json", "src/lang/de-DE.json"),
        ("web/static/css/app.css", "web/static/js/app.js"),
        ("public/build/entrypoints.json", "public/build/manifest.json"),
    ],
)
def test_translations_and_the_files_of_one_build_get_no_line(project, paths):
    assert recipes(habit(project, *paths, times=20).init()) == []
