"""Rules that are limited to paths stay so, in each agent's own form."""

import os

import pytest

from settling import BEGIN, END, settled
from support import package_json

CURSOR, CLAUDE = ".cursor/rules/tests.mdc", ".claude/rules/tests.md"
COPILOT, WINDSURF = ".github/instructions/tests.instructions.md", ".windsurf/rules/tests.md"
RULE = "- Use fixtures and never factories in any test.\n"
FRONT = "---\ndescription: Tests\nglobs: test/**\nalwaysApply: false\n---\n"
CONSOLIDATE, COPY, SLIM = {"related_docs": "consolidate"}, {"scoped_rules": "copy"}, {"slim": "move"}
IGNORE = ".groundrules/ignore"


@pytest.fixture
def shop(project):
    files = dict.fromkeys(
        ["test/a.js", "docs/usage.md", "docs/more.md", "web/a.js", "web/b.js", "web/c.js", "package-lock.json"], ""
    )
    return project.add(files | {"package.json": '{"name": "shop", "scripts": {"test": "jest"}}'})


@pytest.fixture
def copied(shop):
    settled(shop.add({CURSOR: FRONT + RULE}), None, *hosts("claude", "cursor", "copilot"))
    return shop


def hosts(*names):
    return [word for name in names for word in ("--host", name)]


def has(project, path):
    return (project.root / path).exists()


def passes(project):
    return project.run("check").code == 0


@pytest.mark.parametrize("answer", ["consolidate", "move"])
def test_only_what_is_always_loaded_is_carried(shop, answer):
    files = {
        CURSOR: FRONT + RULE,
        ".cursor/rules/asked.mdc": "---\nalwaysApply: false\n---\nOn request.\n",
        ".cursor/rules/forms.mdc": "---\ndescription: Building a form.\n---\nBy description.\n",
        ".cursor/rules/all.mdc": "---\nglobs: web/**\nalwaysApply: true\n---\nAlways.\n",
    }
    settled(shop.add(files), {"related_docs": answer})
    text = shop.read()
    assert text.startswith("# shop\n\nAlways.\n")
    assert f"- For files matching `test/**`, read [{CURSOR}]({CURSOR}).\n" in text
    assert "- Building a form: [.cursor/rules/forms.mdc](.cursor/rules/forms.mdc)\n" in text
    assert not any(words in text for words in ("fixtures", "asked", "On request", "By description"))
    assert [path for path in files if not has(shop, path)] == ([".cursor/rules/all.mdc"] if answer == "move" else [])
    assert os.listdir(shop.root / ".claude/rules") == ["tests.md"] and passes(shop)


def test_each_agent_gets_its_own_form_with_links_that_lead_to_the_same_place(shop):
    shop.add({CURSOR: "---\nglobs: *.js,docs/*.{md,txt}\n---\nSee [usage](mdc:docs/usage.md).\n"})
    settled(shop, None, *hosts("claude", "copilot", "windsurf", "cline", "codex"))
    listed, body = '---\npaths:\n  - "**/*.js"\n  - "docs/*.{md,txt}"\n---\n', "See [usage](../../docs/usage.md).\n"
    assert shop.read(CLAUDE) == listed + body
    assert shop.read(".clinerules/tests.md") == listed + "See [usage](../docs/usage.md).\n"
    assert shop.read(COPILOT) == '---\napplyTo: "**/*.js,docs/*.md,docs/*.txt"\n---\n' + body
    assert shop.read(WINDSURF) == "---\nglobs: *.js,docs/*.md,docs/*.txt\ntrigger: glob\n---\n" + body
    assert "differ" not in shop.run("init").err and passes(shop)


def test_copies_are_only_offered_by_default_and_not_after_a_no(shop):
    assert "`scoped_rules: copy`" in settled(shop.add({CURSOR: FRONT + RULE})).err
    assert "scoped_rules" not in settled(shop, {"scoped_rules": "leave"} | CONSOLIDATE).err and not has(shop, CLAUDE)


