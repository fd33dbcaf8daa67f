"""Paths and commands that are not meant to exist raise nothing, or only a note."""

import pytest

from groundrules.evidence import moves

FILES = {"src/shelf/loans.py": "", "docs/guide.md": "", "tests/test_loans.py": "def test_due(): ...\n"}


def reported(project, text):
    result = project.add({"AGENTS.md": f"# shelf\n\n{text}\n"}).run("check", "--json").json["result"]
    return [finding["subject"] for finding in result["findings"]], result["notes"]


@pytest.fixture
def old(project, monkeypatch):
    """A repository whose history is long enough to tell, and once had `config/app.yaml` and `src/shelf/old/`."""
    monkeypatch.setattr(moves, "LONG_HISTORY", 2)
    project.add(FILES | {"config/app.yaml": "a: 1\n", "src/shelf/old/a.txt": "a\n"}).commit().commit()
    project.git("rm", "-rq", "config", "src/shelf/old")
    return project.commit()


@pytest.mark.parametrize("path", ["config/app.yaml", "src/shelf/old/", "src/shelf/loan.py"])
def test_a_path_that_is_gone_or_misspelled_is_a_finding(old, path):
    assert reported(old, f"Read `{path}`.") == ([path], [])


@pytest.mark.parametrize("path", ["docs/light/demo.md", "src/content/docs/", "src/shelf/myentity.py"])
def test_a_path_that_a_long_history_never_had_is_a_note(old, path):
    assert reported(old, f"Read `{path}`.") == (
        [],
        [f"AGENTS.md:3: {path} does not exist. The history has never had it."],
    )


def test_a_short_history_cannot_tell(project):
    assert reported(project.add(FILES).commit(), "Read `src/content/docs/`.")[0] == ["src/content/docs/"]


@pytest.mark.parametrize(
    "text",
    [
        "## Never\n\n- Commit `config/app.yaml`",
        "Settings go in the database, not in `config/app.yaml`.",
        "The build generates these:\n\n- `src/shelf/tables.py`",
        "## A full example\n\n```sh\npytest tests/test_loans.py::test_late tests/test_fines.py\n```",
        "```sh\ncd src\ntsc --types @shelf/core.js\n```",
        "```\nsrc/\n├── shelf/     # a copy of\n│" + " " * 30 + "gone/ (kept in step)\n└── shelf/\n```",
        "The database replaces `config/app.yaml`.",
        "Settings go in the database (NOT `config/app.yaml`).",
    ],
    ids=[
        "under never",
        "the other of two",
        "lead-in",
        "example heading",
        "package",
        "wrapped description",
        "replaced",
        "in brackets",
    ],
)
def test_the_structure_around_a_path_excuses_it(old, text):
    assert reported(old, text) == ([], [])


def test_files_below_one_that_is_cut_off_are_one_finding(project):
    project.add({"a/AGENTS.md": "Use tabs.\n", "b/AGENTS.md": "Use spaces.\n"})
    assert reported(project, "word " * 7000)[0] == ["AGENTS.md"]


def test_a_version_that_introduces_a_rule_is_no_claim(project):
    project.add({"go.mod": "module shelf\n\ngo 1.27\n", "main.go": ""})
    assert reported(project, "- Go 1.22+: leave loop variables as they are.")[0] == []
    assert reported(project, "- It needs Go 1.22+.")[0] == ["Go 1.22+"]


def test_a_name_in_a_long_story_is_only_a_note(project):
    story = "Loans once went through `LoanStore`. " + "Then much happened. " * 30
    project.add({"store.py": "class LoanStore: ...\n", "AGENTS.md": f"# shelf\n\n{story}\n"}).commit()
    findings, notes = reported(project.add({"store.py": ""}).commit(), story)
    assert findings == [] and "`LoanStore` is no longer in the code" in notes[0]


