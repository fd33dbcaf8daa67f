"""Which `@path` is an import, and that no file of ours switches off one of the user's."""

import json
import os

import pytest

from settling import link, settled
from support import package_json

DOT = ".claude/AGENTS.md"
BOTH = f"@AGENTS.md\n@{DOT}\n"


@pytest.fixture
def shop(project):
    return project.add({"package.json": package_json(test="jest")})


def loads(project, host):
    return next(each["loads"] for each in project.run("scan", "--json").json["result"]["hosts"] if each["host"] == host)


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("@AGENTS.md", "claude gemini"),
        ("\ufeff@./AGENTS.md\r\n", "claude gemini"),
        ("- Read @AGENTS.md first.", "claude gemini"),
        ("**@AGENTS.md**", "claude"),
        ("[@AGENTS.md](AGENTS.md).", "claude"),
        ("@AGENTS.md#rules", "claude"),
        ("<!-- @AGENTS.md -->", "gemini"),
        ("Read <!-- @AGENTS.md --> it", "gemini"),
        *((f"Read {written}", "") for written in ("@AGENTS.md.", "@AGENTS.md, then", "(@AGENTS.md)", '"@AGENTS.md"')),
        *((code, "") for code in ("`` @AGENTS.md ``", "~~~\n@AGENTS.md\n~~~", "    @AGENTS.md", "@AGENTS.md。")),
    ],
)
def test_an_import_counts_by_each_agents_own_rules(shop, text, hosts):
    shop.add({"AGENTS.md": "Rules.\n", "CLAUDE.md": text, "GEMINI.md": text})
    faults = [finding["file"] for finding in shop.run("check", "--json").json["result"]["findings"]]
    for host in ("claude", "gemini"):
        assert ("AGENTS.md" in loads(shop, host)) == (host in hosts) == (f"{host.upper()}.md" not in faults)


def test_a_failed_import_gets_a_real_bridge(shop):
    shop.add({"AGENTS.md": "Rules.\n", "CLAUDE.md": "Read @AGENTS.md.\n", "GEMINI.md": "Read @AGENTS.md.\n"})
    assert "claude_bridge: import" in settled(shop).err
    settled(shop, {"claude_bridge": "import"})
    assert shop.read("CLAUDE.md") == "Read @AGENTS.md.\n\n@AGENTS.md\n" and shop.run("check").code == 0


def test_our_claude_md_imports_the_file_in_the_dot_folder(shop):
    shop.add({DOT: "Run `npm run gone` first.\n"})
    assert loads(shop, "claude") == [DOT] and loads(shop, "codex") == []
    assert f"{DOT}:1: `npm run gone`" in shop.run("check").out
    settled(shop)
    assert shop.read("CLAUDE.md") == BOTH and DOT in loads(shop, "claude")
    settled(shop, {"related_docs": "move"})
    assert shop.read("CLAUDE.md") == "@AGENTS.md\n" and "gone" in shop.read()


def test_a_link_that_was_asked_for_gets_a_second_one_in_the_dot_folder(shop):
    settled(shop.add({DOT: "Use tabs.\n"}), {"claude_bridge": "link"})
    assert link(shop, "CLAUDE.md") == link(shop, ".claude/CLAUDE.md") == "AGENTS.md" and shop.run("check").code == 0


def test_our_earlier_link_is_reported_and_replaced(shop):
    shop.init()
    result = shop.add({DOT: "Use tabs.\n"}).run("check")
    assert result.code == 1 and f"Claude Code loads this file, not {DOT}" in result.out
    settled(shop)
    assert link(shop, "CLAUDE.md") is None and shop.read("CLAUDE.md") == BOTH and shop.run("check").code == 0


def test_the_users_claude_md_gets_the_import_only_when_asked(shop):
    shop.add({DOT: "Use tabs.\n", "AGENTS.md": "Rules.\n", "CLAUDE.md": "@AGENTS.md\n\nPlan.\n"})
    assert f"from loading {DOT}" in settled(shop).err and DOT not in loads(shop, "claude")
    settled(shop, {"claude_bridge": "import"})
    assert DOT in loads(shop, "claude")


@pytest.mark.parametrize(
    ("path", "pattern"), [(DOT, ".claude/"), ("api/AGENTS.md", "api/CLAUDE.md"), (".github/AGENTS.md", "")]
)
def test_no_claude_md_is_made_that_would_hide_a_file_without_a_bridge(shop, path, pattern):
    result = settled(shop.add({path: "Use tabs.\n", ".gitignore": pattern}))
    assert not os.path.lexists(shop.root / "CLAUDE.md") and f"keep Claude Code from loading {path}" in result.err
    settled(shop, {"claude_bridge": "import"})
    assert shop.read("CLAUDE.md") == "@AGENTS.md\n"


def test_a_nested_file_without_a_bridge_is_found_and_then_bridged(shop):
    result = shop.add({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Rules.\n", "api/AGENTS.md": "Tabs.\n"}).run("check")
    assert result.code == 1 and "Claude Code does not load api/AGENTS.md" in result.out
    settled(shop)
    assert "note" not in shop.run("check").out


@pytest.mark.parametrize("path", ["CLAUDE.md", "AGENT.md", "CONTEXT.md", "GEMINI.md", "scripts/CLAUDE.md"])
def test_a_new_agents_md_links_to_the_file_that_it_hides(shop, path):
    settled(shop.add({path: "Use tabs.\n"}), None, "--layout", "split")
    folder, name = os.path.split(path)
    assert shop.read(os.path.join(folder, "AGENTS.md")).count(f"]({name})") == 1 and shop.read(path) == "Use tabs.\n"


def test_the_link_goes_once_the_text_has_moved_and_a_glossary_is_never_moved(shop):
    shop.add({"AGENT.md": "Use tabs.\n", "CONTEXT.md": "A loan is lent.\n"}).init()
    settled(shop, {"related_docs": "move"})
    assert "AGENT.md]" not in shop.read() and "Use tabs." in shop.read() and shop.read("CONTEXT.md")


def test_a_hidden_file_that_is_left_out_is_named(shop):
    result = settled(shop.add({"AGENT.md": "Use tabs.\n"}), {"related_docs": "leave"})
    assert "will load AGENTS.md in place of AGENT.md" in result.err and "AGENT.md" not in shop.read()


def test_gemini_keeps_its_own_file(shop):
    settled(shop.add({"GEMINI.md": "Use tabs.\n"}))
    assert json.loads(shop.read(".gemini/settings.json"))["context"]["fileName"] == ["AGENTS.md", "GEMINI.md"]