def test_an_edit_to_any_copy_reaches_the_others(copied):
    copied.add({CLAUDE: '---\npaths: ["test/**", "web/**"]\n---\nNew.\n', CURSOR: (FRONT + RULE).replace("\n", "\r\n")})
    settled(copied)
    assert (
        copied.read(CURSOR)
        == "---\r\nglobs: test/**,web/**\r\ndescription: Tests\r\nalwaysApply: false\r\n---\r\nNew.\r\n"
    )
    assert copied.read(COPILOT) == '---\napplyTo: "test/**,web/**"\n---\nNew.\n'
    assert "For files matching `test/**` or `web/**`" in copied.read()


def test_edits_to_two_copies_are_both_kept_and_told_until_they_are_equal(copied):
    claude, copilot = copied.read(CLAUDE), copied.read(COPILOT)
    assert (
        "differ, and each may hold an edit"
        in settled(copied.add({CLAUDE: claude + "A.\n", COPILOT: copilot + "B.\n"})).err
    )
    assert [copied.read(p) for p in (CLAUDE, COPILOT, CURSOR)] == [claude + "A.\n", copilot + "B.\n", FRONT + RULE]
    settled(copied.add({CLAUDE: claude + "A.\nB.\n", COPILOT: copilot + "A.\nB.\n"}))
    assert copied.read(CURSOR) == FRONT + RULE + "A.\nB.\n"


def test_a_deleted_copy_stays_deleted_and_the_pointer_follows(copied):
    (copied.root / CURSOR).unlink()
    settled(copied)
    assert not has(copied, CURSOR) and f"({CLAUDE})" in copied.read() and passes(copied)
    settled(copied, COPY)
    assert copied.read(CURSOR) == "---\nglobs: test/**\nalwaysApply: false\n---\n" + RULE


def test_a_copy_made_by_hand_under_another_name_is_taken_as_one(shop):
    other = ".claude/rules/testing.md"
    settled(shop.add({CURSOR: FRONT + RULE, other: f"---\npaths: test/**\n---\n{RULE}"}), COPY)
    settled(shop.add({CURSOR: f"{FRONT}New.\n"}))
    assert not has(shop, CLAUDE) and shop.read(other) == "---\npaths: test/**\n---\nNew.\n"


@pytest.mark.parametrize("theirs", ["Always.\n", "---\npaths: web/**\n---\nOther.\n", b"\xff\0"])
def test_another_rule_of_the_same_name_is_never_overwritten(shop, theirs):
    before = shop.add({CURSOR: FRONT + RULE, CLAUDE: theirs}).contents()
    assert CLAUDE in settled(shop, COPY).err
    assert all(shop.contents()[path] == before[path] for path in (CURSOR, CLAUDE))


def test_no_copy_goes_where_git_ignores_it_or_a_file_or_link_is_in_the_way(shop):
    shop.add({CURSOR: FRONT + RULE, ".gitignore": ".claude/\n", ".clinerules": "Be brief.\n"})
    os.symlink("docs", shop.root / ".windsurf")
    settled(shop, COPY, *hosts("claude", "cline", "windsurf"))
    assert not has(shop, ".claude") and not has(shop, WINDSURF) and shop.read(".clinerules") == "Be brief.\n"


def test_a_secret_is_not_copied(shop):
    result = settled(shop.add({CURSOR: f"{FRONT}token = ghp_{'a1B2' * 9}\n"}), COPY)
    assert "holds a secret" in result.err and not has(shop, CLAUDE)


def test_a_section_that_an_earlier_release_carried_stays(shop):
    text = f"# shop\n\n## Only for `test/**`\n\n{RULE}"
    settled(shop.add({"AGENTS.md": text, CURSOR: FRONT + RULE}), CONSOLIDATE)
    assert shop.read().startswith(text) and shop.read().count(RULE) == 1


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("# CLAUDE.md\n\n", "# shop\n\n"),
        ("# `CLAUDE.md` - a guide\n\n", "# shop - a guide\n\n"),
        ("# Claude's notes\n\n", "# shop\n\n# Claude's notes\n\n"),
        ("# Working on the till\n\n", "# Working on the till\n\n"),
        ("", "# shop\n\n"),
    ],
)
def test_the_result_is_titled_for_the_project(shop, theirs, ours):
    settled(shop.add({"CLAUDE.md": f"{theirs}Be brief.\n"}), CONSOLIDATE)
    assert shop.read().startswith(f"{ours}Be brief.\n")


