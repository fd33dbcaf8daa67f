"""The map, the guides to read, and the terms for a pull request."""

import json

import pytest

NODE = {"package.json": '{"name": "shelf", "scripts": {"test": "jest"}}'}


def sources(folder, count=10, suffix=".ts", text=""):
    return {f"{folder}/f{number}{suffix}": text for number in range(count)}


def package(folder, count=10, **manifest):
    return sources(folder, count) | {f"{folder}/package.json": json.dumps({"name": f"@s/{folder[5:]}", **manifest})}


def section(text, heading):
    return text.partition(f"## {heading}\n\n")[2].partition("\n\n")[0].splitlines()


PAIR = NODE | package("apps/web") | package("apps/jobs", description="Sends reminders")


@pytest.mark.parametrize(
    "doc",
    [
        "| Path | Port | Purpose |\n|---|---|---|\n| `apps/web` | 80 | The **reading** room |\n| apps/jobs/ | 1 | x y |",
        "| Package | Description |\n|---|---|\n| `@s/web` | The reading room. More. |\n| `@s/jobs` | x y |",
        "- **`apps/web/`** - The reading room\n- `apps/jobs`: x y",
        "- `web`: The reading room\n- `jobs`: x y",
        "```\nshelf/\n└── apps/\n    ├── web/   # The reading room\n    └── jobs/  # x y\n```",
    ],
)
def test_the_projects_own_docs_say_what_a_part_is(project, doc):
    text = project.add(PAIR | {"README.md": f"# Shelf\n\n## Layout\n\n{doc}\n"}).init()
    assert section(text, "Map") == ["- `apps/jobs/`: x y", "- `apps/web/`: The reading room"]


def test_a_list_of_other_things_describes_no_folder(project):
    doc = "# Queues\n\n- `web`: slow requests\n- `jobs`: retries\n- `a`: one\n- `b`: two\n- `c`: three\n"
    assert "slow requests" not in project.add(PAIR | {"ARCHITECTURE.md": doc}).init()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (package("apps/web", description="Shows loans. Fast."), "Shows loans"),
        (package("apps/web", description="Has @Get and <script> in it"), "Has `@Get` and `<script>` in it"),
        ({"apps/web/README.md": "# Web\n\nA catalogue for members.\n"}, "A catalogue for members"),
        ({"apps/web/README.md": "Run the installer first.\n", "apps/web/next.config.js": ""}, "Next.js app"),
        (
            {"apps/web/README.md": "This project was generated with a CLI.\n", "apps/web/angular.json": ""},
            "Angular app",
        ),
        ({"apps/web/README.md": "This document explains loans.\n", "apps/web/angular.json": ""}, "Angular app"),
        (package("apps/web", description="The web package", dependencies={"hono": "4"}), "HTTP API on Hono"),
        (package("apps/web", description="Starts in old/main.ts") | {"apps/web/angular.json": ""}, "Angular app"),
    ],
)
def test_a_package_is_described_by_its_best_source(project, files, words):
    assert f"- `apps/web/`: {words}\n" in project.add(PAIR | files).init()
    assert project.commit().run("check").code == 0


def test_a_secret_in_a_description_is_not_written(project):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    text = project.add(PAIR | package("apps/web", description=f"Syncs loans with {token}")).init()
    assert "Syncs loans" in text and token not in text


def test_gradle_modules_go_by_plugin_and_those_of_one_kind_share_a_line(project):
    files = {"settings.gradle.kts": "", "watch/src/main/AndroidManifest.xml": '<a n="android.hardware.type.watch" />'}
    for name, plugin in {"app": "application", "watch": "application", "data": "library", "ui": "library"}.items():
        files |= sources(name, suffix=".kt") | {f"{name}/build.gradle.kts": f'plugins {{ id("com.android.{plugin}") }}'}
    assert section(project.add(files).init(), "Map") == [
        "- `app/`: Android app",
        "- `data/`, `ui/`: Android library",
        "- `watch/`: Wear OS app",
    ]


