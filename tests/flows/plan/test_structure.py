"""A request's structure decides its slices, and nothing that it says is dropped."""

import random
import re

import pytest
import yaml

BACKEND = ["Add `net` and `tax` columns", "The cart endpoint returns the new fields"]
FRONTEND = ["Regenerate the client", "The cart page shows the new fields"]
STEPS = (
    "# Cards\n\n## Steps\n1. Add `GiftCard` to src/shelf/cards.py\n2. Add `shelf redeem --code`\n"
    "3. Show the balance\n4. Describe `GiftCard` in README.md\n\n"
)


@pytest.fixture
def plan(library):
    return lambda text: library.add({"t.md": text}).plan("t.md", "--assume")


def bullets(texts, marker="- "):
    return "".join(f"{marker}{text}\n" for text in texts)


def whats(plan):
    return [piece["what"] for piece in plan["slices"]]


def titles(plan):
    return [piece["title"] for piece in plan["slices"]]


def holders(plan, text, field="done_when"):
    return [piece["num"] for piece in plan["slices"] if text in str(piece.get(field))]


def guessed(plan):
    return [gap[:7] for gap in plan["meta"]["open_assumptions"] if re.search("assumed from evidence.*criteria", gap)]


@pytest.mark.parametrize(
    ("opening", "heading", "marker"),
    [
        ("# Split the price\n\n", "## {}\n", "- "),
        ("", "## {}\n", "- "),
        ("# The totals are wrong\n\n", "## {}\n", "1. "),
        ("# Prices\n\n## Goals\n- Buyers see the tax\n- Invoices are lawful\n\n", "## {}\n", "- [ ] "),
        ("# Prices\n\n## Features\n", "### {}\n", "- "),
        ("# Prices\n\n## What we build\n", "### Feature: {}\n", "- "),
        ("Split the price\n\n", "**{}**\n", "- "),
        ("Split the price\n\n", "\n{}:\n", "- "),
        ("# Split the price\n\n", "- {}\n", "  - "),
        ("# Prices\n\n", "- {}:\n", "  - "),
        ("# Prices\n\n## Requirements\n", "- {}\n", "  - "),
    ],
)
def test_bullets_are_the_work_of_their_own_heading_or_parent(plan, opening, heading, marker):
    sections = {"Backend": BACKEND, "Frontend": FRONTEND}
    found = plan(opening + "".join(heading.format(name) + bullets(own, marker) for name, own in sections.items()))
    assert titles(found) == ["Backend", "Frontend"]
    assert [holders(found, text, "what") for text in (*BACKEND, *FRONTEND)] == [[1], [1], [2], [2]]
    assert BACKEND[1] not in str(found["slices"][1]["done_when"])


def test_a_feature_keeps_its_prose_its_criteria_and_its_example(plan):
    found = plan(
        "# Pantry\n\n## Stock list\nKeeps the jars.\n\n### Acceptance criteria\n- The export skips no jar\n\n"
        "```\njam 3\nhoney 1\n```\n\n## Export\nWrites a file.\n- Empty jars of the stock list come first\n"
    )
    assert whats(found) == ["Keeps the jars.", "Writes a file. Empty jars of the stock list come first."]
    assert holders(found, "The export skips no jar") == holders(found, "honey 1", "decisions_notes") == [1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("## Backend tasks\n- Add a column\n## Frontend tasks\n- Show it", ["Backend tasks", "Frontend tasks"]),
        ("## Order history\n- List orders\n## Key findings\n- Few buy\n## Mail\n- One a day", ["Order history", "Mail"]),
        ("## Backend\n- Add a column\n## Docs\nUpdate the guide.", ["Backend", "Docs"]),
        ("## Tasks\n- Add a column\n- Show it\n## Team\n- Ann\n## Dates\n- May", ["Add a column", "Show it"]),
        ("## Requirements\n- Add a cart\n- Show it\n## Team\n- Ann\n## Dates\n- May", ["Add a cart", "Show it"]),
        ("## Requirements\n- Add a cart\n## Testing\n- Add a stub\n- Add a fake", ["Add a cart", "Add a stub", "Add a fake"]),
        ("It crashes.\n## Steps to reproduce\n1. Open it\n## Signs\n- Blank\n## Hosts\n- Ours", ["Shop"]),
    ],
)  # fmt: skip
def test_which_headings_divide_the_work(plan, body, expected):
    assert titles(plan(f"# Shop\n\n{body}\n")) == expected


