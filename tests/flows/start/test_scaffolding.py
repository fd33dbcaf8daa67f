"""The documents, scripts and dev container that `start` offers."""

import json
import os
import shutil
import subprocess
import tomllib

import pytest

from groundrules.changes import disk
from groundrules.changes.diff import unified_diff
from groundrules.changes.journal import Journal
from groundrules.flows.start.scaffolding.commands import standard, with_arguments
from groundrules.flows.start.scaffolding.devcontainer import devcontainer
from groundrules.flows.start.scaffolding.documents import documents
from groundrules.flows.start.scaffolding.scripts import check_command, native_language, scripts
from groundrules.flows.start.scaffolding.workspace import Workspace
from groundrules.model.evidence import Citation
from groundrules.model.kickoff import Milestone, Project, Requirement
from groundrules.model.proposal import Change, Link
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory
from support import LIBRARY, SHELF, package_json, workflow

PANTRY = Project(
    name="Pantry",
    description="Tracks what is in the cupboard.",
    users="Home cooks",
    requirements=(
        Requirement("Scan a barcode", Citation("prd.md", 7), ("A known code fills in the name",), "Stock"),
        Requirement("Warn before food expires", area="Reminders"),
    ),
    milestones=(Milestone("Alpha", criteria=("Ten items are stored",)),),
    out_of_scope=("Recipes",),
    constraints=("Runs offline", "A scan takes under 200 ms"),
    stack=("Python 3.12", "FastAPI", "SQLite"),
)
ECHOES = {"check": ["echo checked"], "test": ["echo tested"]}
INTERPRETERS = {"shell": "sh", "Python": "python3", "Node": "node", "Deno": "deno", "Ruby": "ruby", "PHP": "php", "Go": "go"}  # fmt: skip


def site(project, described=None, **fields):
    def read(path):
        if isinstance(content := disk.read(project.root, path), Link):
            raise GroundrulesError("it is a link")
        return content

    files = sorted(path for path, content in project.contents().items() if content is not None)
    return Workspace(described or Project(**fields), project.scan(), files, read)


def texts(scaffold):
    return {change.path: change.after.decode() for change in scaffold.changes}


def write(project, *scaffolds):
    Journal(project.root).write([change for scaffold in scaffolds for change in scaffold.changes])


def shell(line, folder):
    return subprocess.run(["sh", "-c", line], cwd=folder, capture_output=True, text=True)


def test_requirements_hold_what_was_said_and_nothing_else(project):
    assert texts(documents(site(project, PANTRY)))["documents/requirements.md"] == (
        "# SRS\n\n## 1. Intro\n\n- **Desc:** Tracks what is in the cupboard.\n\n"
        "## 2. General\n\n- **Users:** Home cooks\n- **Assumptions/Constraints:** Runs offline\n- **Out of scope:** Recipes\n\n"
        "## 3. Functional Reqs\n\n### 3.1 FR-1\n\n- **Desc:** Scan a barcode\n"
        "- **Acceptance:** A known code fills in the name\n- **Source:** `prd.md:7`\n\n"
        "### 3.2 FR-2\n\n- **Desc:** Warn before food expires\n\n"
        "## 4. Non-Functional\n\n- **Perf:** A scan takes under 200 ms\n\n"
        "## 6. Acceptance\n\n- **Criteria:** Alpha: Ten items are stored\n"
    )


def test_design_and_whiteboard_of_a_new_project(project):
    written = texts(documents(site(project, PANTRY)))
    assert (
        "### 3.2 Reminders\n\n- **Purpose:** FR-2\n\n## 4. Data\n\n- **Stores:** SQLite\n"
        in written["documents/design.md"]
    )
    assert written["documents/whiteboard.md"] == (
        "# Pantry\n\n## Goal\n\nTracks what is in the cupboard.\n\n## Overview\n\n### Constraints\n\n"
        "- Runs offline\n- A scan takes under 200 ms\n\n## Definition of Done\n\n- [ ] Ten items are stored\n"
    )


def test_nothing_known_writes_no_document(project):
    scaffold = documents(site(project))
    assert (scaffold.changes, len(scaffold.notes)) == ((), 3)


