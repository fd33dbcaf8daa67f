"""What the three-file layout moves, and what becomes of links when text moves."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from settling import BEGIN, END, settled
from support import RECORD, Project, package_json

COPILOT = ".github/copilot-instructions.md"
SCRIPTS, DOCUMENTS = "scripts/AGENTS.md", "documents/AGENTS.md"
RULE, COMMAND = "- Never delete loans.", "- Test: `npm test`"
ALWAYS = "---\nalwaysApply: true\n---\n"


@pytest.fixture
def shop(project):
    files = {"docs/usage.md": "# Usage\n\n## Start\n", "docs/my notes.md": "", "docs/a(1).png": "", "src/a.ts": ""}
    return project.add(files | {"package.json": package_json(test="jest")})


def split(project, text, answers=None):
    return settled(project.add({"AGENTS.md": text}), answers, "--layout", "split")


@pytest.mark.parametrize(
    "text",
    [
        "# shop\n\n## Rules\n\n{rule}\n\n## Commands\n\n{command}\n\n# Notes\n\n- Be brief.\n",
        "# Rules\n\n{rule}\n\n# Commands\n\n## Test\n\n{command}\n",
        "# Commands\n\n{command}\n\n# Rules\n\n{rule}\n",
        "## Commands\n\n{command}\n\n## Rules\n\n{rule}\n",
        "Shop\n====\n\nCommands\n--------\n\n{command}\n\nRules\n-----\n\n{rule}\n",
        "# docs\n\n{rule}\n\n## Commands\n\n{command}\n\n# Notes\n\nNone.\n",
        "# Commands\n\n{rule}\n\n## Test\n\n{command}\n",
        "# shop\n\n## Commands\n\n{command}\n\n# Docs site\n\n## Loans\n\n{rule}\n",
        "## The docs builder\n\n{rule}\n\n### Commands\n\n{command}\n",
        "# shop\n\n## Commands\n\n{command}\n\n### Rules\n\n{rule}\n- Never run `npm publish`.\n",
        "# shop\n\n## Commands\n\n### Loans\n\n{rule}\n\n### Test\n\n{command}\n",
        "{rule}\n\n### Commands\n\n{command}\n\n# shop\n\nWords.\n",
        "---\ntitle: docs\n# commands\n---\n{rule}\n\n## Commands\n\n{command}",
        "\ufeff## Commands\n\n{command}\n\n## Writing tests\n\n{rule}\n\n## Building trust\n\nBe brief.\n",
    ],
)
def test_only_the_commands_move_whatever_the_headings(shop, text):
    text = text.format(rule=RULE, command=COMMAND)
    split(shop, text)
    root, scripts = (shop.read(path).removeprefix("\ufeff").split("\n") for path in ("AGENTS.md", SCRIPTS))
    assert RULE in root and RULE not in scripts and COMMAND in scripts and COMMAND not in root
    assert set(text.removeprefix("\ufeff").split("\n")) <= {*root, *scripts}
    assert shop.read(DOCUMENTS).startswith("# Documentation Rules")


def test_a_subsection_that_stays_keeps_the_heading_above_it_and_can_be_sent_along(shop):
    split(shop, f"# shop\n\n## Never\n\n- Push.\n\n## Commands\n\n{COMMAND}\n\n### Loans\n\n{RULE}\n")
    assert f"- Push.\n\n## Commands\n\n### Loans\n\n{RULE}\n" in shop.read()
    settled(shop, {"place/loans": "scripts"})
    assert RULE in shop.read(SCRIPTS) and "## Commands" not in shop.read()


LINKS = {
    "[a](docs/usage.md)": "[a](../docs/usage.md)",
    "[a](./docs/usage.md#start 'Start (here)')": "[a](../docs/usage.md#start 'Start (here)')",
    '[![a](docs/a(1).png "A")](docs/)': '[![a](../docs/a(1).png "A")](../docs/)',
    "[a](<docs/my notes.md>) [b](docs/my%20notes.md?raw=1)": "[a](<../docs/my notes.md>) [b](../docs/my%20notes.md?raw=1)",
    "[`a`](documents/plan.md) [b](../../issues)": "[`a`](plan.md) [b](../../../issues)",
    "<a href=\"docs/usage.md\"><img src='docs/a(1).png'></a>": "<a href=\"../docs/usage.md\"><img src='../docs/a(1).png'></a>",
    "@docs/usage.md and @./src/a.ts, @docs/my\\ notes.md": "@../docs/usage.md and @../src/a.ts, @../docs/my\\ notes.md",
    "[a](mdc:src/a.ts)": "[a](../src/a.ts)",
    '[unused]: <docs/my notes.md> "Notes"': '[unused]: <../docs/my notes.md> "Notes"',
}  # fmt: skip
NO_LINKS = [
    "`[a](docs/usage.md)` and ``a ` @docs/usage.md`` and <code>[a](docs/usage.md)</code>",
    "```md\n[a](docs/usage.md)\n```",
    "    [a](docs/usage.md)",
    "[a](https://example.org/a.md) [b](/docs/usage.md) [c](mailto:a@example.org) [d](//example.org) [text](url)",
    "Ask @alice or a@docs/usage.md about @types/node, @~/mine.md and \\[a\\](docs/usage.md).",
]


def test_every_kind_of_link_is_rewritten_and_nothing_else(shop):
    split(shop, "\n\n".join(["# shop", "## Docs", *LINKS, *NO_LINKS]) + "\n")
    assert shop.read(DOCUMENTS) == "\n\n".join(["## Docs", *LINKS.values(), *NO_LINKS]) + "\n"


def test_anchors_lead_across_the_split_in_both_directions(shop):
    shop.add({SCRIPTS: "## Commands\n\nOlder.\n", COPILOT: "Run [these](../AGENTS.md#commands).\n"})
    split(
        shop,
        "# shop\n\nSee [a](#commands), [b](#usage-1), [c](#rules) and [d](#own).\n\n"
        f"## Commands\n\n{COMMAND}, by [c](#rules) and [e](#docs)\n\n## Docs\n\n### Usage\n\n"
        '<a id="own"></a>See [f](#usage).\n\n## Rules\n\n### Usage\n\nWords.\n',
    )
    wanted = f"[a]({SCRIPTS}#commands-1), [b](#usage), [c](#rules) and [d]({DOCUMENTS}#own)"
    assert wanted in shop.read() and "[f](#usage)" in shop.read(DOCUMENTS)
    assert f"[c](../AGENTS.md#rules) and [e](../{DOCUMENTS}#docs)" in shop.read(SCRIPTS)
    assert shop.read(COPILOT) == f"Run [these](../{SCRIPTS}#commands-1).\n"
    assert "no heading" not in shop.run("check").out


def test_a_definition_reaches_each_file_that_uses_it(shop):
    split(
        shop,
        "# shop\n\nSee [both] and [it][Root].\n\n## Docs\n\nSee [both][], [moved].[^1]\n\n[root]: src/a.ts\n\n"
        "## Rules\n\nNone.\n\n[both]: docs/usage.md\n[moved]: docs/\n[^1]: A note.\n",
    )
    assert shop.read(DOCUMENTS).endswith("[^1]\n\n[both]: ../docs/usage.md\n[moved]: ../docs/\n[^1]: A note.\n")
    assert "None.\n\n[both]: docs/usage.md\n\n[root]: src/a.ts\n" in shop.read() and "[moved]" not in shop.read()


def test_a_label_that_is_taken_gets_another_name(shop):
    shop.add(
        {"AGENTS.md": "See [guide].\n\n[guide]: src/a.ts\n", COPILOT: "See [guide].\n\n[guide]: ../docs/usage.md\n"}
    )
    settled(shop, {"related_docs": "consolidate"})
    settled(shop, {"related_docs": "move"})
    assert (
        shop.read().count("See [guide][guide-2].\n\n[guide-2]: docs/usage.md\n") == shop.read().count("usage.md") == 1
    )


def test_links_that_were_written_from_the_root_stay_as_they_are(shop):
    shop.add({".cursor/rules/a.mdc": ALWAYS + "See [a](docs/usage.md), [b](mdc:docs/usage.md) and @src/a.ts\n"})
    settled(shop, {"related_docs": "move"})
    assert "See [a](docs/usage.md), [b](docs/usage.md) and @src/a.ts\n" in shop.read()


def test_links_follow_a_file_that_is_removed(shop):
    managed = f"{BEGIN}\n[b](.cursor/rules/b.mdc)\n{END}\n"
    shop.add(
        {
            "AGENTS.md": f"# shop\n\n## Style\n\nSee [a]({COPILOT}#style), [b](.cursor/rules/b.mdc).\n\n@{COPILOT}\n\n{managed}",
            COPILOT: "## Style\n\nTabs, as [here](#style) and in [b](../.cursor/rules/b.mdc).\n",
            ".cursor/rules/b.mdc": f"{ALWAYS}Be brief, as in [a](mdc:{COPILOT}).\n",
        }
    )
    settled(shop, {"related_docs": "move"})
    text, there = shop.read(), "(#from-b)"
    assert f"See [a](#style-1), [b]{there}." in text and f"[here](#style-1) and in [b]{there}" in text
    assert "as in [a](#style-1)" in text and "@" not in text and managed in text


def test_the_same_words_with_another_target_are_another_rule(shop):
    line = "Read [this](README.md).\n"
    shop.add({"AGENTS.md": line, "README.md": "", "api/README.md": "", "api/AGENTS.md": line})
    settled(shop, {"related_docs": "consolidate", "scope": "root"})
    assert line in shop.read() and "Read [this](api/README.md).\n" in shop.read()


@pytest.mark.parametrize("has_record", [True, False])
def test_text_that_was_carried_with_its_links_unchanged_is_not_carried_again(shop, has_record):
    own = "- Follow [usage](../docs/usage.md).\n- And [this][a].\n\n[a]: ../src/a.ts\n"
    shop.add({COPILOT: own}).init({"related_docs": "consolidate"})
    shop.add({"AGENTS.md": (text := shop.read().replace("(docs/", "(../docs/").replace(": src/", ": ../src/"))})
    if not has_record:
        (shop.root / RECORD).unlink()
    assert shop.init({"related_docs": "consolidate"}) == text
    assert shop.init({"related_docs": "move"}) == text.replace("../", "")


def test_a_repaired_link_takes_its_text_with_the_links_rewritten(shop, tmp_path):
    os.symlink("docs/rules.md", shop.add({"docs/rules.md": "## A\n\n[a](usage.md) [b](#a)\n"}).root / "AGENTS.md")
    shop.commit().git("clone", "-q", "-c", "core.symlinks=false", ".", tmp_path / "copy")
    copy = Project(tmp_path / "copy", git=False)
    settled(copy, {"repair_links": "repair"})
    assert copy.read().startswith("## A\n\n[a](docs/usage.md) [b](#a)\n")


def test_an_import_in_a_code_block_is_carried_and_underlined_headings_stay_in_their_scope(shop):
    shop.add({"api/CLAUDE.md": "Api\n===\n\n```\n@AGENTS.md\n```\n"})
    settled(shop, {"related_docs": "consolidate", "scope": "root"})
    assert "## Only for `api/`\n\n### Api\n\n```\n@AGENTS.md\n```\n" in shop.read()


def test_a_rule_that_the_split_has_moved_is_not_carried_in_again(shop):
    shop.add({COPILOT: f"## Commands\n\n{COMMAND}\n\n## Docs\n\n```\nmkdocs\n\n```\n"})
    split(shop, f"# shop\n\n## Commands\n\n{COMMAND}\n", {"related_docs": "consolidate"})
    settled(shop, {"related_docs": "move"})
    text = "".join(map(shop.read, ("AGENTS.md", SCRIPTS, DOCUMENTS)))
    assert text.count(COMMAND) == text.count("mkdocs") == 1


def test_a_heading_that_is_a_rule_in_itself_outlives_its_file(shop):
    settled(shop.add({COPILOT: "Be brief.\n\nUse tabs.\n---\n\n## Never push\n"}), {"related_docs": "move"})
    assert "Be brief.\n\nUse tabs.\n---\n\n## Never push\n" in shop.read()


def test_rules_are_carried_once_however_often_they_are_asked_for(shop):
    text = ALWAYS + "---\na: b\n---\n# Types\n\nNo any.\n\n***\n\n## Never\n\n### Here\n\n[Cast](mdc:src/a.ts).\n"
    settled(shop.add({".cursor/rules/a.mdc": text}), {"related_docs": "consolidate"})
    before = shop.read()
    assert shop.init({"related_docs": "move"}) == before and "[Cast](src/a.ts)" in before


PIECES = ["", "", "# Title", "# Docs", "## Commands", "## Docs", "## Rules", "### Sub", "\nWords\n---", "```"]
PIECES += ["- [a{}](docs/usage.md)", "- `npm test` [a{}](#sub)", "See [a{}][b].", "\n[b]: src/a.ts\n", "@src/a.ts a{}."]
pages = st.lists(st.sampled_from(PIECES), max_size=12)


@given(pages, pages, st.sampled_from(["consolidate", "move"]))
def test_no_line_is_lost_or_doubled_and_a_second_run_is_empty(tmp_path_factory, first, second, answer):
    project = Project(tmp_path_factory.mktemp("case").resolve() / "shop", git=False)
    project.add({"docs/usage.md": "", "src/a.ts": "", "package.json": package_json(test="jest")})
    marks = []
    for path, pieces in (("AGENTS.md", first), (COPILOT, ["Be brief.", "", *second])):
        lines = [piece.format(f"<{path[0]}{number}>") for number, piece in enumerate(pieces)]
        marks += [f"<{path[0]}{number}>" for number, piece in enumerate(pieces) if "{}" in piece]
        project.add({path: "\n".join(lines).encode()})
    project.init({"related_docs": answer}, "--layout", "split")
    after = project.contents()
    project.init()
    assert project.contents() == after
    text = "".join(map(project.read, ("AGENTS.md", SCRIPTS, DOCUMENTS)))
    assert all(text.count(mark) == 1 for mark in marks)
