"""What git ignores is neither shown nor written."""

import os

import pytest

from settling import link, settled
from support import package_json

SETTINGS = {
    "gemini": (".gemini/settings.json", '{"token": "HIDDEN"}\n', "context.fileName"),
    "aider": (".aider.conf.yml", "token: HIDDEN\n", "read"),
    "opencode": ("opencode.json", '{"token": "HIDDEN"}\n', "instructions"),
}


@pytest.fixture
def shop(project):
    return project.add({"package.json": package_json(test="jest")})


def ignore(project, pattern, by=".gitignore"):
    if by == "global":
        (project.root.parent / "excludes").write_text(f"{pattern}\n")
        project.git("config", "core.excludesFile", project.root.parent / "excludes")
    else:
        project.add({by: f"{pattern}\n"})
    return project


def ignored_files(project):
    return project.git("ls-files", "-oi", "--exclude-standard").split()


@pytest.mark.parametrize("by", [".gitignore", ".git/info/exclude", "global"])
@pytest.mark.parametrize("host", SETTINGS)
def test_ignored_settings_are_neither_made_nor_shown_nor_edited(shop, host, by):
    path, text, key = SETTINGS[host]
    flags = ("--host", host, "--layout", "split")
    result = ignore(shop, path, by).add({path: text}).run("init", "--dry-run", *flags)
    assert "HIDDEN" not in result.out + result.err
    assert f"is not connected: git ignores {path}" in result.err and f"`{key}`" in result.err
    settled(shop, None, *flags)
    assert shop.read(path) == text
    (shop.root / path).unlink()
    shop.init(None, *flags)
    assert ignored_files(shop) == []


def test_tracked_settings_are_edited_although_a_pattern_matches_them(shop):
    ignore(shop.add({".aider.conf.yml": "model: x\n"}).commit(), ".aider*").init()
    assert "AGENTS.md" in shop.read(".aider.conf.yml")


def test_ignored_settings_that_name_the_file_need_no_note(shop):
    ignore(shop, ".aider*").add({".aider.conf.yml": "read: AGENTS.md\n"})
    assert "not connected" not in settled(shop).err


@pytest.mark.parametrize(
    ("name", "target"), [(".gemini", 'mi"né'), (".gemini/settings.json", '../mi"né/settings.json')]
)
def test_ignored_settings_behind_a_link_are_left(shop, name, target):
    shop.add({'mi"né/settings.json': "{}\n", 'mi"né/.gitignore': "*\n"})
    (shop.root / name).parent.mkdir(exist_ok=True)
    os.symlink(target, shop.root / name)
    assert "Gemini CLI is not connected" in settled(shop).err
    assert shop.read(".gemini/settings.json") == "{}\n"


def test_ignored_text_behind_a_shared_link_is_not_copied(shop):
    os.symlink("mine.md", ignore(shop, "mine.md").add({"mine.md": "My port is 4001.\n"}).root / ".cursorrules")
    assert "4001" not in shop.init({"related_docs": "consolidate"})


def test_no_bridge_skill_or_package_file_is_made_where_git_ignores_it(shop):
    ignore(shop, "CLAUDE.md\n.claude/\n.agents/").add({"api/go.mod": "module api\n", "api/a_test.go": ""})
    shop.add({"api/.gitignore": "*.md\n"})
    result = settled(shop, {"skill": "yes", "scope": "packages"}, "--host", "claude", "--host", "cursor")
    assert ignored_files(shop) == []
    assert "Git ignores CLAUDE.md" in result.err and "Claude Code gets no skill: git ignores" in result.err
    assert (shop.root / ".cursor/skills/groundrules/SKILL.md").exists() and "go test" in shop.read()


def test_the_commands_stay_at_the_root_where_git_ignores_their_file(shop):
    ignore(shop, "scripts/").add({"AGENTS.md": "# Shop\n\n## Commands\n\n- `npm test`\n"})
    assert "stay in one file" in settled(shop, None, "--layout", "split").err
    assert ignored_files(shop) == [] and "`npm test`" in shop.read() and "scripts/" not in shop.read()


def test_an_ignored_agents_md_is_made_and_kept_fresh_but_gets_no_shared_link(shop):
    assert "nobody else gets it" in settled(ignore(shop, "AGENTS.md")).err
    assert not os.path.lexists(shop.root / "CLAUDE.md")
    assert "npm run lint" in shop.add({"package.json": package_json(test="jest", lint="eslint .")}).init()


def test_a_wholly_private_setup_gets_its_bridge(shop):
    settled(ignore(shop, "AGENTS.md\nCLAUDE.md", "global"))
    assert link(shop, "CLAUDE.md") == "AGENTS.md"


def test_the_users_ignored_agents_md_is_written_only_when_asked_and_never_copied(shop):
    text = "# Mine\n\n## Docs\n\nMy port is 4001.\n"
    ignore(shop, "/AGENTS.md").add({"AGENTS.md": text, ".cursorrules": "Use tabs.\n"})
    result = settled(shop)
    assert shop.read() == text and "4001" not in result.out + result.err and "existing_file: append" in result.err
    shop.init({"existing_file": "append", "related_docs": "move", "layout": "split"})
    assert shop.read().startswith("# Mine\n") and "4001" in shop.read() and "Use tabs." in shop.read()
    assert "4001" not in shop.read("documents/AGENTS.md") and shop.read(".cursorrules") == "Use tabs.\n"