@pytest.mark.parametrize("path", [".wipnote/plans/a.yaml", "docs/plan.yaml", ".groundrules/notes.yaml"])
def test_a_plan_or_the_record_keeps_no_name_alive(project, path):
    text = "Loans go through `LoanStore`."
    project.add({"store.py": "class LoanStore: ...\n", "AGENTS.md": f"# shelf\n\n{text}\n", path: f"a: {text}\n"})
    assert reported(project.commit().add({"store.py": ""}).commit(), text)[0] == ["LoanStore"]


def test_a_name_that_the_code_had_is_no_placeholder(project):
    text = "Clean every tag with `clean_tag_name`."
    project.add({"tags.py": "def clean_tag_name(tag): ...\n", "AGENTS.md": f"# shelf\n\n{text}\n"}).commit()
    assert reported(project.add({"tags.py": ""}).commit(), text)[0] == ["clean_tag_name"]


def test_many_example_paths_are_still_only_notes(old):
    found, notes = reported(old, "\n".join(f"- Read `src/part{number}/docs/`." for number in range(150)))
    assert (found, len(notes)) == ([], 150)


@pytest.mark.parametrize("path", ["docs/page-NN.md", "docs/vX.Y.Z.md", "docs/AGENTS.md/CLAUDE.md"])
def test_a_pattern_for_names_is_no_path(project, path):
    assert reported(project.add(FILES).commit(), f"Read `{path}`.") == ([], [])


@pytest.mark.parametrize(("target", "is_finding"), [("../config", True), ("../.agents/skills", False)])
def test_a_link_to_skills_that_were_never_committed_is_a_note(old, target, is_finding):
    (old.root / ".claude").mkdir()
    (old.root / ".claude/skills").symlink_to(target)
    found, notes = reported(old, "Be brief.")
    assert (found, len(notes)) == (([target], 0) if is_finding else ([], 1))


def test_a_list_of_what_not_to_commit_names_nothing_that_must_exist(old):
    assert reported(old, "Never commit or stage:\n\n- `.env`\n- `config/`") == ([], [])
    assert reported(old, "Never edit:\n\n- `config/`")[0] == ["config/"]


def test_commands_with_slashes_between_them_are_not_one_command(project):
    project.add({"Makefile": "up:\n\ttrue\ndown:\n\ttrue\n"})
    assert reported(project, "```sh\nmake up / make down\n```") == ([], [])


def test_an_agents_own_tool_is_no_name_of_the_project(project):
    text = "Use the `create_file` tool, and then `lend_book`."
    project.add({"src/a.py": "def create_file(): ...\ndef lend_book(): ...\n", "AGENTS.md": text}).commit()
    assert reported(project.add({"src/a.py": ""}).commit(), text)[0] == ["lend_book"]


@pytest.mark.parametrize(("step", "expected"), [("npm install", []), ("npm install -g yarn", ["npm run build"])])
def test_the_package_manager_that_ci_installs_with_is_not_wrong(project, step, expected):
    workflow = f"on: push\njobs:\n  build:\n    steps:\n      - run: {step}\n"
    files = {"package.json": '{"scripts": {"build": "tsc"}}', "yarn.lock": "", ".github/workflows/ci.yml": workflow}
    assert reported(project.add(files), "Run `npm run build`.")[0] == expected


def test_a_diagram_is_not_taken_to_start_in_test_data(project):
    project.add(FILES | {"testdata/sample/cmd/main.go": ""}).commit()
    assert reported(project, "```\ndocs/\n  guide.md\ncmd/\n  version.go\n```")[0] == ["cmd/version.go"]


@pytest.mark.parametrize(
    ("text", "is_finding"),
    [
        ("The lock is in `src/loans.py`.", False),
        ("- `src/loans.py`: the lock", True),
        ("```sh\npython src/loans.py\n```", True),
    ],
)
def test_a_path_with_its_middle_left_out_is_a_finding_only_where_it_is_given_for_use(old, text, is_finding):
    assert reported(old, text)[0] == ["src/loans.py"] * is_finding