def test_a_frameworks_folders_are_named_if_their_files_show_it(project):
    files = {"Gemfile": 'gem "rails"'} | sources("app/models", 100, ".rb", "class A < ApplicationRecord")
    files |= sources("app/jobs", 20, ".rb", "class A < ApplicationJob") | sources("app/components", 20, ".rb")
    lines = section(project.add(files).init(), "Map")
    assert lines == ["- `app/jobs/`: Active Job jobs", "- `app/models/`: Active Record models"]
    for number in range(11):
        files |= package(f"apps/p{number:02}", description=f"Serves branch {number}")
    lines = section(project.add(files | NODE).init(), "Map")
    assert len(lines) == 12 and "- `app/jobs/`: Active Job jobs; `app/models/`: Active Record models" in lines


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        (
            {"go.mod": "module shelf"}
            | sources("internal/api", 70, ".go", "w http.ResponseWriter")
            | sources("internal/storage", 70, ".go", 'import "database/sql"'),
            ["- `internal/api/`: HTTP handlers of the API", "- `internal/storage/`: Database access"],
        ),
        (
            {"mix.exs": "", "lib/shelf_web/endpoint.ex": ""}
            | sources("lib/shelf", 70, ".ex")
            | sources("lib/shelf_web", 70, ".ex"),
            [
                "- `lib/shelf/`: The application behind the web layer (Phoenix contexts)",
                "- `lib/shelf_web/`: The web layer (Phoenix)",
            ],
        ),
        (
            {"rollup.config.js": "input: 'shelf/frontend/index.js'"}
            | {f"shelf/{name}/migrations/0001_initial.py": "" for name in ("loans", "fines", "holds")}
            | sources("shelf/loans", 120, ".py")
            | sources("shelf/tests/api", suffix=".py", text="import rest_framework")
            | sources("shelf/frontend"),
            ["- `shelf/`: The Django apps", "- `shelf/frontend/`: Front-end source, built by rollup"],
        ),
    ],
)
def test_an_application_of_one_package_is_mapped_by_roles(project, files, lines):
    assert section(project.add(files).init(), "Map") == lines


@pytest.mark.parametrize(("count", "rest", "lines"), [(45, 0, 3), (5, 0, 0), (10, 200, 0)])
def test_a_small_library_has_no_map_and_neither_has_one_whose_main_part_is_unknown(project, count, rest, lines):
    files = {"pyproject.toml": '[project]\nname = "shelf"\n'} | sources("shelf/core", rest, ".py")
    for name in ("loans", "fines", "holds"):
        files |= sources(f"shelf/{name}", count, ".py") | {f"shelf/{name}/__init__.py": f'"""Tracks {name}."""\n'}
    assert len(section(project.add(files).init(), "Map")) == lines


def test_the_map_keeps_the_twelve_largest_and_outlasts_a_new_file(project):
    files = dict(NODE)
    for number in range(15):
        files |= package(f"apps/p{number:02}", 6 if number < 3 else 20, description=f"Serves branch {number}")
    text = project.add(files).init()
    assert [line[8:11] for line in section(text, "Map")] == [f"p{number:02}" for number in range(3, 15)]
    assert project.add({"apps/p09/new.ts": ""}).init() == text


def test_the_users_own_file_is_not_repeated(project):
    mine = "# Mine\n\nThe site is in apps/web; see ARCHITECTURE.md.\n"
    files = PAIR | package("apps/web", description="Shows loans") | {"ARCHITECTURE.md": "", "AGENTS.md": mine}
    text = project.add(files).init()
    assert "Sends reminders" in text and "Shows loans" not in text and text.count("ARCHITECTURE") == 1


def test_a_file_that_names_one_of_a_frameworks_folders_gets_none_of_the_rest(project):
    files = {"Gemfile": 'gem "rails"'} | sources("app/models", 100, ".rb", "class A < ApplicationRecord")
    files |= sources("app/jobs", 20, ".rb", "class A < ApplicationJob")
    assert "app/jobs" not in project.add(files | {"AGENTS.md": "# Mine\n\nLogic goes in app/models.\n"}).init()


