"""`check` calls a task missing only where it has read the runner's files whole, and `update` spares what works."""

import json

import pytest

from support import package_json

MAKEFILE = "all:\n\t@echo all\n"
TASKFILE = "version: '3'\ntasks:\n  hello: echo hello\n"
NOXFILE = "import nox\n\n@nox.session(venv_backend='none')\ndef hello(session): ...\n"

# Files, the commands that work, and the commands that are dead.
WHOLE = {
    "make: includes": (
        {
            "Makefile": "include rules/a.make mk/*.inc # shared\nifdef X\n\tsinclude last\nendif\n" + MAKEFILE,
            "rules/a.make": "-include rules/deep\none:\n\t@echo\n",
            "rules/deep": "two: ; @echo\n",
            "mk/b.inc": "three:\n\t@echo\n",
            "last": "",
            "unused.mk": "four:\n\t@echo\n",
        },
        ["make one", "make two three", "make -f unused.mk four", "make --file=unused.mk four", "make -funused.mk four"],
        ["make gone", "make four", "make -f unused.mk one"],
    ),
    "make: options": (
        {"GNUmakefile": "\ufeff" + MAKEFILE, "sub/Makefile": "inner:\n\t@echo\n", "more/x.mk": "extra:\n\t@echo\n"},
        [
            *("make -j 4 all", "make -j4 all", "make --jobs 4 all", "make -s -l 2.5 all", "make -W foo all"),
            *("make -o foo all", "make -I more all", "make all V=1 a.b=2 C+=3", "make -sC sub inner", "make -Csub inner"),
            *("make --directory sub inner", "make -E 'made: ; @echo' made", "MAKEFILES=more/x.mk make extra"),
            "make -f GNUmakefile -f more/x.mk extra all",
        ],
        ["make -j 4 gone", "make -W foo gone", "make -C sub gone", "make V=1 gone", "make -j8 -k gone"],
    ),
    "make: rules": (
        {
            "Makefile": "BIN := app\nTOOLS = saw \\\n  axe\n$(BIN) ${TOOLS}:\n\t@echo\ncheck-%:\n\t@echo\n"
            "e\\:f: ; @echo\na b &:\n\t@echo\nc:: ; @echo\nd: X = 1\nd: ## with Y=2\n\t@echo\nsite/index.html:\n\t@echo\n"
            "define HELP\nnot a rule\nendef\nexport HELP\n$(info hello: there)\n.SUFFIXES: .in\n.in:\n\t@echo\n",
            "tool.sh": "",
            "page.in": "",
            "NOTES": "",
            "site/a.css": "",
        },
        [f"make {goal}" for goal in ["app", "saw", "axe", "check-docs", "a", "b", "c", "d", "e:f", "tool", "page", "NOTES", "site/index.html"]],
        ["make gone", "make check", "make hello"],
    ),
    "just": (
        {
            "justfile": "set shell := ['sh', '-c']\nimport 'ci/a.just'\nmod backend\nmod? web 'ui/tasks'\nmod db\n"
            "alias h := hello\nmode := 'dev'\ntext := '''\nno recipe here\n'''\n\n"
            "# it's a comment\n[group('a: b')]\n@hello who='a:b' *rest:\n  echo \"it's\"\n",
            "ci/a.just": "import 'b.just'\n",
            "ci/b.just": "deep:\n  echo\n",
            "backend/mod.just": "mod api\nalias t := test\ntest:\n  echo\n",
            "backend/api.just": "serve:\n  echo\n",
            "ui/tasks/justfile": "bundle:\n  echo\n",
            "db.just": "seed:\n  echo\n",
            "other.just": "apart:\n  echo\n",
        },
        [
            *("just h", "just hello world", "just deep", "just backend", "just backend test", "just backend::t"),
            *("just backend api serve", "just backend::api::serve", "just web bundle", "just db seed"),
            *("just mode=prod hello", "just --set mode prod hello", "just --shell bash hello", "just -f other.just apart"),
            *("just --evaluate mode", "just --list backend", "just ui/tasks/bundle", "just --completions zsh"),
        ],
        ["just gone", "just backend gone", "just backend::gone", "just backend api gone", "just seed", "just apart"],
    ),
    "task": (
        {
            "Taskfile.dist.yaml": "version: '3'\nincludes:\n  docs: {taskfile: ./site, aliases: [d]}\n"
            "  lib: {taskfile: ci/lib.yml, flatten: true}\ntasks:\n  'test:*': echo\n  'ship-*-to-*': echo\n"
            "  hello: {aliases: [hi], cmds: [echo]}\n",
            "site/taskfile.yml": "version: '3'\ntasks:\n  default: echo\n  serve: {aliases: [s], cmds: [echo]}\n",
            "ci/lib.yml": "version: '3'\nincludes:\n  db: db.yml\ntasks:\n  flat: echo\n",
            "ci/db.yml": "version: '3'\ntasks:\n  seed: echo\n",
        },
        [
            *("task test:unit", "task ship-a-to-b", "task hi", "task docs", "task d:s", "task docs:serve", "task flat"),
            *("task db:seed", "task hello -- gone", "task -o prefixed hello", "task hello A=b", "task -t ci/db.yml seed"),
            *("task --dir site serve", "task --completion zsh"),
        ],
        ["task gone", "task docs:gone", "task db:gone", "task lib:flat", "task seed", "task -f gone"],
    ),
    "taskipy": ({"pyproject.toml": "[tool.taskipy.tasks]\nhello = 'echo'\n"}, ["poetry run task hello"], ["task gone"]),
    "tox": (
        {
            "tox.ini": "[tox]\nenvlist = py3{11,12}-django{42, 50}, v{8-10}\nlabels = static = lint\n"
            "[testenv]\nskip_install = true\ndeps =\n  cov: coverage\n[testenv:{lint,format}]\ncommands = python -V\n",
            "pyproject.toml": "[tool.other]\ngone = 1\n",
            "ci/more.ini": "[testenv:apart]\ncommands = python -V\n",
        },
        [
            *("tox -e ALL", "tox run -e format,lint", "tox -e py312-django50", "tox -e v9", "tox -e 3.12", "tox -e py-cov"),
            *("tox -m static", "tox -f django42", "tox -e apart -c ci/more.ini", "tox -elint"),
        ],
        ["tox -e gone", "tox run -e django99", "tox -e lint,gone"],
    ),
    "tox in TOML": (
        {"pyproject.toml": "[tool.tox]\nenv_list = ['unit']\n[tool.tox.env.docs]\ndeps = []\n"},
        ["tox -e unit", "tox -e docs"],
        ["tox -e gone"],
    ),
    "tox in setup.cfg": ({"setup.cfg": "[tox:tox]\n[testenv:docs]\ndeps =\n"}, ["tox -e docs"], ["tox -e gone"]),
    "nox": (
        {
            "noxfile.py": NOXFILE + "if True:\n    @nox.session(name='type-check', python=['3', 'pypy3'], tags=['t'])\n"
            "    def types(session): ...\n",
            "ci/other.py": NOXFILE.replace("hello", "apart"),
        },
        ["nox -s hello", "nox -s type-check", "nox -s type-check-pypy3", "nox -t t", "nox -s apart -f ci/other.py"],
        ["nox -s gone", "nox -s types"],
    ),
    "npm": (
        {
            "package.json": json.dumps({"workspaces": ["libs/*"], "scripts": {"hello": "echo"}}),
            "libs/a/package.json": '{"name": "@shop/a", "version": "1.0.0", "scripts": {"inner": "echo"}}',
            "template/package.json": "{ {{ fields }} }",
            "server.js": "",
        },
        [
            *("npm run lint --if-present", "npm run --if-present lint", "npm run inner -w libs/a", "npm run start"),
            *("npm run inner --prefix libs/a", "npm --loglevel warn run hello", "npm run env", "npm init -y -w libs/b", "node server.js --run x2"),
        ],
        ["npm run gone", "npm test", "npm run gone --coverage", "npm run hello -w @shop/gone"],
    ),
    "programs behind a package manager": (
        {
            "package.json": package_json(hello="echo"),
            ".gitignore": "node_modules/\n",
            "node_modules/.bin/codegen": "",
            "dev.ts": "",
            "turbo.json": '{"tasks": {"lint": {}}}',
        },
        [
            *("pnpm codegen", "yarn run codegen", "bun run dev", "bun build dev.ts", "pnpm run '/^hel/'", "turbo gen"),
            *("turbo run lint --filter=//", "nx run-many -t test"),
        ],
        ["pnpm run codegen", "yarn lint", "bun run db:seed", "turbo run gone"],
    ),
    "deno": (
        {"deno.jsonc": '{"tasks": {"a": "echo"}} // x', "package.json": package_json(b="echo"), "c.json": '{"tasks": {"c": "echo"}}'},
        ["deno task a", "deno task b", "deno task --config c.json c", "deno task --eval echo"],
        ["deno task gone"],
    ),
    "composer": (
        {"composer.json": '{"scripts": {"tests": "x", "phpstan": "x"}, "scripts-aliases": {"phpstan": ["analyse"]}}'},
        ["composer test", "composer analyse", "composer drupal:scaffold", "composer check-platform-reqs", "composer run --timeout 0 tests"],
        ["composer run gone", "composer lint", "composer test:unit", "composer tests-unit"],
    ),
    "mise": (
        {
            "mise.toml": "[tasks.hello]\nrun = 'echo'\nalias = ['hi']\n[task_config]\nincludes = ['more.toml', 'jobs']\n",
            ".config/mise/conf.d/a.toml": "[tasks]\nextra = 'echo'\n",
            "more.toml": "apart = 'echo'\n",
            "jobs/db/seed.rb": "#!/bin/sh\n#MISE alias='ds'\n",
        },
        [*(f"mise run {name}" for name in ("hi", "extra", "apart", "db:seed", "ds", "-j 2 hello", "'db:*'")), "mise fmt"],
        ["mise run gone", "mise run db:gone"],
    ),
    "poe": (
        {
            "pyproject.toml": "[tool.poe]\ninclude = ['a.toml', {path = 'b.json'}]\n[tool.poe.tasks]\nhello = 'echo'\n",
            "a.toml": "[tool.poe.tasks]\none = 'echo'\n",
            "b.json": '{"tasks": {"two": "echo"}}',
        },
        ["poe hello", "poe one", "poe two", "poe -e simple hello"],
        ["poe gone"],
    ),
    "hatch": (
        {"hatch.toml": "[envs.default.scripts]\ntest = 'x'\n[envs.docs.extra-scripts]\nbuild = 'x'\n"},
        ["hatch run docs:test", "hatch run docs:build", "hatch run docs:mkdocs", "hatch run hatch-test.py3.12:run"],
        ["hatch run lint", "hatch run gone:test", "hatch run docs:lint"],
    ),
    "pdm and pixi": (
        {
            "pyproject.toml": "[project.scripts]\ndev = 'a:b'\n[tool.pdm.scripts]\ntest = 'x'\n",
            "pixi.toml": "[feature.a.target.linux-64.tasks]\nbuild = 'x'\n",
        },
        ["pdm run test", "pdm run dev", "pdm build", "pixi run -e a build", "pixi run python"],
        ["pdm run lint", "pixi run lint"],
    ),
    "no file at all": ({"a.txt": ""}, [], ["make gone", "just gone", "task gone", "npm run gone"]),
    "packages and tests": (
        {
            "Cargo.toml": "[package]\nname = 'shop'\n[dependencies]\nserde = '1'\n",
            "test_a.py": "from base import Base\nclass TestA(Base): ...\n",
        },
        ["cargo test -p shop", "cargo update -p serde", "pytest test_a.py::TestA::test_inherited"],
        ["cargo test -p gone", "pytest test_a.py::test_gone"],
    ),
}  # fmt: skip