@pytest.mark.parametrize(
    "text",
    [
        "Read [the examples](./examples/) if there are any.",
        "Create your settings in `config/app.yaml`.",
        "Read [the guide](@docs/guide.md).",
        "Tests stand beside the code, e.g.:\n\n```\nsrc\n+-- shelf\n    +-- part_a.py\n    +-- loans.py\n```",
        "```\nsrc/\n├── shelf/\n└── Built by another crate:\n    └── loans.py\n```",
    ],
)
def test_what_need_not_be_there_is_no_finding(old, text):
    assert reported(old, text)[0] == []


def test_a_line_of_a_diagram_in_two_columns_is_not_removed(old):
    text = (
        "```\n├── docs/              ├── tests/\n├── src/shelf/old/     ├── src/\n└── tests/             └── docs/\n```"
    )
    [finding] = old.add({"AGENTS.md": text}).run("check", "--json").json["result"]["findings"]
    assert (finding["subject"], finding["fix"]) == ("src/shelf/old/", None)


@pytest.mark.parametrize(
    "text",
    [
        "Settings were in\n`config/app.yaml`, which\nhas been removed.",
        "```sh\ntest -f config/app.yaml || echo none\n```",
        "```\nsrc/\n├── shelf/\n│   ├── old/    # deleted\n│   └── loans.py\n└── shelf/\n```",
        "```\nsrc/shelf/   the code, such as\n             gone.py  and more\ndocs/\ntests/\n```",
        "```sh\n# Wrong\nls\nmake gone\n```",
        "```\n/make review-code\n```",
    ],
    ids=["rest of the sentence", "tested for", "description", "wrapped description", "comment above", "slash command"],
)
def test_what_stands_beside_a_line_excuses_it(old, text):
    assert reported(old.add({"Makefile": "up:\n\ttrue\n"}), text) == ([], [])


def test_a_blank_line_ends_what_a_comment_warns_of(project):
    project.add({"Makefile": "up:\n\ttrue\n"})
    assert reported(project, "```sh\n# Wrong\nmake old\n\nmake gone\n```")[0] == ["make gone"]


def test_a_diagram_may_hold_what_is_planned(project):
    text = "```\nsrc/shelf/\n├── loans.py\n├── fines.py  # planned\n└── loans.py\n```"
    assert reported(project.add(FILES), text) == ([], [])


def test_a_file_that_only_a_diagram_ever_had_is_a_note(old):
    found, notes = reported(old, "```\nsrc/shelf/\n├── loans.py\n└── readers.py\n```")
    assert (found, len(notes)) == ([], 1)


@pytest.mark.parametrize("text", ["- Use Go 1.22+ `range` loops.", "- Use loops over numbers (Go 1.22+)."])
def test_the_version_that_brought_a_feature_is_no_claim(project, text):
    assert reported(project.add({"go.mod": "module shelf\n\ngo 1.27\n", "main.go": ""}), text) == ([], [])


def test_a_scope_is_a_finding_only_if_it_once_matched(old):
    old.add({f".claude/rules/{name}.md": f"---\npaths: ['**/*.{name}']\n---\nBe brief.\n" for name in ("yaml", "kt")})
    found, notes = reported(old, "Be kind.")
    assert found == ["**/*.yaml"] and ["`**/*.kt`" in note for note in notes] == [True]


def test_a_name_that_only_a_file_of_tests_had_is_a_note(project):
    text = "Set attributes in `setUp`."
    project.add({"tests/test_a.py": "class A:\n    def setUp(self): ...\n", "AGENTS.md": text}).commit()
    found, notes = reported(project.add({"tests/test_a.py": ""}).commit(), text)
    assert (found, len(notes)) == ([], 1)


def test_a_key_that_is_cut_short_is_an_example(project):
    key = "sk_live_" + "51H7xYz2eZvKYlo2C"
    assert reported(project, f'API_KEY = "{key}..."')[0] == []
    assert len(reported(project, f'API_KEY = "{key}"')[0]) == 1