def test_guides_are_linked_by_kind_and_user_docs_are_not(project):
    files = dict.fromkeys(("ARCHITECTURE.md", "STYLE.md", "docs/adr/1.md", "docs/adr/2.md", "docs/testing.md"), "Hi")
    files |= dict.fromkeys(("docs/agents.md", "docs/v1/adr/1.md", "docs/v1/adr/2.md", "docs/developers/api.md"), "Hi")
    text = project.add(NODE | files | {"DESIGN.md": "# The look of @shelf\n"}).init()
    assert section(text, "What to read") == [
        "- Before a change that spans several parts: [ARCHITECTURE.md](ARCHITECTURE.md)",
        "- The look of `@shelf`: [DESIGN.md](DESIGN.md)",
        "- Before you change a design decision: [docs/adr/](docs/adr/)",
    ]
    assert project.commit().run("check").code == 0


@pytest.mark.parametrize(
    ("readme", "found"),
    [
        (
            "## Contributing\n\nSee the [developer guide][d].\n\n[d]: https://example.org/dev",
            ["https://example.org/dev"],
        ),
        ("## Usage\n\nSee the [developer guide](https://example.org/api).", []),
        ("## Contributing\n\n[Contributing guide](https://example.org/a/b/blob/main/CONTRIBUTING.md)", []),
        ("## Contributing\n\n[Contributing guide](https://me:word@example.org/dev)", []),
    ],
)
def test_a_contributor_guide_may_be_on_another_site(project, readme, found):
    assert project.add({"README.md": f"# Shelf\n\n{readme}\n"}).facts("reading") == found


def workflow(branches):
    return {".github/workflows/ci.yml": f"on:\n  pull_request:\n    branches: [{branches}]\njobs: {{}}\n"}


@pytest.mark.parametrize(
    ("files", "default", "merge", "line"),
    [
        (workflow("trunk"), "", "", "Pull requests target `trunk`."),
        (workflow("main, master"), "master", "", "Pull requests target `master`."),
        (workflow("main, develop"), "main", "", ""),
        (workflow("main, develop"), "", "Merge branch 'fix' into 'develop'", "Pull requests target `develop`."),
        (workflow("master"), "main", "", ""),
        ({}, "main", "Lend books (#1)", "Pull requests target `main`."),
        ({}, "my-topic", "Lend books (#1)", ""),
        ({}, "", "Lend books (#1)", ""),
        ({}, "main", "", ""),
        (
            {".github/workflows/a.yml": "on: {push: {branches: [main]}}"},
            "",
            "Lend (#1)",
            "Pull requests target `main`.",
        ),
        ({"CONTRIBUTING.md": "Run the `dev` target."}, "", "", ""),
        (
            {"CONTRIBUTING.md": "## Where\n\nOpen pull requests against `develop`."},
            "main",
            "",
            "For the branch to target (`develop`), see [CONTRIBUTING.md](CONTRIBUTING.md#where).",
        ),
        (
            {"CONTRIBUTING.md": "- Fixes branch from `main`.\n- Features branch from `next`."},
            "main",
            "",
            "For the branch to target (`main` or `next`), see [CONTRIBUTING.md](CONTRIBUTING.md).",
        ),
    ],
)
def test_the_base_branch_is_the_one_that_the_sources_agree_on(project, files, default, merge, line):
    project.add(NODE | files)
    for _ in range(3):
        project.commit(merge or "change")
    if default:
        project.git("remote", "add", "origin", "https://example.invalid/club/shelf.git")
        project.git("update-ref", f"refs/remotes/origin/{default}", "HEAD")
        project.git("symbolic-ref", "refs/remotes/origin/HEAD", f"refs/remotes/origin/{default}")
    assert [each[2:] for each in project.init().splitlines() if "target" in each] == [line] * bool(line)