def test_the_users_text_stays_text(project):
    written = texts(
        documents(site(project, name="貯蔵\n庫 #", description="# One\n\n<name> and `<b>`", assets=("1. a",)))
    )
    assert written["documents/whiteboard.md"].startswith("# 貯蔵 庫 \\#\n\n## Goal\n\n\\# One `<name>` and `<b>`\n")
    assert "- 1\\. a\n" in written["documents/whiteboard.md"]


def test_an_existing_projects_whiteboard_has_its_context(project):
    project.add(LIBRARY).add({f"many/part{number}/a.py": "" for number in range(50)})
    whiteboard = texts(documents(site(project)))["documents/whiteboard.md"]
    assert "### Discovered Context\n\n- **README:** Keeps track of the books you lend. (`README.md`)\n" in whiteboard
    assert "  … and 44 more\nsrc/ (3 files)\n  shelf/ (3 files)\ntests/ (1 file)\nREADME.md\n" in whiteboard


def test_long_documents_are_kept_and_short_ones_unticked(project):
    project.add({"documents/requirements.md": "x\n" * 51, "documents/design.md": b"x\r\n" * 50, "notes.md": "x"})
    (project.root / "documents/whiteboard.md").symlink_to("../notes.md")
    scaffold = documents(site(project, PANTRY))
    assert [(c.path, c.ticked, c.after[:7]) for c in scaffold.changes] == [("documents/design.md", False, b"# SDS\r\n")]
    assert scaffold.notes == (
        "documents/requirements.md has more than 50 lines, and stays as it is.",
        "documents/whiteboard.md is left alone: it is a link",
    )


def test_an_existing_project_gets_its_own_commands(project):
    tasks = {"build": "vite build", "format": "prettier --write .", "format__check": "prettier --check .", "lint": "eslint .", "typecheck": "tsc --noEmit", "test": "vitest run", "dev": "vite", "prod": "node server.js"}  # fmt: skip
    project.add({"package.json": package_json(**tasks), "package-lock.json": "{}"})
    found = standard(site(project, stack=("Rust",)))
    assert found["check"] == ["npm run build", "npm run format:check", "npm run lint", "npm run typecheck", "npm test"]
    assert (found["test"], found["dev"]) == (["npm test"], ["npm run dev"])
    assert found["prod"] == ["npm run build", "npm run prod"]
    assert with_arguments(site(project), found["test"]) == (['npm test -- "$@"'], "<file>")


@pytest.mark.parametrize("lockfile", ["package-lock.json", "pnpm-lock.yaml", "yarn.lock"])
@pytest.mark.parametrize(
    ("tasks", "servers"),
    [
        ({"start": "node index.js"}, ["dev", "prod"]),
        ({"start": "react-scripts start"}, ["dev"]),
        ({"start": "node index.js", "serve": "vite"}, ["dev", "prod"]),
        ({"start": "next start", "dev": "next dev"}, ["dev", "prod"]),
    ],
)
def test_our_entries_do_not_change_which_servers_there_are(project, lockfile, tasks, servers):
    project.add({"package.json": package_json(**tasks), lockfile: "{}"})
    first = standard(site(project))
    write(project, scripts(site(project), first, "shell"))
    assert list(first) == list(standard(site(project))) == servers


def test_check_leaves_out_what_rewrites_and_scripts_without_a_command(project):
    project.add({"package.json": package_json(lint="eslint --fix .", format="prettier --write .", test="mocha")})
    assert standard(site(project)) == {"check": ["npm test"], "test": ["npm test"]}


def test_arguments_replace_the_folder_that_all_tests_are_in(project):
    project.add({"pytest.ini": "", "requirements.txt": "pytest\n", "tests/test_a.py": ""})
    project.add({".github/workflows/ci.yml": workflow("pytest tests/")})
    assert with_arguments(site(project), standard(site(project))["test"]) == (['pytest "$@"'], "<file>::<name>")


def test_one_go_test_does_not_run_them_all(project):
    project.add({"go.mod": "module a\n\ngo 1.24\n", "a_test.go": ""})
    assert with_arguments(site(project), ["go test ./..."]) == (['go test "$@"'], "-run <name> ./<package>")
    assert with_arguments(site(project), ["make up", "npm test # all"])[0] == ["make up", 'npm test -- "$@"']


