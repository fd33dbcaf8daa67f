"""A team's own questions and templates in .groundrules/."""

import re
import subprocess
import sys

import pytest

from groundrules.system.resources import packaged
from support import PITCH, PRD, RECORD, REPOSITORY, Project, press, running, screen_text

PAGE = (REPOSITORY / "docs/team.md").read_text()
EXAMPLES = dict(re.findall(r"^`(\.groundrules/\S+yaml)`[^\n]*\n\n```yaml\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL))
INIT, PLAN, START = (f".groundrules/banks/{name}.yaml" for name in ("init", "plan", "start"))
AGENTS, PLANNING, DOCUMENTS = (f".groundrules/templates/{name}.yaml" for name in ("agents", "planning", "documents"))
PROJECT = ".planning/PROJECT.md"
ASKS = "id: mine, header: Mine, prompt: Which"
TWO = "{key: a, label: A}, {key: b, label: B}"


def bank(*entries):
    return "questions:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries)


def lines(*texts):
    return "sections:\n  rules:\n    lines:\n" + "".join(f"      - |\n        {text}\n" for text in texts)


def rounds(project, *arguments, **options):
    return [[q["id"] for q in stage["questions"]] for stage in project.interview(*arguments, **options)[0]]


def asked(project, *arguments, **options):
    return [name for round_ in rounds(project, *arguments, **options) for name in round_]


def headings(text):
    return re.findall(r"^## (.+)", text, re.MULTILINE)


def assert_settled(project, *arguments, answers=None):
    before = project.contents()
    assert project.run(*arguments, "--yes", answers=answers).code == 0
    assert project.contents() == before


def test_the_page_has_a_sound_example_of_each_file_and_every_condition(shelf):
    assert list(EXAMPLES) == [INIT, PLAN, START, AGENTS, PLANNING, DOCUMENTS]
    assert "Nothing wrong in 0 instruction files and 6 team files." in shelf.add(EXAMPLES).run("check").out
    for flow in ("init", "plan", "start"):
        terms, row = packaged("banks", f"{flow}.yaml")["teams"], re.search(rf"^\| `{flow}` \|(.*)", PAGE, re.MULTILINE)
        assert re.findall(r"\w+", row[1]) == [*terms["conditions"], *terms["fillers"]]


def test_the_examples_shape_agents_md(shelf):
    ids = asked(shelf.add(EXAMPLES), "init")
    assert ("migrations" in ids, "priorities" in ids) == (True, False)
    isolation = shelf.questions()["Isolation"]
    assert (isolation["prompt"], isolation["recommended"]) == ("How does a change reach main?", ["branch"])
    text = shelf.init({"migrations": "never", "isolation": "queue", "rules": "Keep it short.", "done": "review"})
    assert headings(text) == ["Security", "Rules", "How to run things", "Limits", "Workflow", "Before you finish"]
    assert "- Report flaws in shelf to the security desk.\n- Audit before you run `uv run pytest`.\n" in text
    assert "## Limits\n\n- Do not write migrations.\n\n## Workflow\n\n" in text
    assert "- Land work through the merge queue.\n" in text and "- Unit tests: `uv run pytest`\n" in text
    assert "migrations" in shelf.read(RECORD) and "migrations" not in asked(shelf, "init")
    assert_settled(shelf, "init")


def test_the_examples_shape_a_plan(library):
    ids = asked(library.add(EXAMPLES), "plan", "ticket.md")
    assert [name for name in ids if "rollout" in name] == [f"slice-{num}/rollout" for num in (1, 2, 3)]
    answers = {"slice-1/rollout": "flag", "slice-2/rollout": "skip"}
    plan = library.plan("ticket.md", answers=answers)
    assert re.search(r"### Decisions\n(- .*\n)*- Rollout: Behind a flag\n", plan["slices"][0]["decisions_notes"])
    assert "slice-2: none stated: team.rollout" in plan["meta"]["open_assumptions"]
    assert_settled(library, "plan", "ticket.md", answers=answers)
    assert_settled(library, "plan", "ticket.md")
    assert [name for name in asked(library, "plan", "ticket.md") if "rollout" in name] == ["slice-3/rollout"]
    notes = library.plan("ticket.md", answers={"slice-3/rollout": "direct"})["slices"][2]["decisions_notes"]
    assert re.findall("Rollout: (.*)", notes) == ["At once"]


def test_the_examples_shape_a_kickoff_and_plan_reads_it_back(project):
    answers = {"vision.pitch": PITCH, "region": "the EU", "scaffold.documents": True}
    assert "region" in asked(project.add(EXAMPLES), "start", answers={"vision.pitch": PITCH})
    assert project.run("start", "--yes", answers=answers).code == 0
    text = project.read(PROJECT)
    assert headings(text)[:3] == ["What This Is", "Guardrails <!-- Constraints -->", "Core Value"]
    assert "- Data region: the EU\n- Follow the house style guide.\n" in text
    assert "## Legal\n\n- Data stays in the EU.\n\n---" in text
    assert project.read(".planning/ROADMAP.md").startswith("# The road to Shelf\n")
    requirements = project.read("documents/requirements.md")
    assert requirements.startswith("# Shelf: requirements\n") and "**Description:**" in requirements
    assert requirements.endswith("## Sign-off\n\n- The product owner approves each change.\n")
    assert "region" not in asked(project, "start")
    assert_settled(project, "start", answers=answers)
    assert "Data region: the EU" in project.plan("--phase", "1", "--assume")["design"]["constraints"]


def test_init_agrees_with_the_agents_md_of_a_kickoff(project):
    project.add({AGENTS: lines("{{ name }} runs on {{ stack | code }}: {{ purpose }}")})
    project.run("start", "--yes", answers={"vision.pitch": PITCH})
    written = project.read()
    assert "- Shelf runs on `Python`, `SQLite`: Shelf is a CLI" in written
    assert project.init() == written


def test_a_decision_is_asked_even_of_a_document(project):
    project.add({"prd.md": PRD, START: bank(f"{ASKS}, options: [{TWO}]", "id: scaffold.scripts, off: true")})
    ids = asked(project, "start", "--from", "prd.md")
    assert [name in ids for name in ("mine", "scaffold.scripts", "scaffold.deno")] == [True, False, False]
    project.run("start", "--from", "prd.md", "--yes", answers={"mine": "b"})
    assert "| Mine | Chosen at the kickoff | B |" in project.read(PROJECT)


def test_ours_are_reworded_and_turned_off_in_a_plan(library):
    tests = "id: donewhen.0, options: [{key: unit}, {key: qa, label: By QA, writes: Hand it to QA.}]"
    library.add({PLAN: bank("id: scope.0, off: true", tests, f"{ASKS}, bucket: Scope, when: is_only_prose")})
    ids = asked(library, "plan", "ticket.md")
    assert [name for name in ids if name.endswith(("scope.0", "mine"))] == ["slice-3/mine"]
    first, _, third = library.plan("ticket.md", answers={"donewhen.0": "qa", "slice-3/mine": "That"})["slices"]
    assert (first["tests"], "State" in first["decisions_notes"]) == ("Hand it to QA.", False)
    assert third["decisions_notes"].startswith("### Scope\n- Mine: That\n")


def test_overflow_goes_in_further_rounds(shelf):
    shelf.add({INIT: bank(*(f"id: q{n}, header: Q{n}, prompt: Which" for n in range(7)), f"{ASKS}, when: is_empty")})
    found = rounds(shelf, "init")
    assert max(map(len, found)) == 4
    assert [name for round_ in found for name in round_ if re.fullmatch(r"q\d|mine", name)] == [
        f"q{n}" for n in range(7)
    ]


def test_a_question_is_put_again_only_when_the_chosen_option_goes(shelf):
    shelf.add({INIT: bank(f"{ASKS}, options: [{TWO}]")})
    assert "- Mine: A\n" in shelf.init({"mine": "a"})
    assert "mine" not in asked(shelf.add({INIT: bank(f"{ASKS}, options: [{TWO}, {{key: c, label: C}}]")}), "init")
    assert "mine" in asked(shelf.add({INIT: bank(f"{ASKS}, options: [{TWO.replace('key: a', 'key: z')}]")}), "init")
    assert "- Mine: B\n" in shelf.init({"mine": "b"})
    assert "mine" not in asked(shelf, "init")


def test_braces_stay_text(shelf):
    choice = f"{ASKS}, options: [{{key: a, label: A, writes: 'Keep `/{{id}}`; run {{test}}.'}}, {{key: b, label: B}}]"
    typed = "id: own, header: Own, prompt: Who, text_writes: '{text.__class__} {0} {text}'"
    shelf.add({INIT: bank(choice, typed), AGENTS: lines("{0.__class__} {{ answers.own }}")})
    text = shelf.init({"mine": "a", "own": "{{ 7 }} {text}"})
    assert "- Keep `/{id}`; run uv run pytest.\n- {text.__class__} {0} {{ 7 }} {text}\n" in text
    assert "- {0.__class__} {{ 7 }} {text}\n" in text


def test_a_teams_phrase_never_reaches_str_format(shelf):
    shelf.add({AGENTS: "facts:\n  commits:conventional: {writes: 'Use {value.__class__} in {{ name }}.'}\n"})
    assert "- Use {value.__class__} in shelf.\n" in shelf.init()


def test_a_line_waits_for_its_value(shelf):
    shelf.add({AGENTS: lines("Ask {{ answers.mine }}.", "Build: {{ commands.build | default('by hand', true) }}")})
    text = shelf.add({INIT: bank(ASKS)}).init()
    assert ("Ask" in text, "- Build: by hand\n" in text) == (False, True)
    assert "- Ask Ada.\n" in shelf.init({"mine": "Ada"})


def test_template_lines_keep_their_slots(shelf):
    text = shelf.add({AGENTS: lines("One for {{ name }}.", "Two.", "Three.", "Four.")}).init()
    shelf.add({"AGENTS.md": text.replace("- Two.", "- Two, my way.").replace("- Three.\n", "")})
    assert_settled(shelf, "init")
    shelf.add({"pyproject.toml": shelf.read("pyproject.toml").replace('"shelf"', '"case"')})
    text = shelf.add({AGENTS: lines("Zero.", "One for {{ name }}.", "Two.", "Three.")}).init()
    assert "## Rules\n\n- Zero.\n- One for case.\n- Two, my way.\n\n" in text


def test_a_later_template_renames_and_reorders_only_what_is_ours(shelf):
    original = shelf.init({"done": "review"})
    template = "order: [finish, workflow]\nsections: {commands: {heading: Tasks}}\n"
    assert headings(shelf.add({AGENTS: template}).init()) == ["Before you finish", "Workflow", "Tasks"]
    assert_settled(shelf, "init")
    assert shelf.add({AGENTS: ""}).init() == original
    shelf.add({"AGENTS.md": original.replace("## Commands\n", "## Commands\n\nMine.\n"), AGENTS: template})
    assert headings(shelf.init()) == ["Tasks", "Before you finish", "Workflow"]


FAULTS = [
    (INIT, "questions: [", 2, "not valid YAML"),
    (INIT, "- id: mine\n", 1, "must hold keys and values"),
    (INIT, "# ours\nfirst_round: {}\n", 2, "'first_round' is not a key here"),
    (INIT, "questions:\n  - mine\n", 2, "must hold keys and values"),
    (INIT, bank("id: mine, header: Mine"), 2, "'prompt' is missing"),
    (INIT, bank(ASKS, ASKS), 3, "the id 'mine' is given twice"),
    (INIT, bank(f"{ASKS}, sektion: rules"), 2, "did you mean 'section'?"),
    (INIT, bank(f"{ASKS}, section: nowhere"), 2, "not a value of section"),
    (INIT, bank(f"{ASKS}, section: [rules]"), 2, "section must be text"),
    (INIT, bank(f"{ASKS}, when: __class__"), 2, "not a condition"),
    (INIT, bank(f"{ASKS}, options_from: files"), 2, "not a key here"),
    (INIT, bank(f"{ASKS}, why: '{{repair}}'"), 2, "{repair} has no value"),
    (INIT, bank(f"{ASKS}, text_writes: Nothing"), 2, "must hold {text}"),
    (INIT, bank("id: mine, header: Far too long a header, prompt: Which"), 2, "at most 16 characters"),
    (INIT, bank("id: mine, header: Rules, prompt: Which"), 2, "is in use"),
    (INIT, bank("id: heading, header: Mine, prompt: Which"), 2, "is in use"),
    (INIT, bank("id: a/b, header: Mine, prompt: Which"), 2, "small letters"),
    (INIT, bank(f"{ASKS} API key"), 2, "asking for a secret"),
    (INIT, bank(f"{ASKS}, options: [{{key: a, label: A}}]"), 2, "2 to 4 options, not 1"),
    (INIT, bank(f"{ASKS}, options: [{', '.join(f'{{key: {k}, label: {k}}}' for k in 'abcde')}]"), 2, "not 5"),
    (INIT, bank(f"{ASKS}, options: [{TWO},\n {{key: c, label: Other…}}]"), 3, "always offered"),
    (INIT, bank(f"{ASKS}, options: [{TWO},\n {{key: a, label: C}}]"), 3, "the key 'a' is given twice"),
    (INIT, bank(f"{ASKS}, options: [yes, no]"), 2, "needs a key and a label"),
    (INIT, bank(f"id: done,\n options: [{TWO}]"), 3, "the option 'tests' must stay"),
    (INIT, bank("id: layout, options: [{key: single}, {key: other, label: Two}]"), 2, "takes no new ones"),
    (INIT, bank("id: existing_file, off: true"), 2, "cannot be turned off"),
    (INIT, bank("id: prioritys, off: true"), 2, "did you mean 'priorities'?"),
    (PLAN, bank("id: scope.0, header: Store"), 2, "must stay 'State'"),
    (PLAN, bank("id: mine, header: Step, prompt: Which"), 2, "is in use"),
    (PLAN, bank(f"{ASKS}, classes: [huge]"), 2, "not a value of classes"),
    (START, bank("id: commits, header: Mine, prompt: Which"), 2, "is in use"),
    (START, bank("id: vision.kind, options: [{key: software, writes: x}]"), 2, "'writes' is not a key here"),
    (AGENTS, "order: [rulez]\n", 1, "did you mean 'rules'?"),
    (AGENTS, "sections:\n  rulez: {lines: [x]}\n", 2, "did you mean 'rules'?"),
    (AGENTS, "sections:\n  rules:\n    lines:\n      - Note: this\n", 4, "quote text"),
    (AGENTS, "phrases:\n  vendored: 'Not ours: {paths}'\n", 2, "write {{ paths }}"),
    (AGENTS, lines("Fine.\n        {{ nmae }}"), 6, "did you mean 'name'?"),
    (AGENTS, lines("{% if false %}{{ answers.nothing }}{% endif %}"), 5, "there is no value 'nothing'"),
    (AGENTS, lines("{% if name %}"), 5, "not a valid template"),
    (AGENTS, lines("{{ name.__class__ }}"), 5, "has no parts"),
    (AGENTS, lines("{{ name | attr('upper') }}"), 5, "there is no filter"),
    (AGENTS, lines("{{ 9 ** 9 ** 9 }}"), 5, "no call, sum or import"),
    (AGENTS, lines("{{ name * 9999999999 }}"), 5, "no call, sum or import"),
    (AGENTS, lines("{% include 'README.md' %}"), 5, "no call, sum or import"),
    (AGENTS, lines("{% for n in range(99999) %}{% endfor %}"), 5, "a loop goes once"),
    (AGENTS, lines("{% for a in stack %}{% for b in stack %}{% endfor %}{% endfor %}"), 5, "a loop goes once"),
    (AGENTS, lines("{{ name" + "|code" * 500 + " }}"), 5, "nested too deeply"),
    (AGENTS, lines("{{ name" + "|code" * 20 + " }}{{ 1 < name }}"), 5, "cannot be rendered"),
    (AGENTS, lines("x" * 5000), 5, "longer than 4,000"),
    (PLANNING, "roadmap:\n  phase: Step\n", 2, "'phase' cannot be changed"),
    (PLANNING, "project:\n  sections:\n    decisions: {heading: Calls}\n", 3, "this heading must stay"),
    (DOCUMENTS, "design: []\n", 1, "must hold keys and values"),
]


@pytest.mark.parametrize(("path", "text", "line", "cause"), FAULTS, ids=[fault[3] for fault in FAULTS])
def test_a_fault_stops_its_flow_and_is_a_finding(project, path, text, line, cause):
    flow = {INIT: "init", AGENTS: "init", PLAN: "plan"}.get(path, "start")
    result = project.add({path: text}).run("questions", flow)
    assert (result.code, f"{path}:{line}: " in result.err, cause in result.err) == (2, True, True), result.err
    checked = project.run("check", "--json")
    [finding] = checked.json["result"]["findings"]
    assert (checked.code, finding["file"], finding["line"], finding["kind"]) == (1, path, line, "team-file")


def test_a_fault_stops_no_flow_that_does_without_the_file(library):
    library.init()
    library.add({INIT: bank(f"{ASKS}, when: no", "id: more"), PLANNING: "[", ".groundrules/banks/plan.yml": ""})
    result = library.run("questions", "plan", "ticket.md")
    assert (result.code, "plan.yml:1: not read" in result.err) == (0, True)
    assert library.run("scan").code == 0
    assert len(library.run("check", "--json").json["result"]["findings"]) == 4


def test_links_out_large_files_and_long_output_are_refused(project, tmp_path):
    assert "larger than 200 kB" in project.add({INIT: "#" * 200_001}).run("init").err
    (tmp_path / "outside.yaml").write_text(bank(ASKS))
    (project.root / INIT).unlink()
    (project.root / INIT).symlink_to(tmp_path / "outside.yaml")
    assert f"{INIT}: a link that leads outside" in project.run("init").err
    (project.root / INIT).unlink()
    result = project.add({AGENTS: lines("{{ purpose }}" * 200)}).run("init", answers={"purpose": "word " * 40})
    assert (result.code, f"{AGENTS}:5: it writes more than 20,000" in result.err) == (2, True)


def test_one_repositorys_files_do_not_reach_another(shelf, tmp_path):
    other = Project(tmp_path.resolve() / "other").as_shelf()
    before = asked(other, "init"), other.run("init", "--dry-run").out
    shelf.add(EXAMPLES).init()
    assert (asked(other, "init"), other.run("init", "--dry-run").out) == before


@pytest.mark.parametrize(("files", "loaded"), [([], ""), ([INIT], "team_bank"), ([AGENTS], "jinja2 team_bank")])
def test_only_what_a_repository_uses_is_loaded(shelf, files, loaded):
    shelf.add({path: EXAMPLES[path] for path in files})
    script = (
        "import sys; from groundrules.cli.main import main; main(['init', '--no-input', '--dry-run']);"
        "print(*sorted({name.rpartition('.')[2] for name in sys.modules} & {'jinja2', 'team_bank'}))"
    )
    out = subprocess.run([sys.executable, "-c", script], cwd=shelf.root, capture_output=True, text=True, check=True)
    assert out.stdout.split("\n")[-2] == loaded


async def test_the_app_lists_a_teams_question_and_previews_its_line(shelf):
    async with running(shelf.add(EXAMPLES), size=(160, 60)) as pilot:
        assert "Report flaws in shelf" in screen_text(pilot)
        await press(pilot, "f2")
        assert ("Migrations" in screen_text(pilot), "Priorities    " in screen_text(pilot)) == (True, False)