# A command, and files from which nobody can tell whether it works.
NOT_WHOLE = [
    *(
        ("make other", {"Makefile": f"{text}\n{MAKEFILE}"})
        for text in (
            *("include missing.mk", "-include local.mk", "include $(ROOT)/a.mk", "include mk/*.mk", "include ../a.mk"),
            *("%:\n\t@echo", ".DEFAULT:\n\t@echo", "$(GOALS):", "GOAL ?= a\n$(GOAL):", "$(addprefix o,$(A:b=c)): all"),
            *("$(foreach a,b,$(call rule,$a))", "X := $(eval other:)", "VPATH = src", "no separator", "define open"),
        )
    ),
    ("make other", {"Makefile": "include .env\n" + MAKEFILE, ".env": ""}),
    ("make other", {"Makefile": "include a.mk\n", "a.mk": "", ".gitignore": "a.mk\n"}),
    ("make other", {"Makefile": "include *.mk\n", "a.mk": "", "b.mk": "", ".gitignore": "b.mk\n"}),
    ("make other", {"Makefile": MAKEFILE, "GNUmakefile": "", ".gitignore": "GNUmakefile\n"}),
    ("make other", {".gitignore": "Makefile\n"}),
    ("make other", {"CMakeLists.txt": ""}),
    ("make other", {"Makefile": MAKEFILE, "docs/Makefile": "%:\n\tsphinx-build -M $@\n"}),
    ("make other", {"Makefile": MAKEFILE.encode() + b"#" * 2_000_000}),
    ("make other", {"Makefile": b"all:\0\n"}),
    *(
        ("just other", {"justfile": f"{text}\nhello:\n  echo\n"})
        for text in ("import? 'local.just'", "mod? gone", "set fallback", "a := 'open", "no colon", "import 'justfile'\nmod a 'justfile'")
    ),
    *(
        ("task other", {"Taskfile.yml": f"{TASKFILE}includes:\n  a: {spec}\n"})
        for spec in ("https://example.org/a.yml", "'a_{{OS}}.yml'", "{taskfile: a.yml, optional: true}", ".", "[")
    ),
    ("tox -e other", {"tox.ini": "[tox\n"}),
    ("tox -e other", {"tox.ini": "[tox]\n", "toxfile.py": ""}),
    ("tox -e other", {"tox.ini": "[tox]\nrequires = tox-matrix\n"}),
    ("tox -e other", {"tox.toml": "[env"}),
    *(
        ("nox -s other", {"noxfile.py": NOXFILE + text})
        for text in ("import shared", "from ci import *", "nox.session(name='a')(print)", "@nox.session(name=A)\ndef a(s): ...", "def (")
    ),
    ("npm run other", {"package.json": "{"}),
    ("pnpm run other", {"package.yaml": "scripts: {}"}),
    ("pnpm --filter other test", {"package.json": package_json(test="x"), "a/package.json": "{\0"}),
    ("pnpm -r run other", {"package.json": "{}", ".gitmodules": ""}),
    ("composer run other", {"composer.json": '{"extra": {"merge-plugin": {"include": ["a.json"]}}}'}),
    ("mise run other", {"mise.toml": "[task_config]\nincludes = ['git::https://example.org/a.git']\n"}),
    ("mise run other", {"mise.toml": "", "mise.local.toml": "", ".gitignore": "*.local.toml\n"}),
    ("poe other", {"pyproject.toml": "[tool.poe]\ninclude_script = 'a:b'\n"}),
    ("poe other", {"pyproject.toml": "[tool.poe]\ninclude = '${POE_GIT_DIR}/a.toml'\n"}),
    ("hatch run lint", {"hatch.toml": "[env.collectors.custom]\n"}),
]  # fmt: skip