def test_a_refusal_is_quoted_in_place_of_advice_to_open_a_pull_request(project):
    guide = "Create a branch.\n\n> [!NOTE]\n> **We no longer accept outside pull requests.** Sorry.\n"
    text = project.add(NODE | {"CONTRIBUTING.md": guide}).init()
    assert 'says: "We no longer accept outside pull requests."' in text and "open a pull request" not in text


def test_the_template_and_a_title_check_are_named(project):
    check = "jobs:\n  a:\n    steps:\n      - uses: amannn/action-semantic-pull-request@v5\n"
    text = project.add(NODE | {".github/pull_request_template.md": "## Why", ".github/workflows/t.yml": check}).init()
    assert "(.github/pull_request_template.md)" in text and "title is a Conventional Commit" in text


def test_a_folder_of_library_modules_is_named_once(project):
    files = {"settings.gradle.kts": ""}
    for name in ("app", "feature/loans", "feature/fines", "feature/holds"):
        plugin = "application" if name == "app" else "library"
        files |= sources(name, suffix=".kt") | {f"{name}/build.gradle": f"plugins {{ id 'com.android.{plugin}' }}"}
    assert section(project.add(files).init(), "Map") == [
        "- `app/`: Android app",
        "- `feature/`: Gradle modules: fines, holds, loans",
    ]


def test_a_guide_that_a_rule_links_to_is_not_listed_again(project):
    text = project.add(NODE | {"docs/development.md": "# Development\n\n## Code style\n\nUse tabs.\n"}).init()
    assert "(docs/development.md#code-style)" in text and section(text, "What to read") == []


def test_the_purpose_keeps_an_address_in_angle_brackets(project):
    text = project.add(NODE | {"README.md": "# Shelf\n\nThe server and website for <https://example.org>.\n"}).init()
    assert "The server and website for https://example.org." in text


def test_a_generator_is_not_taken_for_the_file_that_it_writes(project):
    source = 'defmodule Css do\n  @head """\n  /* Generated by mix css. Do not edit. */\n  """\nend\n'
    assert project.add({"mix.exs": "", "lib/css.ex": source}).facts("generated") == []


@pytest.mark.parametrize(("prefixes", "styles"), [("Fix Chore QoL", []), ("Search Editor Users", ["area"])])
def test_a_kind_of_change_is_no_area(project, prefixes, styles):
    for prefix in prefixes.split() * 2:
        project.git("commit", "-q", "--allow-empty", "-m", f"{prefix}: work")
    assert project.facts("commits") == styles


def test_a_teams_words_for_the_tests_stand_beside_the_checks_of_ci(project):
    ci = "on: pull_request\njobs:\n  a:\n    steps:\n      - run: npm test\n"
    guide = "# Contributing\n\n## Pull requests\n\nPlease add tests for your change.\n"
    text = project.add(NODE | {".github/workflows/ci.yml": ci, "CONTRIBUTING.md": guide}).init()
    assert "Must pass, as in CI" in text and "Run the tests" not in text
    wording = 'facts:\n  "gate:test": {writes: Keep it green.}\n  "gate:lint": {writes: Keep it tidy.}\n'
    text = project.add({".groundrules/templates/agents.yaml": wording}).init()
    assert "Must pass, as in CI" in text and "- Keep it green." in text and "tidy" not in text


def test_the_inside_of_a_large_package_is_mapped(project):
    files = PAIR | {"apps/web/next.config.js": ""} | sources("apps/web/utils/actions", text='"use server"')
    lines = section(project.add(files | sources("apps/web/app/api", text='from "next/server"')).init(), "Map")
    assert "- `apps/web/app/api/`: API route handlers (Next.js)" in lines
    assert "- `apps/web/utils/actions/`: Server actions" in lines


def test_one_half_of_an_application_goes_by_its_role_and_is_named_once(project):
    files = PAIR | package("frontend", description="Books for everyone") | {"frontend/angular.json": ""}
    doc = "# Shelf\n\n## Layout\n\n- `frontend/src` (Its source)\n- `tools` (Imports loans)\n"
    text = project.add(files | sources("frontend/src") | sources("tools") | {"README.md": doc}).init()
    assert {"- `frontend/`: Angular app", "- `tools/`: Imports loans"} <= {*section(text, "Map")}
    assert "frontend/src" not in text


