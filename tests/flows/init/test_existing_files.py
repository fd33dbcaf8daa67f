"""What each answer does to instruction files that are already there."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from settling import BEGIN, END, link, settled
from support import Project, package_json

SECTIONS = "# Shop\n\nIntro.\n\n## Style\n\nUse tabs.\n\n## Old\n\nForget this.\n"


@pytest.fixture
def shop(project):
    return project.add({"package.json": package_json(test="jest", lint="eslint ."), "package-lock.json": ""})


def test_claude_md_is_replaced_only_with_consent_and_its_text_carried(shop):
    shop.add(
        {
            "AGENTS.md": "# Rules\n\nNever edit vendor/.\nMore.\n",
            "CLAUDE.md": "Use plan mode for billing/.\nAnd this.\n",
        }
    )
    assert "claude_bridge: link" in settled(shop).err
    assert link(shop, "CLAUDE.md") is None and "plan mode" not in shop.read()
    settled(shop, {"claude_bridge": "link"})
    assert link(shop, "CLAUDE.md") == "AGENTS.md"
    assert all(
        shop.read().count(line) == 1
        for line in ("Never edit vendor/.", "More.", "Use plan mode for billing/.", "And this.")
    )


def test_update_makes_the_smallest_edit_and_append_makes_none(shop):
    text = "Run `npm run test:unit` and `npm run lint`.\r\n\r\nNever edit vendor/."
    result = settled(shop.add({"AGENTS.md": text.encode()}))
    assert "AGENTS.md:1: `npm run test:unit`" in result.err and shop.read() == text
    assert "+Run `npm run test`" in shop.run("init", "--dry-run").err
    settled(shop, {"existing_file": "update"})
    assert shop.read() == text.replace("test:unit", "test")


def test_update_spares_preserved_sections_and_managed_blocks(shop):
    text = (
        f"## Kept\n\n`npm run tests`\n\n## Rest\n\n{BEGIN}\n`npm run tests`\n{END}\n\n`npm run tests`, `npm run lint`\n"
    )
    settled(shop.add({"AGENTS.md": text}), {"existing_file": "update", "preserve": "Kept"})
    assert shop.read().count("npm run tests") == 2


def test_an_accurate_file_in_another_language_is_left_alone(shop):
    text = "## テスト\n\n```sh\nnpx jest --silent\n```\n\nリントは `npm run lint` です。\n"
    settled(shop.add({"AGENTS.md": text}))
    assert shop.read() == text


def test_a_rewrite_lists_its_removals_and_keeps_what_is_preserved(shop):
    result = settled(shop.add({"AGENTS.md": SECTIONS}), {"existing_file": "rewrite", "preserve": "style"})
    assert 'removes from AGENTS.md: the opening (2 lines) and "Old" (2 lines)' in result.err
    text = shop.read()
    assert text.startswith("# shop\n") and text.endswith("## Style\n\nUse tabs.\n") and "Forget" not in text


def test_a_remembered_rewrite_does_not_reach_later_text(shop):
    text = shop.add({"AGENTS.md": SECTIONS}).init({"existing_file": "rewrite"}) + "\nWritten later.\n"
    assert shop.add({"AGENTS.md": text}).init() == text


def test_consolidating_the_override_removes_it(shop):
    settled(
        shop.add({"AGENTS.md": "Shared rule.\n", "AGENTS.override.md": "Shared rule.\nLocal rule.\n"}),
        {"target": "consolidate"},
    )
    assert not (shop.root / "AGENTS.override.md").exists()
    assert shop.read().count("Shared rule.") == shop.read().count("Local rule.") == 1


def test_an_imported_rule_appears_once_with_every_host_enabled(shop):
    hosts = [word for host in ("claude", "cursor", "zed", "cline", "gemini", "aider") for word in ("--host", host)]
    settled(
        shop.add({".cursorrules": "Use tabs.\n", ".windsurfrules": "- Use tabs\n"}),
        {"related_docs": "consolidate"},
        *hosts,
    )
    assert shop.read().count("Use tabs") == 1 and shop.read(".cursorrules") == "Use tabs.\n"


def test_the_same_words_in_another_setting_are_another_rule(shop):
    claude = "## Never in production\n\n- Run migrations.\n\n## Rules\n\n- Use tabs.\n- Never:\n  - Use tabs.\n"
    shop.add({"AGENTS.md": "## Style\n\n- Use tabs.\n- Run migrations.\n", "CLAUDE.md": claude})
    settled(shop, {"related_docs": "consolidate"})
    assert claude.replace("- Use tabs.\n- Never", "- Never") in shop.read()


def test_a_mistyped_preserve_stops_the_rewrite(shop):
    result = shop.add({"AGENTS.md": SECTIONS}).run(
        "init", "--yes", answers={"existing_file": "rewrite", "preserve": "Styel"}
    )
    assert result.code == 1 and '"Styel"' in result.err and shop.read() == SECTIONS


def test_moved_text_keeps_its_line_endings(shop):
    settled(
        shop.add({"AGENTS.md": b"# A\r\n\r\n## Docs\r\n\r\nSee [it](package.json).\r\n"}), None, "--layout", "split"
    )
    assert shop.read("documents/AGENTS.md") == "## Docs\r\n\r\nSee [it](../package.json).\r\n"


def test_git_applies_a_diff_that_removes_an_empty_file_and_makes_a_link(shop, tmp_path):
    shop.add({"AGENTS.md": "Rule.\n", "AGENTS.override.md": ""})
    (tmp_path / "patch").write_text(shop.run("init", "--dry-run", answers={"target": "consolidate"}).out)
    shop.git("apply", tmp_path / "patch")
    assert link(shop, "CLAUDE.md") == "AGENTS.md" and not (shop.root / "AGENTS.override.md").exists()


def test_linking_adds_a_link_and_only_the_gaps(shop):
    settled(shop.add({"CLAUDE.md": "Test with `npm test`.\n"}), {"related_docs": "link"})
    assert "[CLAUDE.md](CLAUDE.md)" in shop.read() and "- Test:" not in shop.read() and "npm run lint" in shop.read()


def test_a_package_file_holds_only_what_differs_and_goes_with_the_answer(shop):
    shop.add({"api/go.mod": "module api\n", "api/a_test.go": "", "web/package.json": package_json(test="jest")})
    settled(shop, {"scope": "packages", "rules": "Root rule."})
    assert "go test" in shop.read("api/AGENTS.md") and "Root rule" not in shop.read("api/AGENTS.md")
    assert "go test" not in shop.read() and link(shop, "api/CLAUDE.md") == "AGENTS.md"
    settled(shop, {"scope": "root"})
    assert "go test" in shop.read() and sorted(os.listdir(shop.root / "api")) == ["a_test.go", "go.mod"]


def test_a_generated_file_is_not_edited_and_its_source_is_named(shop):
    text = "<!-- Generated by Ruler -->\n\nUse tabs.\n"
    result = settled(shop.add({"AGENTS.md": text, ".ruler/rules.md": "Use tabs.\n"}))
    assert "generated from .ruler/" in result.err and shop.read() == text


def test_a_rerun_refreshes_our_lines_once_through_every_link(shop):
    text = shop.init() + "- Mine: `npm ci` is slow.\n"
    os.symlink("AGENTS.md", shop.root / "GEMINI.md")
    (shop.root / "package-lock.json").rename(shop.root / "yarn.lock")
    result = shop.add({"AGENTS.md": text}).run("init", "--yes", "--json").json["result"]
    assert [file["path"] for file in result["files"]] == ["AGENTS.md", ".groundrules/record.yaml"]
    assert (
        shop.read().count("`yarn test`") == 1
        and "npm test" not in shop.read()
        and "- Mine: `npm ci` is slow.\n" in shop.read()
    )
    assert link(shop, "CLAUDE.md") == link(shop, "GEMINI.md") == "AGENTS.md"


@pytest.mark.parametrize(
    "text",
    [
        f"{BEGIN}\nold\n\n## Mine\nKeep me.\n",
        f"old\n{END}\n",
        f"{END}\nold\n{BEGIN}\n",
        f"{BEGIN}\na\n{END}\n{BEGIN}\n## Commands\n- b\n{END}\n",
        f"{BEGIN}\n{BEGIN}\n## Commands\n{END}\nb\n{END}",
        f"# A\n\nSee `{BEGIN}` here.\n\n```\n{BEGIN}\n{END}\n```\n\n{BEGIN}\nreal\n{END}\n",
    ],
)
def test_nothing_of_ours_goes_into_another_tools_block(shop, text):
    settled(shop.add({"AGENTS.md": text}))
    assert shop.read().startswith(text) and "npm test" in shop.read().removeprefix(text)


def test_a_fence_left_open_is_closed_before_anything_is_added(shop):
    assert shop.add({"AGENTS.md": "````sh\nls\n"}).init().startswith("````sh\nls\n````\n\n## Commands")


def test_a_read_only_file_fails_the_write(shop, monkeypatch):
    before = shop.add({"AGENTS.md": "# Notes\n"}).contents()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    result = shop.run("init", "--yes")
    assert result.code == 1 and "AGENTS.md is read-only" in result.err and "Updated" not in result.out
    assert shop.contents() == before


def test_a_link_checked_out_as_text_becomes_a_real_file_and_a_stub(shop, tmp_path):
    os.symlink("CLAUDE.md", shop.add({"CLAUDE.md": "Use tabs.\n"}).root / "AGENTS.md")
    shop.commit()
    shop.git("clone", "-q", "-c", "core.symlinks=false", ".", tmp_path / "copy")
    copy = Project(tmp_path / "copy", git=False)
    assert "Broken link" in copy.questions() and "a/AGENTS.md" not in copy.run("init", "--dry-run").out
    settled(copy, {"repair_links": "repair"})
    assert copy.read().startswith("Use tabs.\n") and copy.read("CLAUDE.md") == "@AGENTS.md\n"
    assert copy.git("ls-files", "-s", "AGENTS.md").startswith("100644")
    copy.run("undo", "--yes")
    assert copy.git("status", "--porcelain") == ""


@pytest.mark.parametrize("target", ["CLAUDE.md", "loop", "../scratch.md"])
def test_a_broken_link_is_named_and_repaired_on_request(shop, tmp_path, target):
    (tmp_path / "scratch.md").write_text("Theirs.\n")
    if target == "loop":
        os.symlink("AGENTS.md", shop.root / (target := "CLAUDE.md"))
    else:
        shop.add({"docs/CLAUDE.md": "Use tabs.\n"})
    os.symlink(target, shop.root / "AGENTS.md")
    before = shop.contents()
    result = shop.run("init", "--yes")
    assert result.code == 1 and "AGENTS.md: a" in result.err and "repair_links: repair" in result.err
    assert shop.contents() == before
    settled(shop, {"repair_links": "repair"})
    assert "npm test" in shop.read() and "npm test" in shop.read("CLAUDE.md")
    assert (tmp_path / "scratch.md").read_text() == "Theirs.\n"


def test_private_text_is_never_carried_and_its_shadow_is_bridged(shop):
    shop.add({"AGENTS.md": "Rules.\n", "CLAUDE.local.md": "My port is 4001.\n", ".gitignore": "*.local.md\n"})
    assert "CLAUDE.local.md:1: Claude Code loads this file, not AGENTS.md" in shop.run("check").out
    settled(shop, {"related_docs": "consolidate"})
    assert "4001" not in shop.read() and shop.run("check").code == 0


def test_an_empty_override_is_reported(shop):
    assert "Codex and Pi load this file" in settled(shop.add({"AGENTS.md": "Rules.\n", "AGENTS.override.md": ""})).err


def test_a_pointer_that_hides_the_rules_from_zed_is_reported_and_never_made(shop):
    settled(shop.add({"AGENTS.md": "Rules.\n"}), None, "--host", "copilot", "--host", "zed")
    assert not (shop.root / ".github").exists()
    shop.add({".github/copilot-instructions.md": "See AGENTS.md.\n"})
    assert "Zed loads only this pointer" in shop.run("check").out
    assert "Zed loads only .github/copilot-instructions.md" in shop.run("init").err


def test_settings_get_only_the_value_that_they_need(shop):
    opencode = '{\n  // note\n  "$schema": "https://example.org/x",\n  "instructions": ["docs/a.md"],\n}\n'
    gemini = '{\n  /* ours */\n  "context": {"fileName": "TEAM.md"}\n}\n'
    shop.add(
        {"opencode.jsonc": opencode, ".gemini/settings.json": gemini, ".aider.conf.yml": "read:\n  - A.md # mine\n"}
    )
    settled(shop, None, "--layout", "split")
    assert shop.read("opencode.jsonc") == opencode.replace('.md"]', '.md", "documents/AGENTS.md", "scripts/AGENTS.md"]')
    assert shop.read(".gemini/settings.json") == gemini.replace('"TEAM.md"', '["TEAM.md", "AGENTS.md"]')
    assert shop.read(".aider.conf.yml") == "read:\n  - AGENTS.md\n  - A.md # mine\n"
    assert not (shop.root / "opencode.json").exists()


def test_broken_settings_are_refused_untouched(shop):
    result = settled(shop.add({".gemini/settings.json": '{\n"context": {}\n'}))
    assert (
        "settings.json:3: not valid JSON" in result.err and shop.read(".gemini/settings.json") == '{\n"context": {}\n'
    )


@pytest.mark.parametrize(
    ("host", "path", "text"),
    [
        ("gemini", ".gemini/settings.json", '{\n  "context": {"fileName": ["AGENTS.md"]}\n}\n'),
        ("aider", ".aider.conf.yml", "read: [AGENTS.md]\n"),
    ],
)
def test_a_host_gets_its_smallest_bridge(shop, host, path, text):
    settled(shop, None, "--host", host)
    loads = {entry["host"]: entry["loads"] for entry in shop.run("scan", "--json").json["result"]["hosts"]}
    assert shop.read(path) == text and loads[host] == ["AGENTS.md"]


def test_a_deleted_bridge_is_not_made_again_and_an_import_counts_as_one(shop):
    shop.init()
    (shop.root / "CLAUDE.md").unlink()
    assert shop.run("init", "--dry-run").out == ""
    result = (
        shop.add({"CLAUDE.md": "@./AGENTS.md\n\nUse plan mode.\n"}).run("init", "--dry-run", "--json").json["result"]
    )
    assert result["files"] == []
    assert [offer["answer"] for offer in result["offers"]] == [{"skill": ["yes"]}]


SPLIT = "# Shop\n\nNever edit vendor/.\n\n## Documentation\n\nShort  sentences.\n\n## テスト\n\n```sh\nnpm test\n```\n\n## Style\n\nTabs.\n"


def test_the_split_layout_moves_sections_word_for_word_and_verifies(shop):
    shop.add({"AGENTS.md": SPLIT})
    failed = shop.run("check", "--layout", "split", "--json")
    assert failed.code == 1 and failed.json["result"]["verification"]["passed"] is False
    assert "Verified the three-file layout." in settled(shop, None, "--layout", "split").out
    assert shop.read("documents/AGENTS.md") == "## Documentation\n\nShort  sentences.\n"
    assert shop.read("scripts/AGENTS.md").startswith("## テスト\n\n```sh\nnpm test\n```\n")
    assert "Short" not in shop.read() and "npm" not in shop.read() and "## Style\n\nTabs.\n" in shop.read()
    assert shop.run("check", "--layout", "split").code == 0
    inventory = shop.run("scan", "--json").json["result"]["inventory"]
    assert inventory["scripts_claude_md"] == {"exists": True, "is_symlink": True, "symlink_target": "AGENTS.md"}


def test_the_templates_serve_where_the_user_has_no_such_section(shop):
    settled(shop, None, "--layout", "split")
    assert shop.read("documents/AGENTS.md").startswith("# Documentation Rules") and "npm test" in shop.read(
        "scripts/AGENTS.md"
    )
    assert shop.run("check", "--layout", "split").code == 0


def test_the_user_can_correct_where_a_section_goes(shop):
    settled(shop.add({"AGENTS.md": SPLIT}), {"place/documentation": "root"}, "--layout", "split")
    assert "Short  sentences." in shop.read() and "Short" not in shop.read("documents/AGENTS.md")


def test_create_missing_leaves_existing_files_as_they_are(shop):
    settled(shop.add({"AGENTS.md": SPLIT}), {"components": "missing"}, "--layout", "split")
    assert shop.read() == SPLIT and (shop.root / "scripts/AGENTS.md").exists()


def test_ticking_nothing_by_default_is_what_select_means(shop):
    assert (
        shop.add({"AGENTS.md": SPLIT})
        .run("init", "--layout", "split", "--dry-run", answers={"components": "select"})
        .out.count("AGENTS.md")
        == 0
    )


PIECES = ["", "# Title", "## Commands", "## Docs", "### Sub", "```", BEGIN, END, "---", "@AGENTS.md"]
PIECES += ["- rule {}", "Sentence {}.", "wrapped {}", "  - nested {}", "`npm test` {}", "| cell {} |", "规则 {}"]
pages = st.tuples(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from(["\n", "\r\n"]), st.booleans())
ANSWERS = [
    {},
    {"existing_file": "update"},
    {"related_docs": "consolidate"},
    {"claude_bridge": "link"},
    {"layout": "split"},
]


@given(pages, pages, st.sampled_from(ANSWERS))
def test_no_line_is_lost_a_second_run_is_empty_and_undo_is_exact(tmp_path_factory, first, second, answers):
    project = Project(tmp_path_factory.mktemp("case").resolve() / "shop", git=False)
    marked = {}
    for name, (pieces, ending, has_last) in (("AGENTS.md", first), ("CLAUDE.md", second)):
        lines = [piece.format(f"{name[0]}{number}") for number, piece in enumerate(pieces)]
        marked[name] = [line for line, piece in zip(lines, pieces, strict=True) if "{}" in piece]
        project.add({name: (ending.join(lines) + ending * has_last).encode()})
    before = project.add({"package.json": package_json(test="jest")}).contents()
    settled(project, answers)
    files = [path for path in project.root.rglob("*.md") if not path.is_symlink()]
    texts = [path.read_bytes().decode().replace("\r\n", "\n").split("\n") for path in files]
    for lines in marked.values():
        assert all(sum(text.count(line) for text in texts) == 1 for line in lines)
        for text in texts:
            assert [line for line in text if line in lines] == [line for line in lines if line in text]
    project.run("undo", "--yes")
    assert project.contents() == before


@pytest.mark.parametrize(
    ("block", "left"),
    [
        ("# Watch\nmake watch\n\n# Test\nmake test\n", "# Test\nmake test\n"),
        ("# Test\nmake test\n\n# Watch\nmake watch\n", "# Test\nmake test\n"),
        ("# Both\nmake watch\nmake test\n", "# Both\nmake test\n"),
    ],
)
def test_a_dead_command_goes_with_the_comment_that_is_only_about_it(project, block, left):
    project.add({"Makefile": "test:\n\t@true\n", "AGENTS.md": f"# shelf\n\n```sh\n{block}```\n"})
    assert f"```sh\n{left}```\n" in project.init({"existing_file": "update"})


def test_a_heading_above_a_dead_command_stays(project):
    project.add(
        {"Makefile": "test:\n\t@true\n", "AGENTS.md": "# shelf\n\n## Watching\n    make watch\n\nIt reloads.\n"}
    )
    text = project.init({"existing_file": "update"})
    assert "## Watching\n" in text and "make watch" not in text