def dead(project, commands):
    project.add({"AGENTS.md": "".join(f"- `{command}`\n" for command in commands)})
    return [commands[finding.line - 1] for finding in project.scan().findings if "declare" not in finding.message]


@pytest.mark.parametrize(("files", "working", "gone"), WHOLE.values(), ids=WHOLE)
def test_only_dead_commands_are_found(project, files, working, gone):
    assert dead(project.add(files), working + gone) == gone


@pytest.mark.parametrize(("command", "files"), NOT_WHOLE, ids=range(len(NOT_WHOLE)))
def test_files_that_are_not_read_whole_prove_nothing(project, command, files):
    assert dead(project.add(files), [command]) == []


def test_a_sparse_checkout_proves_nothing(project):
    files = {"Makefile": "include mk/a.mk\n", "mk/a.mk": MAKEFILE, "package.json": "{}"}
    project.add(files | {"web/package.json": '{"name": "site", "scripts": {"dev": "x"}}'}).commit()
    assert dead(project, ["make gone", "npm run gone"]) == ["make gone", "npm run gone"]
    project.git("sparse-checkout", "set", "docs")
    assert dead(project, ["make all", "npm run dev", "npm run dev -w site"]) == []


def test_an_include_from_a_submodule_proves_nothing(project):
    project.add({"Makefile": "include shared/a.mk\n"}).commit()
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shared")
    (project.root / "shared").mkdir()
    assert dead(project, ["make other", "make -C shared other"]) == []


