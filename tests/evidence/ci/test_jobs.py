"""What each CI service runs on a pull request."""

import pytest

from groundrules.evidence import ci
from groundrules.evidence.repository import Repository

MAIN = ".github/workflows/ci.yml"
OTHER = {".github/workflows/other.yml": "on: pull_request\njobs: {a: {steps: [{run: make other}]}}"}


def gating(project, files):
    project.add(files | {"api/a.py": ""})
    steps = (step for job in ci.all_jobs(Repository(project.root)) for step in job.steps)
    found = (seen for step in steps for seen in step.commands if seen.gates and seen.call.line != ":")
    return [" ".join([*([] if s.cwd == "." else [f"{s.cwd}:"]), *s.variables, s.call.line]) for s in found]


@pytest.mark.parametrize(
    ("on", "gates"),
    [
        ("pull_request", True),
        ("[push]", True),
        ("{push: {branches-ignore: [wip]}}", True),
        ("{merge_group: {}}", True),
        ("{pull_request: {types: [labeled, closed]}}", False),
        ("{push: {branches: [main]}}", False),
        ("{push: {tags: ['v*']}}", False),
        ("{schedule: [{cron: '0 0 * * *'}]}", False),
        ("workflow_call", False),
    ],
)
def test_only_some_events_hold_a_change_back(project, on, gates):
    found = gating(project, OTHER | {MAIN: f"on: {on}\njobs: {{a: {{steps: [{{run: make test}}]}}}}"})
    assert ("make test" in found) is gates


def test_the_main_branch_counts_where_nothing_runs_before_it(project):
    workflow = "on: {push: {branches: [main]}}\njobs: {a: {steps: [{run: make test}]}}"
    assert gating(project, {MAIN: workflow}) == ["make test"]


@pytest.mark.parametrize(
    ("job", "commands"),
    [
        ("{if: false, steps: [{run: a}]}", []),
        ("{continue-on-error: true, steps: [{run: a}]}", []),
        ("{steps: [{run: a || true}, {run: b, if: failure()}, {run: c, if: always()}]}", ["c"]),
        ("{if: \"github.ref == 'refs/heads/main'\", steps: [{run: a}]}", []),
        ("{if: \"contains(github.event.pull_request.labels.*.name, 'slow')\", steps: [{run: a}]}", []),
        ("{if: \"github.actor == 'renovate[bot]'\", steps: [{run: a}]}", []),
        ("{steps: [{parallel: [{run: a}, {run: b}]}]}", ["a", "b"]),
        ("{strategy: {matrix: {t: [x, y]}}, steps: [{run: a}, {run: 'b ${{ matrix.t }}'}]}", ["a", "b x", "b y"]),
        ("{strategy: {matrix: {t: [x, y]}}, steps: [{run: 'b ${{ matrix.t }}', if: matrix.t == 'y'}]}", ["b y"]),
        (
            "{runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [windows-latest, ubuntu-latest]}},"
            " steps: [{run: a, if: runner.os == 'Windows'}, {run: b}]}",
            ["b"],
        ),
        ("{defaults: {run: {working-directory: api}}, steps: [{run: a}, {uses: psf/black@v1}]}", ["api: a", "black --check ."]),
        ("{steps: [{run: a, working-directory: '${{ github.workspace }}/api'}]}", ["api: a"]),
        ("{steps: [{uses: actions/checkout@v4, with: {path: src}}, {run: cd src/api && a}]}", ["api: a"]),
        ("{steps: [{uses: actions/checkout@v4, with: {repository: club/other}}, {run: a}]}", []),
        ("{steps: [{uses: astral-sh/ruff-action@v3, with: {args: format --check}}]}", ["ruff format --check"]),
        ("{steps: [{run: 'print(1)', shell: python}]}", []),
        ("{env: {PYTHONPATH: src, API_KEY: abc, DB_HOST: db}, steps: [{run: a}]}", ["PYTHONPATH=src a"]),
        ("{steps: [{run: a, env: {RUSTDOCFLAGS: -D warnings}}]}", ['RUSTDOCFLAGS="-D warnings" a']),
    ],
)  # fmt: skip
def test_a_job_runs_what_its_syntax_says(project, job, commands):
    assert gating(project, {MAIN: f"on: pull_request\njobs:\n  a: {job}"}) == commands


def test_workflows_and_actions_get_their_inputs_and_may_call_themselves(project):
    files = {
        MAIN: "on: pull_request\njobs: {a: {uses: ./.github/workflows/go.yml, with: {slow: false}}}",
        ".github/workflows/go.yml": """
            on: {workflow_call: {inputs: {slow: {default: true}, tags: {default: unit}}}}
            jobs:
              again: {uses: ./.github/workflows/go.yml}
              b:
                steps:
                  - {run: slow, if: inputs.slow}
                  - {uses: ./tools/test, with: {tags: '${{ inputs.tags }}'}}
            """,
        "tools/test/action.yml": """
            inputs: {tags: {}, count: {default: '2'}}
            runs: {steps: [{run: 'test ${{ inputs.tags }} ${{ inputs.count }}'}, {uses: ./tools/test}]}
            """,
    }
    assert gating(project, files) == ["test unit 2"]


def test_gitlab_jobs_extend_others_and_have_rules(project):
    config = """
        default: {before_script: [prepare]}
        .python: {before_script: [cd api], variables: {PYTHONPATH: src}}
        test: {extends: .python, script: [pytest]}
        lint: {script: [lint], rules: [{if: $CI_PIPELINE_SOURCE == "merge_request_event"}]}
        tagged: {script: [a], rules: [{if: $CI_COMMIT_TAG}]}
        landed: {script: [b], only: [main]}
        optional: {script: [c], allow_failure: true}
        by-hand: {script: [d], when: manual}
        """
    assert gating(project, {".gitlab-ci.yml": config}) == ["api: PYTHONPATH=src pytest", "prepare", "lint"]


def test_circleci_jobs_call_commands_and_have_filters(project):
    config = """
        commands:
          tests:
            parameters: {folder: {default: unit}}
            steps: [{run: pytest << parameters.folder >>}]
        jobs:
          test: {steps: [checkout, tests, {tests: {folder: slow}}]}
          landed: {steps: [{run: a}]}
          unused: {steps: [{run: b}]}
        workflows:
          main: {jobs: [test, {landed: {filters: {branches: {only: main}}}}]}
        """
    assert gating(project, {".circleci/config.yml": config}) == ["pytest unit", "pytest slow"]
