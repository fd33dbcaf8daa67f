"""`groundrules check` on all that agents load besides their instruction files."""

import json
import os

import pytest

from groundrules.evidence.check.audit import Audit
from groundrules.evidence.repository import Repository
from support import package_json

FILES = {
    "package.json": package_json(**{"lint": "eslint .", "db:seed": "node seed.js"}),
    "package-lock.json": "",
    ".gitignore": "generated/\n",
    "src/cart.ts": "",
    "src/app/[id]/page.tsx": "",
    "scripts/lint.sh": "",
}
SKILL, CLAUDE = ".claude/skills/ship/SKILL.md", ".claude/settings.json"
TOKEN = "ghp_" + "Zq8Lw3Vt7Kd2Xn9Rb4Hs6Jm1Pc5Yf0GaTe3U"
RANDOM = "q8Lw3Vt7Kd2Xn9Rb4Hs6"
BODY = "Every handler checks its input first, returns JSON, and logs the id of the request that it has served.\n"


def skill(body="", front="name: ship\ndescription: Ship it"):
    return f"---\n{front}\n---\n{body}\n"


def rule(front, body="Be brief.\n"):
    return f"---\n{front}\n---\n{body}"


def hook(command, event="Stop"):
    return json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}, indent=1)


def allow(*entries, verdict="allow"):
    return json.dumps({"permissions": {verdict: entries}})


def server(key="mcpServers", **fields):
    return json.dumps({key: {"db": fields}})


def checked(project, files):
    result = project.add(FILES | files).run("check", "--json").json["result"]
    notes = [note for note in result["notes"] if "no instruction file" not in note]
    return [(f["file"], f["line"], f["kind"], f["subject"]) for f in result["findings"]], notes


def link(project, path, target):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    os.symlink(target, project.root / path)