def test_a_file_name_is_no_second_title(shop):
    settled(shop.add({"AGENTS.md": "# shop\n\nOne.\n", "CLAUDE.md": "# CLAUDE.md\n\nTwo.\n"}), CONSOLIDATE)
    assert shop.read().startswith("# shop\n\nOne.\n\n## From CLAUDE\n\nTwo.\n")


def test_what_would_pass_the_size_limit_stays_and_is_linked(shop):
    long = "Word " * 4000 + "\n"
    result = settled(shop.add({"CLAUDE.md": f"A {long}", "GEMINI.md": f"B {long}"}), {"related_docs": "move"})
    assert "The rules of GEMINI.md stay there" in result.err and shop.read("GEMINI.md") == f"B {long}"
    assert "[GEMINI.md](GEMINI.md)" in shop.read() and "B Word" not in shop.read() and passes(shop)


def test_no_line_of_ours_takes_a_file_past_the_limit(shop):
    text = "Word " * 6550 + "\n"
    assert "No line is added to AGENTS.md" in settled(shop.add({"AGENTS.md": text})).err
    assert shop.read() == text and passes(shop)


def test_a_file_that_is_kept_beside_its_copy_is_listed_for_check(shop):
    settled(shop.add({".cursorrules": RULE, IGNORE: "old/*"}), CONSOLIDATE)
    reason = "# .cursorrules was kept when its rules were copied to AGENTS.md."
    assert shop.read(IGNORE) == f"old/*\n\n{reason}\n.cursorrules duplicate\n" and passes(shop)


def test_a_dead_link_in_a_rule_is_carried_as_it_is(shop):
    line = "As in [schema](mdc:db/schema.sql) and [notes](old/notes.md).\n"
    settled(shop.add({".cursor/rules/a.mdc": f"---\nalwaysApply: true\n---\n{line}"}), {"related_docs": "move"})
    assert line in shop.read()


def test_a_nested_file_gets_its_bridge_where_the_root_has_one(shop):
    shop.add({"AGENTS.md": "Root.\n", "CLAUDE.md": "@AGENTS.md\n", "web/AGENTS.md": "Web.\n"})
    assert not passes(shop)
    settled(shop, None, *hosts("codex"))
    assert shop.read("web/CLAUDE.md") == "@AGENTS.md\n" and passes(shop)


FILLER = "Some words of the owner's. " * 8 + "\n"
START = "# shop\n\nTest with `npm test`.\n\n## General\n\n" + "".join(f"- Rule {n}.\n" for n in range(200)) + "\n"
PATHS = "See `web/a.js`, `web/b.js` and [c](web/c.js).\n"


@pytest.mark.parametrize("section", [f"## The `web/` folder\n\n{FILLER}", f"## Pages\n\n{PATHS}{FILLER}"])
def test_slimming_is_offered_and_moves_a_section_word_for_word(shop, section):
    assert "Offered: Slim AGENTS.md" in settled(shop.add({"AGENTS.md": START + section})).err
    assert section in shop.read()
    settled(shop, SLIM, *hosts("claude", "cursor"))
    moved = section.replace("](web", "](../../web")
    assert shop.read(".claude/rules/web.md") == f'---\npaths:\n  - "web/**"\n---\n\n{moved}'
    assert shop.read(".cursor/rules/web.mdc").endswith(moved) and passes(shop)
    assert shop.read().startswith(START) and FILLER not in shop.read() and "For files matching `web/**`" in shop.read()
    assert section in shop.add({"AGENTS.md": START + section}).init()  # the answer held for that run only