@pytest.mark.parametrize(
    ("criterion", "num", "is_guess"),
    [
        ("A new `GiftCard` holds 0", 1, False),
        ("cards.py has no import", 1, False),
        ("`shelf redeem` prints what is left", 2, False),
        ("An unknown --code exits with 2", 2, False),
        ("A gift card can be added", 3, True),
        ("`shelf redeem` empties a `GiftCard`", 3, True),
    ],
)
def test_only_a_name_places_a_shared_criterion_and_any_other_is_a_marked_guess(plan, criterion, num, is_guess):
    found = plan(f"{STEPS}## Acceptance criteria\n- {criterion}\n")
    assert holders(found, criterion) == [num]
    assert (f"slice-{num}" in guessed(found)) is is_guess


@pytest.mark.parametrize(
    "text",
    [
        "## Requirements\n- FR-001: Members can lend\n- FR-002: Members can pay\n## Done when\n- FR-001: It takes 2 keys",
        "## Requirements\n- FR-001: Members can lend\n- FR-002: Members can pay\n## Done when\n- It takes 2 keys (FR-1)",
        "## Story 1: Lend\nAdd loans.\n## Story 2: Pay\nAdd keys.\n## Success criteria\n- It takes 2 keys in US1",
        "## Lend\n- Add a form\n## Pay\n- Add keys\n## Acceptance criteria\n### Lend\n- It takes 2 keys",
        "## Requirements\n- Members can lend\n  - Done when: It takes 2 keys\n- Members can press keys",
    ],
)
def test_an_id_a_heading_or_a_parent_places_a_criterion(plan, text):
    found = plan(f"# Shop\n\n{text}\n")
    assert (len(found["slices"]), holders(found, "It takes 2 keys")) == (2, [1])
    assert "slice-1" not in guessed(found)


@pytest.mark.parametrize(
    "words",
    [
        "Loans|Server|Keep the dates|Screen|Show them|Acceptance criteria|Features|Name|Detail|Members see their loans",
        "Leihe|Server|Daten halten|Maske|Sie zeigen|Abnahmekriterien|Funktionen|Name|Text|Mitglieder sehen ihre Leihen",
        "借阅|后端|保存日期|前端|显示日期|验收标准|功能需求|名称|说明|会员可以查看自己的借阅",
        "Najem|Serwer|Zapisać daty|Ekran|Pokazać je|Definition of done|Możliwości|Nazwa|Opis|Członek widzi swój najem",
    ],
)
def test_structure_reads_alike_in_any_language(plan, words):
    title, first, one, second, two, criteria, features, name, detail, said = words.split("|")
    found = plan(f"# {title}\n\n## {first}\n- {one}\n- {one} 2\n\n## {second}\n- {two}\n\n## {criteria}\n- {said}\n")
    assert (titles(found), holders(found, f"{one} 2", "what"), holders(found, said)) == ([first, second], [1], [2])
    rows = f"| {name} | {detail} |\n|---|---|\n| {first} | {said} 1 |\n| {second} | {said} 2 |\n"
    found = plan(f"# {title} 2\n\n## {features}\n\n{rows}")
    assert [holders(found, f"{said} {n}", "what") for n in (1, 2)] == [[1], [2]]


@pytest.mark.parametrize(
    "body",
    [
        "## Tasks\n- Add loans\n- ~~Add deposits~~\n- Add fines",
        "## Tasks\n- [ ] Add loans\n- [ ] <del>Add cards</del> (dropped)\n  - Take deposits\n- [ ] Add fines",
        "## Steps\n1. Add loans\n2. ~~Add deposits~~ → see #12\n3. Add fines",
        "## Tasks\n- Add loans\n- ~~Add deposits~~ Done in #3\n- Add fines",
        "## Loans\n- Add loans\n## ~~Cards~~\n- Take deposits\n## Fines\n- Add fines",
        "| ID | Requirement |\n|-|-|\n| FR-1 | Add loans |\n| ~~FR-2~~ | ~~Add deposits~~ |\n| FR-3 | Add fines |",
        "| Feature | Status |\n|-|-|\n| Add loans | Open |\n| Add deposits | ❌ Won't do |\n| Add fines | |",
        "| 功能 | 状态 |\n|-|-|\n| Add loans | 通过 |\n| Add deposits | 已拒绝 |\n| Add fines | 通过 |",
        "h2. Scope\n||Feature||Status||\n|Add loans|Open|\n|Add deposits|Rejected|\n|Add fines|Open|",
    ],
)
def test_what_is_struck_out_or_rejected_is_not_in_scope(plan, body):
    found = plan(f"Shop\n\n{body}\n")
    assert [holders(found, text, "what") for text in ("loans", "fines", "deposits")] == [[1], [2], []]
    assert [text for text in found["design"]["constraints"] if re.match("Not in scope: .*deposits", text)]