@pytest.mark.parametrize(
    ("stack", "name", "lines"),
    [
        (("Python 3.12", "FastAPI"), "dev", ["uv run fastapi dev"]),
        (("Django", "Poetry"), "test", ["poetry run python manage.py test"]),
        (("Next.js 15 + pnpm",), "prod", ["pnpm exec next build && pnpm exec next start"]),
        (("TypeScript", "Deno"), "test", ["deno test"]),
        (("Go", "React"), "test", ["go test ./...", "npx --no -- vitest run"]),
        (("Kotlin", "Spring Boot"), "dev", ["./gradlew bootRun"]),
        (("C#",), "test", ["dotnet test"]),
    ],
)
def test_a_new_project_gets_its_stacks_usual_commands(project, stack, name, lines):
    assert standard(site(project, stack=stack))[name] == lines


def test_an_unknown_stack_has_no_commands(project):
    unknown = site(project, stack=("COBOL", "MongoDB", "Google Sheets"))
    assert (standard(unknown), native_language(unknown)) == ({}, "")


@pytest.mark.parametrize("language", INTERPRETERS)
def test_the_scripts_run(project, language):
    if not shutil.which(INTERPRETERS[language]):
        pytest.skip(f"{INTERPRETERS[language]} is not installed")
    project.add({"sub dir/a.c": "int a; // FIX" + "ME: overflow\n", "node_modules/b.js": "// FIX" + "ME\n"})
    commands = {
        "check": ["cd 'sub dir' && ls", "ls -d sub*", r"""printf '%s\n' "it's" '#{$a} `\n é {{steps}}'"""],
        "test": ["printf '[%s]'"],
        "dev": ["echo one\nsh -c 'exit 7' && echo two", "echo three"],
    }
    here, choice = site(project, stack=(language,)), "shell" if language == "shell" else "native"
    scaffold = scripts(here, commands, choice)
    write(project, scaffold)
    _, test, dev = (change.path for change in scaffold.changes[:3])
    result = shell(check_command(here, choice), project.root)
    assert (result.returncode, result.stdout.splitlines()) == (
        0,
        [
            "sub dir/a.c:1:int a; // FIX" + "ME: overflow",
            "Leftover marks, debugger calls and suppressions: 1",
            *("a.c", "sub dir", "it's", r"#{$a} `\n é {{steps}}"),
        ],
    )
    assert shell(f"../{test} 'a b' '$HOME' --x", project.root / "sub dir").stdout == "[a b][$HOME][--x]"
    result = shell(f"'{project.root / dev}'", project.root.parent)
    assert (result.returncode, result.stdout) == (7, "one\n")
    assert check_command(site(project), "shell") == check_command(here, choice)


def test_existing_scripts_stay(project):
    project.add({"scripts/check.sh": "#!/usr/bin/env bash\necho mine\n", "scripts/test/a.sh": "", "package.json": "{}"})
    scaffold = scripts(site(project), ECHOES, "python")
    assert scaffold == (
        (),
        ("scripts/check.sh exists, and stays as it is.", "scripts/test/ exists, and stays as it is."),
    )
    assert check_command(site(project), "python") == "bash scripts/check.sh"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("package.json", '{\r\n\t"scripts": {\r\n\t\t"test": "x"\r\n\t}\r\n}', '{\r\n\t"scripts": {\r\n\t\t"test": "x",\r\n\t\t"check": "./scripts/check"\r\n\t}\r\n}'),
        ("package.json", '\ufeff{\n    "a": 1\n}\n', '\ufeff{\n    "a": 1,\n    "scripts": {\n        "check": "./scripts/check",\n        "test": "./scripts/test"\n    }\n}\n'),
        ("deno.jsonc", '{\n  "tasks": {\n    "test": "x", // mine\n  },\n}\n', '{\n  "tasks": {\n    "test": "x", // mine\n    "check": "./scripts/check",\n  },\n}\n'),
        ("composer.json", '{"scripts": {"test": "x"}}', '{"scripts": {"test": "x", "check": ["Composer\\\\Config::disableProcessTimeout", "./scripts/check"]}}'),
        ("pyproject.toml", '[tool.poe.tasks]\r\ntest = "x" # mine\r\n\r\n# Next\r\n[a]', '[tool.poe.tasks]\r\ntest = "x" # mine\r\ncheck = "./scripts/check"\r\n\r\n# Next\r\n[a]'),
        ("pyproject.toml", '[tool.pdm.scripts.test]\ncmd = "x"\n', '[tool.pdm.scripts.test]\ncmd = "x"\n\n[tool.pdm.scripts]\ncheck = "./scripts/check"\n'),
        ("Makefile", "all: test\n\techo check", "all: test\n\techo check\n\n.PHONY: check\ncheck:\n\t./scripts/check\n"),
        ("justfile", "@check a:\n  echo test\n", "@check a:\n  echo test\n\ntest *args:\n  ./scripts/test {{ args }}\n"),
    ],
)  # fmt: skip
def test_the_manifest_is_only_added_to(project, path, before, after):
    change = scripts(site(project.add({path: before.encode()})), ECHOES, "shell").changes[-1]
    assert (change.path, change.after.decode()) == (path, after)
    assert change.needs == tuple(script for script in ("scripts/check", "scripts/test") if script in after)