@pytest.mark.parametrize(
    ("path", "text", "line", "kind", "subject"),
    [
        (SKILL, skill("Run `npm run release`."), 5, "stale-command", "npm run release"),
        (SKILL, skill("Edit `src/version.ts`."), 5, "stale-path", "src/version.ts"),
        (SKILL, skill("See [steps](references/steps.md)."), 5, "stale-path", "references/steps.md"),
        (".github/prompts/a.prompt.md", "`npm run gone`", 1, "stale-command", "npm run gone"),
        (".clinerules/workflows/a.md", "`npm run gone`", 1, "stale-command", "npm run gone"),
        (
            ".gemini/commands/a.toml",
            'description = "A"\nprompt = """\n`npm run gone`\n"""',
            3,
            "stale-command",
            "npm run gone",
        ),
        (
            ".claude/commands/a.md",
            rule("allowed-tools: Read, Bash(npm run gone:*)"),
            2,
            "stale-command",
            "npm run gone",
        ),
        (SKILL, "Ship it.", 1, "front-matter", "description"),
        (SKILL, skill(front="name: ship"), 1, "front-matter", "description"),
        (SKILL, skill(front="name: deploy\ndescription: A"), 2, "front-matter", "name"),
        (SKILL, skill(front=f"name: ship\ndescription: {'a' * 1025}"), 3, "front-matter", "description"),
        (".agents/skills/a_b/SKILL.md", skill(front="name: a_b\ndescription: A"), 2, "front-matter", "name"),
        (".agents/skills/ship/SKILL.md", skill(front="description: A"), 1, "front-matter", "name"),
        (".claude/skills/ship.md", skill(), 1, "not-loaded", ".claude/skills/ship.md"),
        (".claude/skills/ship/skill.md", skill(), 1, "not-loaded", ".claude/skills/ship/skill.md"),
        (".claude/agents/a.md", rule("name: a"), 1, "front-matter", "description"),
        (
            ".claude/agents/a.md",
            rule("name: a\ndescription: A\nallowed-tools: Read"),
            4,
            "ignored-key",
            "allowed-tools",
        ),
        (".claude/rules/a.md", rule("globs: src/**"), 2, "ignored-key", "globs"),
        (".cursor/rules/a.mdc", rule("applyTo: src/**"), 2, "ignored-key", "applyTo"),
        (".github/instructions/a.instructions.md", rule("paths: [src/**]"), 2, "ignored-key", "paths"),
        (".cursor/rules/a.mdc", rule("globs: *.py, server/**"), 2, "dead-scope", "*.py, server/**"),
        (".windsurf/rules/a.md", rule("trigger: glob\nglobs: src/*.py"), 3, "dead-scope", "src/*.py"),
        ("src/.cursor/rules/a.mdc", rule("globs: *.py"), 2, "dead-scope", "*.py"),
        (".cursor/rules/a.md", "Be brief.", 1, "not-loaded", ".cursor/rules/a.md"),
        (".claude/rules/a.mdc", "Be brief.", 1, "not-loaded", ".claude/rules/a.mdc"),
        (".github/instructions/a.md", "Be brief.", 1, "not-loaded", ".github/instructions/a.md"),
        (CLAUDE, hook('"$CLAUDE_PROJECT_DIR"/bin/fmt.sh'), 8, "stale-path", "./bin/fmt.sh"),
        (CLAUDE, hook("uv run ${CLAUDE_PROJECT_DIR:-.}/fmt.py"), 8, "stale-path", "./fmt.py"),
        (CLAUDE, hook("bash -c 'npm run gone'"), 8, "stale-command", "npm run gone"),
        (CLAUDE, hook("npm run lint", "postToolUse"), 3, "ignored-key", "postToolUse"),
        (CLAUDE, '{"statusLine": {"command": "sh .claude/line.sh"}}', 1, "stale-path", ".claude/line.sh"),
        (".codex/hooks.json", hook('bash "$(git rev-parse --show-toplevel)/a.sh"'), 8, "stale-path", "./a.sh"),
        (
            ".github/hooks/a.json",
            '{"hooks": {"a": [{"bash": "./lint.sh", "cwd": "src"}]}}',
            1,
            "stale-path",
            "./lint.sh",
        ),
        (CLAUDE, allow("Bash(npm run gone:*)"), 1, "stale-command", "npm run gone"),
        (CLAUDE, allow("Bash(./scripts/gone.sh *)"), 1, "stale-path", "./scripts/gone.sh"),
        ("opencode.json", '{"permission": {"bash": {"npm run gone": "allow"}}}', 1, "stale-command", "npm run gone"),
        (".aider.conf.yml", "test-cmd: npm run gone", 1, "stale-command", "npm run gone"),
        (".mcp.json", server(command="node", args=["--no-warnings", "tools/db.js"]), 1, "stale-path", "tools/db.js"),
        (".vscode/mcp.json", server("servers", command="${workspaceFolder}/db.sh"), 1, "stale-path", "./db.sh"),
        ("opencode.json", server("mcp", command=["npx", "tsx", "db.ts"]), 1, "stale-path", "db.ts"),
        (".codex/config.toml", '[mcp_servers.db]\ncommand = "python"\nargs = ["db.py"]', 3, "stale-path", "db.py"),
        (".amp/settings.json", server("amp.mcpServers", command="./db"), 1, "stale-path", "./db"),
        (".vscode/mcp.json", server(command="db"), 1, "ignored-key", "mcpServers"),
        (CLAUDE, server(command="db"), 1, "ignored-key", "mcpServers"),
        (".mcp.json", '{\n"mcpServers": }', 2, "unreadable", ".mcp.json"),
        ("opencode.json", '{"instructions": ["docs/*.md"]}', 1, "stale-path", "docs/*.md"),
        ("opencode.json", '{"agent": {"a": {"prompt": "{file:./a.txt}"}}}', 1, "stale-path", "./a.txt"),
        (".aider.conf.yml", "read: [STYLE.md]", 1, "stale-path", "STYLE.md"),
        (".mcp.json", server(command="db", env={"DB_API_KEY": RANDOM}), 1, "secret", "(masked)"),
        (
            ".mcp.json",
            server(url="https://a.b", headers={"Authorization": f"Bearer {RANDOM}"}),
            1,
            "secret",
            "(masked)",
        ),
        (SKILL, skill(f"Sign in with {TOKEN}."), 5, "secret", "(masked)"),
        ("AGENTS.md", f"Sign in with {TOKEN}.", 1, "secret", "(masked)"),
    ],
)
def test_a_fault_is_found_on_its_line(project, path, text, line, kind, subject):
    assert checked(project, {path: text}) == ([(path, line, kind, subject)], [])


