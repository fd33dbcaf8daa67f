import pytest

from groundrules.evidence.instructions.scopes import scope_of
from groundrules.model.instructions import InstructionFile

CURSOR, COPILOT = ".cursor/rules/a.mdc", ".github/instructions/a.instructions.md"


@pytest.mark.parametrize(
    ("path", "front", "when", "globs"),
    [
        (".claude/rules/a.md", 'paths:\n  - "src/**"\n  - "*.{ts,tsx}"', "paths", ("src/**", "*.{ts,tsx}")),
        (".claude/rules/a.md", "description: Style", "always", ()),
        (".claude/rules/a.md", "globs: src/**", "paths", ("src/**",)),
        (CURSOR, "globs: *.ts, src/*.{a,b}\nalwaysApply: false", "paths", ("*.ts", "src/*.{a,b}")),
        (CURSOR, 'description: Use: always\nglobs: ["*.ts", "*.js"]', "paths", ("*.ts", "*.js")),
        (CURSOR, "description: Use: always\nglobs:\n  - *.ts\n  - '*.js'", "paths", ("*.ts", "*.js")),
        (CURSOR, "globs: [*.ts, *.js]", "paths", ("*.ts", "*.js")),
        (CURSOR, 'globs: "*.ts", "*.js"', "paths", ("*.ts", "*.js")),
        (CURSOR, "globs: *.ts\nalwaysApply: true", "always", ()),
        (CURSOR, "description: Widgets\nglobs:\nalwaysApply: false", "description", ()),
        (CURSOR, "description:\nglobs:\nalwaysApply: false", "request", ()),
        (COPILOT, 'applyTo: "src/**,lib/**"', "paths", ("src/**", "lib/**")),
        (COPILOT, 'applyTo: "**"', "always", ()),
        (COPILOT, "name: a", "request", ()),
        (".windsurf/rules/a.md", "trigger: glob\nglobs: *.py", "paths", ("*.py",)),
        (".windsurf/rules/a.md", "trigger: manual\nglobs: *.py", "request", ()),
    ],
)
def test_a_scope_is_read_in_each_agents_form(path, front, when, globs):
    scope = scope_of(InstructionFile(path, text=f"---\n{front}\n---\nNo any.\n"))
    assert (scope.when, scope.globs, scope.body) == (when, globs, "No any.\n")


def test_a_file_outside_the_dot_folders_has_no_front_matter():
    text = "---\nglobs: a\n---\nNo any.\n"
    assert scope_of(InstructionFile("AGENTS.md", text=text)) == ("always", (), text, "")