def test_a_task_table_with_a_header_inside_a_string(project):
    project.add({"pyproject.toml": '[tool.poe.tasks]\ntest.shell = """\na\n[ -f b ]\n"""\n'})
    tasks = tomllib.loads(texts(scripts(site(project), ECHOES, "shell"))["pyproject.toml"])["tool"]["poe"]["tasks"]
    assert tasks == {"check": "./scripts/check", "test": {"shell": "a\n[ -f b ]\n"}}


@pytest.mark.parametrize(
    ("path", "content"),
    [("package.json", "{"), ("package.json", "[]"), ("package.json", '{"scripts": 1}'), ("package.json", b"\xff"), ("pyproject.toml", "[a"), ("Makefile", "include $(RULES)\n")],
)  # fmt: skip
def test_a_manifest_that_cannot_be_read_is_left(project, path, content):
    scaffold = scripts(site(project.add({path: content})), ECHOES, "shell")
    assert list(texts(scaffold)) == ["scripts/check", "scripts/test"]
    assert scaffold.notes[0].startswith(f"{path} is left alone: ")


def test_an_included_target_is_not_replaced(project):
    project.add({"Makefile": "include rules.mk\n", "rules.mk": "check test:\n\ttrue\n"})
    assert scripts(site(project), ECHOES, "shell").notes == ("Makefile keeps its own check and test.",)


def test_nothing_calls_itself(project):
    project.add({"package.json": "{}"})
    scaffold = scripts(site(project), {"test": ["npm test"], "check": ["./scripts/check", "./scripts/test"]}, "shell")
    assert json.loads(texts(scaffold)["package.json"]) == {"scripts": {"check": "./scripts/check"}}
    assert "run ./scripts/test\n" in texts(scaffold)["scripts/check"]
    assert "run ./scripts/check" not in texts(scaffold)["scripts/check"]


def test_a_later_run_does_not_take_our_entries_for_commands(project):
    project.add(SHELF).add({"Makefile": "ci:\n\tmake check\n"})
    first = standard(site(project))
    write(project, scripts(site(project), {"check": first["check"], "test": first["test"]}, "shell"))
    assert standard(site(project)) == first


@pytest.mark.parametrize("language", ["shell", "python", "deno"])
@pytest.mark.parametrize("files", [{}, SHELF, {"package.json": '{\n  "description": "Sells hats to people.",\n  "devDependencies": {"vitest": "3"}\n}\n'}])  # fmt: skip
def test_a_second_run_changes_nothing(project, files, language):
    def everything():
        here = site(project, PANTRY)
        return documents(here), scripts(here, standard(here), language), devcontainer(here)

    project.add(files)
    write(project, *everything())
    assert [change.path for scaffold in everything() for change in scaffold.changes] == []


def test_deno_tooling_brings_a_deno_json(project):
    written = texts(scripts(site(project.add(SHELF)), {"test": ["pytest"]}, "deno"))
    assert written["deno.json"] == '{\n  "tasks": {\n    "test": "deno run --allow-run scripts/test.ts"\n  }\n}\n'