def test_a_folder_that_every_app_has_is_not_named_for_one(project):
    files = {"manage.py": ""} | sources("shelf/templates", 10, ".py", "{% extends")
    for name, count in {"loans": 60, "fines": 40, "holds": 40, "tags": 6}.items():
        files |= sources(f"shelf/{name}/api", count, ".py", "import rest_framework") | {f"shelf/{name}/apps.py": ""}
    assert section(project.add(files).init(), "Map") == [
        "- `shelf/`: The Django apps, such as `shelf/fines/`, `shelf/holds/` and `shelf/loans/`",
        "- `shelf/templates/`: Page templates",
    ]
    assert project.commit().run("check").code == 0


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"crowdin.yml": "files:\n  - source: /lang/en.json\n"}, "from Crowdin, so leave the other languages alone"),
        ({"crowdin.yml": "base_path: lang\nfiles:\n  - source: en*.json\n"}, "Their source is `lang/en*.json`."),
        ({".tx/config": "[r]\nsource_file = lang/en.json\n"}, "from Transifex"),
        ({"l10n.yaml": "arb-dir: lang\ntemplate-arb-file: en.json\n"}, "New text to translate goes in `lang/en.json`."),
        ({"README.md": "[Translate](https://hosted.weblate.org/engage/shelf/)"}, "are made on Weblate"),
        ({"crowdin.yml": "files:\n  - source: /gone/en.json\n  - 3\n"}, ""),
    ],
)
def test_the_source_of_translations_is_named(project, files, words):
    text = project.add(NODE | files | {"lang/en.json": "{}"}).init()
    assert words in text and ("ranslat" in text) == bool(words)
    assert project.commit().run("check").code == 0


@pytest.mark.parametrize(
    ("template", "asks"),
    [("## AI Disclosure", True), ("- [ ] I have disclosed any use of LLMs", True), ("- [ ] AI search", False)],
)
def test_a_template_may_ask_about_the_use_of_ai(project, template, asks):
    assert ("disclose yours" in project.add(NODE | {".github/pull_request_template.md": template}).init()) == asks


def test_guides_to_one_side_and_to_the_api_are_linked(project):
    names = ("docs/BACKEND_ARCHITECTURE.md", "docs/API-DESIGN.md", "docs/STYLE_AND_BEST_PRACTICES.md")
    text = project.add(NODE | dict.fromkeys((*names, "docs/frontend.md"), "Hi")).init()
    assert all(f"({name})" in text for name in names) and "frontend.md" not in text


@pytest.mark.parametrize(
    ("files", "title"),
    [
        ({"go.mod": "module example.org/api\n"}, "# The Shelf"),
        ({"go.mod": "module shelf.app/v2\n"}, "# The Shelf"),
        ({"package.json": '{"name": "tsf"}'}, "# The Shelf"),
        ({"composer.json": '{"name": "club/shelf"}'}, "# shelf"),
    ],
)
def test_the_title_is_a_name_that_people_use(project, files, title):
    text = project.add(files | {"README.md": "# The Shelf\n\nI run it at home on my laptop.\n"}).init()
    assert text.splitlines()[0] == title and "laptop" not in text


def test_a_name_alone_is_no_description_nor_is_a_generators_placeholder(project):
    files = (
        PAIR | package("apps/web", description="Shelf") | package("apps/api", description="Add your description here")
    )
    files |= package("apps/cli", description="Lends from a terminal")
    assert section(project.add(files).init(), "Map") == [
        "- `apps/cli/`: Lends from a terminal",
        "- `apps/jobs/`: Sends reminders",
    ]


def test_a_generated_file_that_is_gone_is_not_named(project):
    attributes = "old.cfg linguist-generated\nschema.json linguist-generated\n"
    text = project.add(NODE | {".gitattributes": attributes, "api/schema.json": "{}"}).init()
    assert "`schema.json`" in text and "old.cfg" not in text