@pytest.mark.parametrize(
    ("step", "what"),
    [
        ("Keep loans for ~~7~~ 14 days", "Keep loans for 14 days."),
        ("~~Export as XML~~ Export as CSV", "Export as CSV."),
        ("Print `a ~~b~~ c` for ~5 or ~6 rows", "Print `a ~~b~~ c` for ~5 or ~6 rows."),
    ],
)
def test_what_replaces_struck_words_is_the_work(plan, step, what):
    assert whats(plan(f"# Shop\n\n## Steps\n1. {step}\n2. Add fines\n")) == [what, "Add fines."]


def test_a_row_about_what_the_program_rejects_is_a_criterion(plan):
    found = plan("# Add a limit\n\n## Acceptance criteria\n| Order | Status |\n|-|-|\n| Over 100 | Rejected |\n")
    assert found["slices"][0]["done_when"] == ["Over 100 — Status: Rejected"]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("yo can we get reminders? two books went missing", "yo can we get reminders?"),
        ("Any chance of a dark mode?", "Any chance of a dark mode?"),
        ("能加上提醒吗？丢了两本书。", "能加上提醒吗？"),
        (
            "# Reminders\n\nAny way to mail one for each late loan?",
            "Reminders. Any way to mail one for each late loan?",
        ),
        ("Is there a way to export?", "Is there a way to export?"),
        ("Lending is slow. Any way to batch it?", "Lending is slow. Any way to batch it?"),
        ("Add reminders. Is a week too long?", "Add reminders."),
        ("# Reminders\n\n## Open questions\n- Is a week too long?", "Reminders."),
        ("fix(parser): handle empty input\n\nIt crashed on an empty file.", "handle empty input (parser)."),
        ("feat(cli): dark mode (#12)", "dark mode (#12) (cli)."),
        ("store: rows are left open\n\nThey leak on each call.", "store: rows are left open."),
    ],
)
def test_a_question_or_the_opening_words_are_the_work_where_nothing_else_is(plan, text, what):
    assert whats(plan(text)) == [what]


def test_ticked_boxes_are_background(plan):
    found = plan("# Shop\n\n## Tasks\n### Store\n- [x] Add a table\n- [ ] Add an index\n### Page\n- [x] Add a form\n")
    assert whats(found) == ["Add an index."]
    assert all(f"Done already: Add a {name}" in found["slices"][0]["decisions_notes"] for name in ("table", "form"))


HEADINGS = [
    "Backend",
    "Frontend",
    "Oberfläche",
    "前端",
    "Goals",
    "Requirements",
    "Steps",
    "Acceptance criteria",
    "Constraints",
    "Out of scope",
    "Notes",
    "Problem",
    "Open questions",
    "Design",
    "Risks",
    "Phase {}: Launch",
    "User Story {} - Lend",
    "Expected behavior",
    "~~Coupons~~",
]
SENTENCES = [
    "Add {} to the list.",
    "The {} is slow today.",
    "Members can see {}.",
    "It should print {} twice.",
    "Why not {}?",
    "Keep {} as it is.",
    "Wir zeigen {} an.",
    "显示 {}。",
    "~~Drop {}.~~",
    "Call `{}` first.",
    "Show ~~{}~~ nothing.",
]
BLOCKS = ["{} {}\n", "- {}\n- {}\n", "1. {}\n   - {}\n", "- [x] {}\n- [ ] {}\n", "{}\n\n```\n{}\nend\n```\n", "| Name | Detail |\n|-|-|\n| {} | one |\n| two | {} |\n"]  # fmt: skip


@pytest.mark.parametrize("seed", range(30))
def test_nothing_of_a_request_is_dropped(library, seed):
    chance, marks = random.Random(seed), []

    def sentence():
        marks.append(f"mark{chr(97 + len(marks))}")
        return chance.choice(SENTENCES).format(marks[-1])

    text = f"# Add a shop\n\n{sentence()}\n\n"
    for number, heading in enumerate(chance.sample(HEADINGS, chance.randint(1, 4)), 1):
        blocks = (chance.choice(BLOCKS).format(sentence(), sentence()) for _ in range(chance.randint(1, 2)))
        text += f"## {heading.format(number)}\n\n" + "\n".join(blocks) + "\n"
    written = yaml.dump(library.add({"t.md": text}).plan("t.md", "--assume"))
    assert [mark for mark in marks if mark not in written] == [], text


def test_a_criterion_with_a_name_of_one_section_and_words_of_a_later_one_waits_for_both(plan):
    sections = "## Backend\n- Add `due_on` to loans\n- Store it\n\n## Frontend\n- Add a red badge\n- Add a picker\n"
    criteria = ["A loan whose `due_on` is past has a badge", "`due_on` is empty at first"]
    found = plan(f"# Due dates\n\n{sections}\n## Acceptance criteria\n- " + "\n- ".join(criteria))
    assert [piece["done_when"] for piece in found["slices"]] == [criteria[1:], criteria[:1]]