def container(here):
    return json.loads(devcontainer(here).changes[0].after)


def test_the_container_of_an_existing_project(project):
    project.add(SHELF).add({".python-version": "3.12\n", "package.json": "{}", ".nvmrc": "22.4.1\n"})
    assert container(site(project, name="Shelf")) == {
        "name": "Shelf",
        "image": "mcr.microsoft.com/devcontainers/python:3.12",
        "features": {"ghcr.io/devcontainers/features/node:2": {"version": "22.4.1"}},
        "onCreateCommand": "pipx install uv",
        "postCreateCommand": "uv sync",
    }


@pytest.mark.parametrize(
    ("stack", "image", "features"),
    [
        ("Node.js 22", "javascript-node:22", {}),
        ("Ruby 3.3.5", "base:noble", {"ruby:2": {"version": "3.3.5"}}),
        ("Python 3.7+", "python:3.14", {}),
        ("Java 21", "java:21", {"java:1": {"version": "none", "installMaven": True}}),
        (".NET 6", "base:noble", {"dotnet:2": {"version": "6.0"}}),
        ("Bun 1.2", "javascript-node:latest", {}),
        ("COBOL", "base:noble", {}),
    ],
)
def test_the_container_of_a_new_project(project, stack, image, features):
    found = container(site(project, stack=(stack,)))
    assert found["image"] == f"mcr.microsoft.com/devcontainers/{image}"
    assert {name.rpartition("/")[2]: options for name, options in found.get("features", {}).items()} == features
    assert "postCreateCommand" not in found


def python(bounds):
    return {"pyproject.toml": f'[project]\nname = "x"\nrequires-python = "{bounds}"\n'}


def node(**fields):
    return {"package.json": json.dumps({"scripts": {"test": "jest"}, **fields})}


def outline(found):
    """The image and each feature's version, without their registries."""
    versions = [
        f"{name.rpartition('/')[2]}={each.get('version', '')}" for name, each in found.get("features", {}).items()
    ]
    return " ".join([found["image"].rpartition("/")[2], *versions])


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (python(">=3.9,<3.13"), "python:3.12"),
        (python("<3.13, >=3.11"), "python:3.11"),
        (python("==3.12.*"), "python:3.12"),
        (python("~=3.9.2"), "base:noble python:1=3.9"),
        (python(">=3.8,<=3.12"), "python:3.11"),
        (python(">=3.10,!=3.10.*,<3.12"), "python:3.11"),
        (python(">=3.15"), "base:noble python:1=3.15"),
        (python("==3.12.4"), "base:noble python:1=3.12.4"),
        (python(">=3.9") | {".python-version": "3.13\n"}, "python:3.13"),
        (node(engines={"node": "^18 || ^22.12"}), "javascript-node:22"),
        (node(engines={"node": "18.x"}), "base:noble node:2=18"),
        (node(engines={"node": "16 - 22"}), "javascript-node:22"),
        (node(engines={"node": "~22.14.0"}), "base:noble node:2=22.14"),
        (node(engines={"node": "*"}), "javascript-node:24"),
        (node(engines={"node": ">=20"}, volta={"node": "22.1.0"}), "base:noble node:2=22.1.0"),
        ({"Gemfile": 'ruby ">= 3.2.0", "< 3.5.0"\n'}, "ruby:3.4"),
        ({"Gemfile": 'ruby "~> 3.2.1"\n'}, "base:noble ruby:2=3.2"),
        ({"composer.json": '{"require": {"php": "^7.4"}}'}, "base:noble php:1=7.4"),
        ({"composer.json": '{"require": {"php": "^7.4|^8.0"}}'}, "php:8.5"),
        ({"go.mod": "module x\n\ngo 1.22\n"}, "go:1.26"),
        ({"Cargo.toml": '[package]\nname = "x"\nrust-version = "1.80"\n'}, "rust:1"),
        ({"build.gradle.kts": "kotlin { jvmToolchain(17) }\n", "gradlew": "#!/bin/sh\n"}, "java:17"),
        ({"pom.xml": "<project><java.version>1.8</java.version></project>"}, "java:8 java:1=none"),
        ({"a.csproj": "<Project><TargetFramework>net8.0</TargetFramework></Project>"}, "dotnet:8.0"),
        ({"mix.exs": 'elixir: "~> 1.15"'}, "elixir:latest"),
        ({"mix.exs": 'elixir: "~> 1.15.2"'}, "elixir:1.15"),
    ],
)
def test_the_container_has_a_version_that_the_project_accepts(project, files, wanted):
    assert outline(container(site(project.add(files)))) == wanted