@pytest.mark.parametrize(
    "files",
    [
        {SKILL: skill("Run `scripts/go.sh`."), ".claude/skills/ship/scripts/go.sh": ""},
        {SKILL: skill("`npm run gone`"), "skills-lock.json": '{"skills": {"ship": {"source": "a/b"}}}'},
        {SKILL: skill("`npm run gone`"), "agents.toml": '[[skills]]\nname = "ship"'},
        {SKILL: skill("`npm run gone`", "name: ship\ndescription: A\nlicense: MIT")},
        {SKILL: skill("`make test`, `pnpm run lint`, `app/login/form.ts`, `MEMORY.md` or `../site/pages/a.md`")},
        {SKILL: skill("Edit `src/a.ts`, `src/b.ts` and `lib/c.ts`, then `npm run ship`.")},
        {SKILL: skill("```\nsrc/\n├── cart.ts\n├── app/\n└── util.ts\n```")},
        {"skills/ship/SKILL.md": "`npm run gone`", "examples/a/.claude/commands/a.md": "`npm run gone`"},
        {".claude/agents/README.md": "Our agents.", ".claude/skills/README.md": "Our skills."},
        {".claude/commands/secrets.md": "`npm run gone`"},
        {".cursor/rules/a.mdc": rule("globs: *.ts,*.py"), ".cursor/rules/b.mdc": rule("globs: src/app/[id]/**")},
        {".cursor/rules/a.mdc": rule("globs: generated/**"), ".cursor/rules/b.mdc": rule("globs: src/")},
        {".cursor/rules/a.mdc": rule("globs: gone/**\nalwaysApply: true")},
        {".claude/rules/a.md": rule('paths: ["**/*.{py,ts}"]\nglobs: *.ts')},
        {".cursor/rules/a.md": "Be brief.", "opencode.json": '{"instructions": [".cursor/rules/*.md"]}'},
        {".cursor/rules/a.md": "Be brief.", "AGENTS.md": "Read .cursor/rules/a.md."},
        {
            CLAUDE: hook("[ -x ./mine.sh ] && ./mine.sh"),
            ".codex/hooks.json": hook("$HOME/a.sh; ~/b.sh; sh generated/c.sh"),
        },
        {CLAUDE: hook("cd scripts && sh lint.sh", "PostCompact")},
        {
            CLAUDE: allow(
                "Bash(npm run db:*)", "Bash(npm run *)", "Bash(make test)", "Bash(./scripts/:*)", "Read(a/b.md)"
            )
        },
        {CLAUDE: allow("Bash(npm run deploy)", verdict="deny")},
        {".claude/settings.local.json": allow("Bash(npm run gone)")},
        {".mcp.json": server(command="npx", args=["-y", "a/b", "dist/a.js"], env={"API_KEY": "${API_KEY}"})},
        {".mcp.json": server(command="uv", args=["--directory", "../db", "run", "main.py"])},
        {".mcp.json": server(command="node", args=["dist/db.js"], env={"URL": "postgres://shop:shop1@localhost/a"})},
        {".mcp.json": server(command="./gone", disabled=True, env={"PUBLIC_API_KEY": RANDOM})},
        {".mcp.json": '{"mcpServers": {"a": 1, "b": {"command": 2, "args": {}}}, "hooks": [[], 3]}'},
        {"opencode.json": '{"instructions": ["https://a.b/c.md", "~/a.md", "generated/a.md"]}'},
        {"AGENTS.md": "A key looks like AKIAIOSFODNN7EXAMPLE."},
    ],
)
def test_what_need_not_be_here_raises_nothing(project, files):
    assert checked(project, files) == ([], [])


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        (CLAUDE, hook("scripts/lint.sh"), "is not executable"),
        (".mcp.json", server(command="node", args=["/Users/ada/db.js"]), "one person's machine"),
        (".cursor/rules/a.mdc", rule("globs: src/**,server/**"), "No file matches `server/**`"),
        (SKILL, skill(front="description: A"), "requires a name"),
        (SKILL, skill(front="name: ship\ndescription: Use when: you ship"), "SKILL.md:3: This front matter is not"),
        (SKILL, skill(front="name: theirs\ndescription: A\nlicense: MIT"), "not theirs"),
    ],
)
def test_what_is_doubtful_is_a_note(project, path, text, words):
    found, notes = checked(project, {path: text})
    assert found == []
    assert [words in note for note in notes] == [True]


def test_a_secret_is_never_shown(project):
    project.add(FILES | {CLAUDE: hook(f"npm run gone -- --token {TOKEN}")})
    for result in (project.run("check"), project.run("check", "--json")):
        assert "secret" in result.out
        assert TOKEN[4:] not in result.out + result.err


def test_the_history_shows_a_path_to_be_ours_and_where_a_script_went(project):
    project.add({"server/api/loans.ts": "a\n", "tools/fmt.sh": "echo formatted\n"}).commit()
    project.git("rm", "-rq", "server")
    project.git("mv", "tools/fmt.sh", "tools/format.sh")
    project.commit()
    found, _ = checked(project, {SKILL: skill("Edit `server/api/loans.ts`."), CLAUDE: hook("sh tools/fmt.sh")})
    assert [subject for *_, subject in found] == ["tools/fmt.sh", "server/api/loans.ts"]
    assert "it is now tools/format.sh" in project.run("check").out