def test_a_path_in_an_imported_document_for_people_is_a_note(old):
    old.add({"README.md": "```sh\nshelf check config/app.yaml\n```\n", "CLAUDE.md": "@AGENTS.md\n@README.md\n"})
    assert reported(old, "Be brief.") == ([], ["README.md:2: config/app.yaml does not exist."])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("AGENTS.md", "Name settings for their use, e.g. `config/app.yaml`."),
        ("AGENTS.md", "A page has its own files, for example:\n\n```\n./config/app.yaml\n```"),
        (".claude/commands/report.md", "Report so:\n\n```\nRead config/app.yaml\n```"),
    ],
    ids=["sentence", "lead-in", "sample output"],
)
def test_an_example_that_once_existed_is_a_note(old, path, text):
    result = old.add({"AGENTS.md": "Be brief.\n", path: f"{text}\n"}).run("check", "--json").json["result"]
    assert result["findings"] == [] and ["It may be an example" in note for note in result["notes"]] == [True]


def test_a_folder_of_drafts_may_be_empty_for_now(old):
    old.add({"docs/specs/fines.md": "Fines.\n"}).commit().git("rm", "-rq", "docs/specs")
    assert reported(old.commit(), "- `docs/specs/`: specs")[0] == []
    assert reported(old, "- `docs/specs/fines.md`: the spec")[0] == ["docs/specs/fines.md"]


def test_a_link_in_quotes_shows_how_to_write_one(project):
    assert reported(project, 'Name the page: "See the [guide](fines.md)"') == ([], [])


def test_a_picture_before_a_folders_name_is_no_part_of_it(project):
    text = "```\nsrc/\n├── 📁 shelf/\n│   ├── loans.py\n│   └── gone.py\n```"
    assert reported(project.add(FILES), text)[0] == ["src/shelf/gone.py"]


def test_a_family_of_names_is_no_name(project):
    project.add({"src/log.py": "class Log:\n    LEVEL_HIGH = 1\n"}).commit()
    assert reported(project, "Use the `Log.LEVEL_*` constants.") == ([], [])


def test_a_global_install_is_no_rival(project):
    project.add(
        {"package.json": "{}", "pnpm-lock.yaml": "", ".claude/rules/scan.md": "Run `npm install -g scanner`.\n"}
    )
    assert reported(project, "Run `pnpm install`.") == ([], [])


@pytest.mark.parametrize(("count", "expected"), [(19, ["AGENTS.md"]), (20, [])])
def test_a_claude_md_with_a_whole_text_of_its_own_is_a_note(project, count, expected):
    project.add({"CLAUDE.md": "".join(f"- Rule {number} holds for every loan of a book.\n" for number in range(count))})
    assert reported(project, "Every price is an integer number of cents.")[0] == expected


def test_a_rule_about_secrets_is_not_opened_and_is_no_fault(project):
    result = project.add({".claude/rules/secrets.md": "- Keep keys in the vault.\n"}).run("check")
    assert result.code == 0 and "This is a file that may hold secrets" in result.out + result.err


def test_what_a_link_into_a_submodule_leads_to_may_be_there(project):
    hook = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./tools/stop.sh"}]}]}}'
    project.add({"AGENTS.md": "Read [the rules](tools/rules.md).\n", ".claude/settings.json": hook})
    for link, target in {
        "tools": "shared/tools",
        ".claude/skills": "../shared/skills",
        "GEMINI.md": "shared/G",
    }.items():
        (project.root / link).symlink_to(target)
    project.add({".gitmodules": '[submodule "shared"]\n\tpath = shared\n'}).commit()
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shared")
    (project.root / "shared").mkdir()
    assert project.run("check", "--json").json["result"]["findings"] == []


def test_a_pointer_that_only_zed_would_load_matters_where_zed_is_used(project):
    project.add({"AGENTS.md": "- Be brief.\n", ".github/copilot-instructions.md": "See AGENTS.md.\n"})
    assert [project.run("check").code, project.add({".zed/settings.json": "{}"}).run("check").code] == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "For example, link to [the schema](docs/schema.md).",
        "```sh\ncd tests && ./run.sh\ncd tests && ./run.sh --all\n```",
        "See [the recipes](#recipes).",
    ],
)
def test_an_example_a_second_cd_and_a_link_within_the_file_are_no_findings(old, text):
    assert reported(old.add({"tests/run.sh": "#!/bin/sh\n"}), text)[0] == []