def test_update_changes_only_what_is_dead(project):
    project.add(
        {
            "Makefile": "include a.inc\n",
            "a.inc": "docs:\n\t@echo\nlint:\n\t@echo\n",
            "other.mk": "doc:\n\t@echo\n",
            "justfile": "mod long-backend\n",
            "long-backend.just": "test:\n  echo\nserve:\n  echo\n",
            "pyproject.toml": "[project]\nname = 'a'\n",
        }
    )
    kept = "make docs\nmake lint gone\nmake lint && \\\n  make gone\njust long-backend test\nmypy\n"
    text = "# A\n\n`make {}` or `make doc -f other.mk`\n\n```sh\n{}just long-backend {}\n{}```\n"
    project.add({"AGENTS.md": text.format("doc", kept, "server", "just long-backend::lint\nmake gone\n")})
    assert project.init({"existing_file": "update"}).startswith(text.format("docs", kept, "serve", ""))


def test_included_tasks_are_written_only_as_they_can_be_called(project):
    project.add(
        {
            "justfile": "mod backend\n",
            "backend/mod.just": "test:\n  pytest\n",
            "Taskfile.yml": "includes:\n  a: {taskfile: a.yml, internal: true}\n"
            "  b: {taskfile: a.yml, flatten: true, excludes: [test]}\ntasks:\n  'test:*': pytest\n",
            "a.yml": "tasks:\n  test: pytest\n",
            "Makefile": "include rules.inc\n",
            "rules.inc": "lint:\n\truff check .\n",
        }
    )
    assert [command.run for command in project.scan().commands] == ["make lint"]


def test_a_workspace_option_is_not_handed_to_another_package_manager(project):
    project.add({"package.json": "{}", "pnpm-lock.yaml": "", "web/package.json": package_json(test="x")})
    project.add({"AGENTS.md": "```sh\nnpm test -w web\n```\n"})
    assert [(f.subject, f.replacement) for f in project.scan().findings] == [("npm test -w web", None)]


def test_every_task_of_a_long_file_is_known(project):
    project.add({"package.json": package_json(**{f"s{number}": "x" for number in range(600)}, test="jest")})
    assert dead(project, ["npm test", "npm run s599", "npm run other"]) == ["npm run other"]
    assert [str(c.citations[0]) for c in project.scan().commands if c.run == "npm test"] == ["package.json"]
