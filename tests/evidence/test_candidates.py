"""The rules that a repository suggests: its own lint rules and hooks, and its guides' musts."""

import pytest

from groundrules.evidence.facts import lint_rules, musts, places
from groundrules.evidence.repository import Repository

ESLINT = """
    export default [
      // 'no-restricted-imports': ['error', { name: 'gone', message: 'Only a comment.' }],
      { rules: { 'no-restricted-imports': ['error', { paths: [
        { name: 'moment',
          message: "Use date-fns, it's smaller." },
        { name: 'lodash', message: 'Use ' + other },
        { name: 'left-pad' },
      ] }] } },
      { files: ['src/ui/**'], rules: {
        'no-restricted-properties': ['error', { object: 'Date', property: 'now', message: 'Take the clock.' }],
        'no-restricted-globals': ['off', { name: 'fetch', message: 'Use the client.' }],
        'other-rule': ['error', { name: 'x', message: 'Not a ban.' }],
      } },
    ]
    """
GOLANGCI = """
    linters:
      settings:
        depguard:
          rules:
            main:
              deny:
                - pkg: log
                  desc: Logging goes through slog
        forbidigo:
          forbid:
            - pattern: '^fmt\\.Errorf(# Use errors\\.Wrap instead)?'
    """
HOOKS = """
    repos:
      - repo: local
        hooks:
          - {id: ruff, name: Run ruff, entry: uv run ruff check, language: system}
          - {id: no-sleep, name: Tests never sleep, entry: time.sleep, language: pygrep}
          - {id: routes, name: Every route has a permission, entry: python scripts/check_routes.py, language: system}
    """
CASES = {
    "eslint": (
        {"eslint.config.js": ESLINT},
        {
            "Avoid `moment`: Use date-fns, it's smaller.": "eslint.config.js:5",
            "In `src/ui/**`, avoid `Date.now`: Take the clock.": "eslint.config.js:10",
        },
    ),
    "a package's own settings": (
        {"web/.eslintrc.json": '{"rules": {"no-restricted-syntax": [2, {"selector": "A", "message": "No enums."}]}}'},
        {"In `web/`: No enums.": "web/.eslintrc.json:1"},
    ),
    "ruff": (
        {"ruff.toml": '[lint.flake8-tidy-imports.banned-api]\n"requests".msg = "Use httpx, not requests."\n'},
        {"Use httpx, not requests.": "ruff.toml:2"},
    ),
    "import-linter": (
        {".importlinter": "[importlinter]\nroot_package = a\n[importlinter:contract:1]\nname = Models import no view\n"},
        {"Keep to the import contract “Models import no view”.": ".importlinter:4"},
    ),
    "golangci-lint": (
        {".golangci.yml": GOLANGCI},
        {
            "Avoid `log`: Logging goes through slog": ".golangci.yml:8",
            "Avoid `fmt.Errorf`: Use errors.Wrap instead": ".golangci.yml:11",
        },
    ),
    "clippy": (
        {"clippy.toml": 'disallowed-types = [\n{ path = "std::sync::Mutex", reason = "use parking_lot" }]\n'},
        {"Avoid `std::sync::Mutex`: use parking_lot": "clippy.toml:2"},
    ),
    "semgrep": (
        {".semgrep/sql.yml": "rules:\n- {id: raw, message: Bind SQL values.}\n- {id: b, message: Do not call $X here}\n"},
        {"Bind SQL values.": ".semgrep/sql.yml:2"},
    ),
    "ast-grep": (
        {"sgconfig.yml": "ruleDirs: [lints]\n", "lints/a.yml": "id: unwrap\nmessage: Return the error.\n"},
        {"Return the error.": "lints/a.yml:1"},
    ),
    "hooks": (
        {".pre-commit-config.yaml": HOOKS},
        {
            "The hook `no-sleep` must pass: Tests never sleep": ".pre-commit-config.yaml:5",
            "The hook `routes` must pass: Every route has a permission": ".pre-commit-config.yaml:6",
        },
    ),
    "cops": (
        {".rubocop.yml": "require:\n  - ./lint/clock.rb\n", "lint/clock.rb": "class A\n  MSG = 'Use Time.current.'\nend\n"},
        {"Use Time.current.": "lint/clock.rb:2"},
    ),
    "broken settings": (
        {"eslint.config.js": "}} 'no-restricted-x': [{{{ message: '", ".importlinter": "importlinter", "sgconfig.yml": "["},
        {},
    ),
}  # fmt: skip


def found(detector, project, files):
    return {fact.value: str(fact.citations[0]) for fact in detector.detect(Repository(project.add(files).root))}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_a_lint_rule_is_offered_with_its_own_message(project, files, expected):
    assert found(lint_rules, project, files) == expected


def test_a_long_list_of_bans_leaves_room_for_the_hooks(project):
    bans = "".join(f'"m{n}".msg = "Use other {n}."\n' for n in range(20))
    files = {"ruff.toml": f"[lint.flake8-tidy-imports.banned-api]\n{bans}", ".pre-commit-config.yaml": HOOKS}
    assert [rule.startswith("The hook") for rule in found(lint_rules, project, files)].count(True) == 2


def test_a_must_of_the_guide_is_kept_whole(project):
    guide = """
        # Contributing

        Thanks for coming. Prices must be whole cents. It must stay so. If you do not have Docker, get it.

        - Never call `save()` in a loop. Use the bulk form.
        - A migration must do these things:

        ```
        you must not read this as a rule
        ```

        ## Reporting bugs

        A report must name the version.
        """
    assert found(musts, project, {"CONTRIBUTING.md": guide}) == {
        "Never call `save()` in a loop. Use the bulk form.": "CONTRIBUTING.md:5",
        "Prices must be whole cents.": "CONTRIBUTING.md:3",
    }


def test_migrations_and_deployment_are_found_only_in_the_projects_own_code(project):
    files = dict.fromkeys(["tests/migrations/a.py", "src/infrastructure/db.py"], "")
    assert found(places, project, files) == {}
    files = dict.fromkeys(["packages/db/migrations/1.sql", "terraform/main.tf"], "")
    assert found(places, project, files) == {"migrations": "packages/db/migrations", "deployment": "terraform"}


def test_bans_that_differ_only_in_a_name_are_offered_once(project):
    bans = "".join(f'"typing.{name}".msg = "Use collections.abc.{name}."\n' for name in ("Mapping", "Callable"))
    project.add({"ruff.toml": f'[lint.flake8-tidy-imports.banned-api]\n{bans}"pytz".msg = "Use zoneinfo."\n'})
    assert project.facts("rule_candidate") == [
        "Avoid `typing.Mapping`: Use collections.abc.Mapping.",
        "Avoid `pytz`: Use zoneinfo.",
    ]


def test_musts_for_translators_and_about_an_agreement_are_not_offered(project):
    guide = "# Guide\n\n## Pull requests\n\nThe contributor agreement must stay.\n\n## Translating\n\nStrings must be short.\n"
    assert project.add({"CONTRIBUTING.md": guide}).facts("rule_candidate") == []