def test_a_line_about_an_upgrade_may_name_the_old_version(project):
    project.add({"go.mod": "module shelf\n\ngo 1.25\n"})
    assert reported(project, "Requires Go 1.22.")[0] == ["Go 1.22"]
    assert reported(project, "Upgrading from Go 1.22 requires Go 1.25.")[0] == []


def test_a_test_that_a_skill_makes_up_is_a_note(old):
    old.add({".claude/commands/debug.md": "```sh\npytest tests/test_loans.py::test_late --pdb\n```\n"}).commit()
    found, notes = reported(old, "Be brief.")
    assert found == [] and "has no test test_late" in notes[0]


def test_a_permission_for_what_never_existed_is_a_note(old):
    found, notes = reported(old.add({".claude/settings.json": '{"permissions": {"allow": ["Bash(./mvnw:*)"]}}'}), "Hi.")
    assert found == [] and "./mvnw" in notes[0]


def test_a_nested_file_that_a_nested_claude_md_names_is_a_note(project):
    files = {"CLAUDE.md": "@AGENTS.md\n", "web/forms/AGENTS.md": "- Label each field.\n"}
    assert reported(project.add(files), "Be brief.")[0] == ["web/forms/AGENTS.md"]
    assert reported(project.add({"web/CLAUDE.md": "Read `web/forms/AGENTS.md` too.\n"}), "Be brief.")[0] == []


def test_copies_that_differ_in_title_and_links_alone_are_equal(project):
    rule = "# Money\n\n- Keep every price as an integer number of cents, and round it only once, as {} says.\n"
    cline, cursor = rule.format("[tax](tax.md)"), rule.format("[the tax rule](mdc:.cursor/rules/tax.mdc)")
    project.add({".clinerules/money.md": f"# money\n\n{cline}", ".cursor/rules/money.mdc": cursor})
    assert "differs" not in project.add({".clinerules/tax.md": "- Tax last.\n"}).run("check").out


def test_what_is_drawn_under_a_file_has_no_path(project):
    diagram = "```\nsrc/\n  shelf/loans.py    loans\n    fines.py    fines\ndocs/\n  guide.md\ntests/\n```"
    assert reported(project.add(FILES | {"src/shelf/fines.py": ""}), diagram) == ([], [])


def test_a_name_that_shows_a_naming_style_need_not_exist(old):
    both = "- Functions: `load_data`\n- Functions: snake_case (`load_data`)\n"
    old.add({"src/shelf/io.py": "def load_data(): ...\n", "AGENTS.md": both}).commit()
    old.add({"src/shelf/io.py": ""}).commit()
    assert reported(old, "- Functions: `load_data`")[0] == ["load_data"]
    assert reported(old, "- Functions: snake_case (`load_data`)")[0] == []


def test_buns_own_test_runner_is_meant_where_ci_runs_it(project):
    project.add({"package.json": '{"scripts": {"test": "vitest"}}', "bun.lock": ""})
    assert reported(project, "Run `bun test`.")[0] == ["bun test"]
    project.add({".github/workflows/ci.yml": "jobs:\n  test:\n    steps:\n      - run: bun test\n"})
    assert reported(project, "Run `bun test`.")[0] == []


def test_a_template_for_other_projects_needs_no_claude_md(project):
    project.add({"CLAUDE.md": "@AGENTS.md\n", "cli/scaffold/AGENTS.md": "- Label each field.\n"})
    assert reported(project, "Be brief.")[0] == []


def test_a_list_of_what_was_removed_is_no_finding(old):
    assert reported(old, "## What we removed\n\n- `config/app.yaml`: nobody read it")[0] == []


def test_a_version_that_only_starts_like_the_right_one_is_a_finding(project):
    project.add({".ruby-version": "3.2.1\n", "Gemfile": ""})
    assert reported(project, "Requires Ruby 3.2.10.")[0] == ["Ruby 3.2.10"]