def test_links_and_copies_give_one_finding(project):
    text = skill("`npm run gone`")
    project.add({"ai/ship/SKILL.md": text, ".github/skills/ship/SKILL.md": text})
    link(project, ".claude/skills", "../ai")
    link(project, ".cursor/skills/ship", "../../ai/ship")
    link(project, ".cursor/skills/old", "../../ai/old")
    link(project, ".cursor/skills/later", "../../generated/later")
    assert checked(project, {})[0] == [
        (".cursor/skills/old", 1, "broken-link", "../../ai/old"),
        (".github/skills/ship/SKILL.md", 5, "stale-command", "npm run gone"),
    ]
    assert Audit(Repository(project.root), (), is_wide=True).checked == {"skill": 2}


def test_listed_and_imported_files_are_checked_but_are_no_instruction_files(project):
    files = {
        "docs/a.md": "`npm run a`",
        "docs/b.md": "`npm run b`",
        SKILL: skill(),
        ".claude/skills/ship/AGENTS.md": "A",
    }
    files |= {"opencode.json": '{"instructions": ["docs/{a,c}*.md"]}', "CLAUDE.md": "@docs/b.md\n"}
    assert [file for file, *_ in checked(project, files)[0]] == ["docs/a.md", "docs/b.md"]
    assert [file["path"] for file in project.run("scan", "--json").json["result"]["instructions"]] == ["CLAUDE.md"]


def test_each_agent_loads_by_its_own_rules(project):
    project.add({".cursor/rules/a.mdc": "A", ".cursor/rules/b.txt": "B", "src/AGENTS.md": "C"})
    project.add({"opencode.json": '{"instructions": ["*/AGENTS.md"]}'})
    loads = {each["host"]: each["loads"] for each in project.run("scan", "--json").json["result"]["hosts"]}
    assert (loads["cursor"], loads["opencode"]) == ([".cursor/rules/a.mdc"], ["src/AGENTS.md"])


@pytest.mark.parametrize(("limit", "lines", "cut_at"), [("65_536", 20000, []), ("100", 60, [51])])
def test_the_size_limit_is_the_one_that_is_set(project, limit, lines, cut_at):
    files = {"AGENTS.md": "x\n" * lines, ".codex/config.toml": f"project_doc_max_bytes = {limit}\n"}
    assert checked(project, files)[0] == [("AGENTS.md", line, "over-limit", "AGENTS.md") for line in cut_at]


def test_a_nested_file_needs_a_bridge_unless_the_root_leads_to_it(project):
    files = {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "See scripts/AGENTS.md.\n"}
    found, notes = checked(project, files | {"src/AGENTS.md": "A\n", "scripts/AGENTS.md": "B\n"})
    assert found == [("src/AGENTS.md", 1, "shadowed", "src/AGENTS.md")]
    assert [note.partition(":")[0] for note in notes] == ["scripts/AGENTS.md"]
    project.init()
    assert checked(project, {}) == ([], [])


@pytest.mark.parametrize(
    ("body", "is_ours", "has_drifted"),
    [
        (BODY, True, False),
        (BODY.replace("JSON", "XML"), False, True),
        ("Be brief.", False, False),
        ("Be brief.", True, True),
    ],
)
def test_copies_of_a_scoped_rule_are_no_duplicates_but_may_drift(project, body, is_ours, has_drifted):
    first, copy = ".claude/rules/api.md", ".cursor/rules/api.mdc"
    files = {first: rule("paths: [src/**]", BODY), copy: rule("globs: src/**", body), "src/AGENTS.md": BODY}
    files |= {".groundrules/record.yaml": f"version: 1\nwritten:\n  {copy}: {{}}\n  {first}: {{}}\n"} if is_ours else {}
    assert checked(project, files)[0] == [(copy, 4, "drifted-copy", first)] * has_drifted


def test_a_scoped_rule_that_repeats_the_root_is_a_duplicate(project):
    files = {"AGENTS.md": BODY, ".claude/rules/api.md": rule("paths: [src/**]", BODY)}
    assert checked(project, files)[0] == [(".claude/rules/api.md", 4, "duplicate", "AGENTS.md")]


def test_a_personal_file_without_a_bridge_is_only_noted(project):
    found, notes = checked(
        project,
        {
            "CLAUDE.md": "@AGENTS.md\n",
            "AGENTS.md": "A\n",
            ".gitignore": "scripts/AGENTS.md\n",
            "scripts/AGENTS.md": "C\n",
        },
    )
    assert (found, [note.partition(":")[0] for note in notes]) == ([], ["scripts/AGENTS.md"])