RECIPES = "install:\n\tuv sync\ntest:\n\tuv run pytest\n"


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({"justfile": RECIPES}, ["casey/just", "pipx install uv", "devcontainers/python"]),
        ({"Taskfile.yml": "version: 3\ntasks:\n  test:\n    cmds: [go test ./...]\n"}, ["go-task", "devcontainers/go"]),
        ({"mise.toml": '[tasks.test]\nrun = "cargo test"\n'}, ["features/mise", "mise trust"]),
        ({"Makefile": "test:\n\tsh tests/run\n"}, ['"packages": "make"']),
        (node(packageManager="yarn@4.5.0"), ["corepack enable", "COREPACK_ENABLE_DOWNLOAD_PROMPT"]),
        (node(packageManager="pnpm@9.1.0"), ["corepack enable"]),
        (node(packageManager="bun@1.2.3"), ["npm install --global bun@1.2.3"]),
        (python(">=3.12") | {"pdm.lock": ""}, ["pipx install pdm"]),
    ],
)
def test_the_container_has_the_programs_that_the_project_calls(project, files, wanted):
    written = json.dumps(container(site(project.add(files))))
    assert [each for each in wanted if each not in written] == []


def test_a_program_that_cannot_be_installed_is_named(project):
    project.add({"Makefile": "test:\n\tpixi run pytest\n"} | python(">=3.12"))
    assert devcontainer(site(project)).notes == (".devcontainer/devcontainer.json lacks pixi, which you have to add.",)
    assert "features" not in container(site(project))  # the image has make


@pytest.mark.parametrize("path", [".devcontainer.json", ".devcontainer/devcontainer.json", ".devcontainer/a/devcontainer.json"])  # fmt: skip
def test_an_existing_container_is_kept(project, path):
    assert devcontainer(site(project.add({path: "{}"}))) == ((), (f"{path} exists, and stays as it is.",))


SCRIPT = Change("scripts/check", None, b"#!/bin/sh\n", executable=True)


def test_the_diff_makes_a_script_executable(project):
    subprocess.run(["git", "apply"], input=unified_diff(project.root, SCRIPT), text=True, cwd=project.root, check=True)
    assert os.access(project.root / SCRIPT.path, os.X_OK)


def test_a_script_follows_the_umask_and_is_undone(project):
    journal, umask = Journal(project.root), os.umask(0o027)
    try:
        journal.write([SCRIPT])
    finally:
        os.umask(umask)
    assert (project.root / SCRIPT.path).stat().st_mode & 0o777 == 0o750
    assert "deleted file mode 100755\n" in unified_diff(project.root, journal.undoable()[0])
    journal.undo(journal.undoable())
    assert project.contents() == {}


def test_a_failed_undo_brings_the_script_back_executable(project, monkeypatch):
    journal, put = Journal(project.root), disk.put
    journal.write([SCRIPT, Change("b", None, b"b")])

    def failing(root, path, *rest):
        if path == "b":
            raise OSError(28, "No space left on device")
        put(root, path, *rest)

    monkeypatch.setattr(disk, "put", failing)
    with pytest.raises(GroundrulesError, match="No space"):
        journal.undo(journal.undoable())
    assert os.access(project.root / SCRIPT.path, os.X_OK)


def test_undo_data_that_says_nothing_of_executables_opens(project):
    journal = Journal(project.root)
    journal.write([Change("a", None, b"a")])
    saved = StateDirectory.of(project.root).path / "undo/000001.json"
    text = saved.read_text()
    assert '"executable"' in text
    saved.write_text(text.replace('"executable"', '"other"'))
    assert journal.undoable() == [Change("a", b"a", None)]