@pytest.mark.parametrize(
    "text",
    [
        f"# shop\n\n## Pages\n\n{PATHS}{FILLER}",
        f"{START}## Web\n\n{FILLER}",
        f"{START}## Pages\n\n{PATHS}And `test/a.js`.\n{FILLER}",
        f"{START}## Pages\n\n{PATHS}Run `npm test`.\n{FILLER}",
        f"{START}## Pages\n\n{PATHS}{FILLER}\n### Commits\n\nSign them.\n",
        f"{START}## Pages\n\n{PATHS}{BEGIN}\n{FILLER}{END}\n",
        f"{START}## Guides\n\nRead `docs/usage.md` and `docs/more.md` in `docs/`.\n{FILLER}",
        f"{START}## Kept\n\n{PATHS}{FILLER}",
    ],
)
def test_a_section_stays_unless_the_file_is_long_and_its_structure_shows_one_folder(shop, text):
    settled(shop.add({"AGENTS.md": text}), SLIM | {"preserve": "Kept"})
    assert shop.read().startswith(text) and not has(shop, ".claude")


def test_a_heading_that_is_a_package_moves_out_of_claude_md(shop):
    shop.add({"CLAUDE.md": f"{START}## Web\n\n{FILLER}", "web/package.json": package_json(test="jest")})
    settled(shop, SLIM)
    assert FILLER in shop.read(".claude/rules/web.md") and shop.read("CLAUDE.md") == START[:-1]


def test_a_copy_that_git_has_come_to_ignore_is_neither_read_nor_written(copied):
    private = copied.read(CLAUDE) + "My port is 4001.\n"
    settled(copied.add({".gitignore": f"{CLAUDE}\n", CLAUDE: private}), COPY)
    assert copied.read(CLAUDE) == private and copied.read(CURSOR) == FRONT + RULE


def test_every_rule_that_stays_is_linked(shop):
    rules = {f".claude/rules/topic{number}.md": f"- Mind topic {number} in all that you do.\n" for number in range(9)}
    text = shop.add(rules).init({"related_docs": "link"})
    assert all(f"({path})" in text for path in rules)


def test_a_rules_title_is_not_the_projects(shop):
    text = shop.add({".claude/rules/boost.md": f"# Boost\n\n{RULE}"}).init({"related_docs": "move"})
    assert text.startswith("# shop\n") and "# Boost\n" in text


def test_another_rule_of_the_same_name_is_no_drifted_copy(shop):
    scoped = '---\napplyTo: "src/**"\n---\n- Keep every price as an integer number of cents.\n'
    always = "---\nalwaysApply: true\n---\n- Search the private folder with the shell alone.\n"
    shop.add({".github/instructions/local.instructions.md": scoped, ".cursor/rules/local.mdc": always})
    shop.init({"scoped_rules": "copy"})
    assert (shop.root / ".claude/rules/local.md").exists() and "differs" not in shop.run("check").out


@pytest.mark.parametrize("is_link", [True, False])
def test_a_file_that_another_refers_to_is_not_removed(shop, is_link):
    path, other = ".github/copilot-instructions.md", ".clinerules"
    shop.add({path: RULE})
    if is_link:
        (shop.root / other).symlink_to(path)
    else:
        shop.add({"AGENTS.md": f"# shop\n\n- Copilot's policy is in `{path}`.\n"})
    assert RULE in shop.init({"related_docs": "move"})
    assert shop.read(path) == RULE and shop.run("check").code == 0


def test_a_rule_that_is_copied_through_a_link_adds_no_finding(shop):
    shop.add({"CLAUDE.md": "# shop\n\n- Be brief.\n", ".claude/rules/money.md": RULE})
    (shop.root / "AGENTS.md").symlink_to("CLAUDE.md")
    assert RULE in shop.init({"related_docs": "consolidate"})
    assert shop.run("check").code == 0


def test_the_scoped_twin_of_a_rule_that_is_copied_adds_no_finding(shop):
    shop.add({".claude/rules/money.md": RULE})
    shop.add({".cursor/rules/money.mdc": f"---\nglobs: '*.json'\n---\n{RULE}", "data.json": "{}"})
    assert RULE in shop.init({"related_docs": "consolidate"})
    assert shop.run("check").code == 0
