"""The files that a request touches, as its plan and its brief give them."""

import pytest
import yaml

from groundrules.plans.gaps import NONE_STATED, STAND_IN

PADDING = {f"shop/part{n}.py": f"def part{n}():\n    return {n}\n" for n in range(30)}
SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "Makefile": "test:\n\tpytest\n",
    "shop/util.py": "def net_price(p):\n    return p\n\n\ndef total(p):\n    return p\n",
    "shop/cart.py": "from shop.util import net_price, total\n\n\ndef cart_sum(items):\n    return net_price(items)\n",
    "shop/invoice.py": "from . import util\n\n\ndef invoice_line(p):\n    return util.net_price(p)\n",
    "shop/stock.py": "def count(items):\n    total = len(items)\n    return total\n",
    "admin/util.py": "def shout(text):\n    return text\n",
    "admin/page.py": "from admin.util import shout\n",
    "tests/test_cart.py": "from shop.cart import cart_sum\n",
    "tests/test_prices.py": "from shop.util import net_price\n",
    "docs/usage.md": "# Usage\n\nCall `net_price`.\n",
    "CHANGELOG.md": "# Changes\n\n- Added `net_price`.\n",
}
USERS = {"shop/util.py", "shop/cart.py", "shop/invoice.py", "tests/test_prices.py", "docs/usage.md"}


@pytest.fixture
def shop(project):
    return project.add(SHOP | PADDING).commit()


def slices(project, text):
    return project.add({"t.md": text}).plan("t.md", "--assume", "--out", "plan.yaml")["slices"]


def sure(piece):
    return {path for path in piece["files"] if f"- Guessed file: {path}" not in piece["decisions_notes"]}


@pytest.mark.parametrize(
    "text",
    [
        "Rename `net_price` to `base_price`.",
        "Rename the helper function net_price() to base_price().",
        "`net_price` should be renamed, as it is not net.",
        "Move `net_price` into `shop/cart.py`.",
    ],
)
def test_a_rename_or_a_move_lists_every_user_but_not_the_changelog(shop, text):
    [piece] = slices(shop, text)
    assert sure(piece) == USERS
    assert "- Look at: shop/invoice.py:5 (uses `net_price`)" in piece["decisions_notes"]


@pytest.mark.parametrize(
    "text", ["Make `net_price` round up.", "Make `net_price` round up, and do not rename `net_price`."]
)
def test_other_work_on_a_name_only_tells_of_its_users(shop, text):
    [piece] = slices(shop, text)
    assert sure(piece) == {"shop/util.py"}
    assert all(path in piece["decisions_notes"] for path in USERS)


def test_a_ticket_among_the_docs_hides_only_itself(shop):
    plan = shop.add({"docs/t.md": "Rename `net_price` to `base_price`."}).plan("docs/t.md")
    assert sure(plan["slices"][0]) == USERS


def test_a_plain_word_counts_only_where_its_file_is_imported(shop):
    assert sure(slices(shop, "Rename `total` to `amount`.")[0]) == {"shop/util.py", "shop/cart.py"}


def test_a_moved_file_lists_those_that_import_it_and_not_its_namesakes(shop):
    found = sure(slices(shop, "Move shop/util.py to shop/prices.py.")[0])
    assert found == USERS - {"docs/usage.md"} | {"shop/prices.py"}


@pytest.mark.parametrize(
    ("home", "user", "stranger"),
    [
        (
            ("pay/fee.go", "package pay\n\nfunc Charge() {}\n"),
            ("cmd/run.go", "package main\n\nfunc run() { pay.Charge() }\n"),
            ("cmd/cell.go", "package main\n\nfunc cell() { battery.Charge() }\n"),
        ),
        (
            ("src/fee.ts", "export function Charge() {}\n"),
            ("src/ui/run.ts", "import {\n  Charge,\n} from '../fee';\n"),
            ("src/ui/cell.ts", "import { Charge } from 'battery';\n"),
        ),
        (
            ("src/pay/Charge.java", "package pay;\n\npublic class Charge {}\n"),
            ("src/pay/Run.java", "package pay;\n\nclass Run { Charge c; }\n"),
            ("src/car/Cell.java", "package car;\n\nclass Cell { Charge c; }\n"),
        ),
        (
            ("src/fee.rs", "pub struct Charge;\n"),
            ("src/run.rs", "use crate::fee::Charge;\n"),
            ("src/cell.rs", "use battery::Charge;\n"),
        ),
        (
            ("app/models/charge.rb", "class Charge\nend\n"),
            ("app/jobs/run.rb", "Charge.create\n"),
            ("app/jobs/cell.rb", "Recharge.create\n"),
        ),
    ],
)
def test_users_are_found_in_each_language(project, home, user, stranger):
    project.add(dict([home, user, stranger])).commit()
    assert sure(slices(project, "Rename `Charge` to `Fee`.")[0]) == {home[0], user[0]}


def test_the_class_before_a_name_picks_its_file_and_a_stranger_picks_none(shop):
    shop.add({f"shop/{name}.py": f"class {name.title()}:\n    def ship_it(self): ...\n" for name in ("box", "bag")})
    assert sure(slices(shop, "Rename `Bag.ship_it` to `send`.")[0]) == {"shop/bag.py"}
    assert not sure(slices(shop, "# Crates\n\nRename `Crate.ship_it` to `send`.")[-1]) & {"shop/bag.py", "shop/box.py"}


@pytest.mark.parametrize(
    "name",
    [
        "`PriceList::netOf()`",
        "`PriceList.netOf`",
        "`PriceList#netOf`",
        "`Shop\\PriceList::netOf()`",
        "PriceList::netOf()",
        "PriceList#netOf",
    ],
)
def test_a_renamed_method_lists_its_own_users_and_not_those_of_its_class(shop, name):
    files = {
        "src/PriceList.php": "<?php\nclass PriceList\n{\n    public function netOf() {}\n}\n",
        "src/Till.php": "<?php\nfunction ring(PriceList $list) { $list->netOf(); }\n",
        "src/Shelf.php": "<?php\nfunction label(PriceList $list) {}\n",
    }
    [piece] = slices(shop.add(files).commit(), f"Rename {name} to `baseOf()` everywhere.")
    assert sure(piece) == {"src/PriceList.php", "src/Till.php"}
    assert "Also used" not in piece["decisions_notes"]


WEB = {
    "web/shop/util.ts": "export function net_price(p) {}\n",
    "web/page.svelte": '<script>\n  import { net_price } from "./shop/util"\n</script>\n',
}


@pytest.mark.parametrize("web", [WEB, {"web/page.ts": "show(row.net_price);\n"}])
def test_a_rename_in_a_named_file_keeps_to_its_language(shop, web):
    shop.add(web | {"tests/test_till.py": 'patch("shop.cart.net_price")\n'}).commit()
    found = sure(slices(shop, "Rename `net_price` to `base_price` in shop/util.py.")[0])
    assert found - {"docs/usage.md"} == USERS - {"docs/usage.md"} | {"tests/test_till.py"}


def test_a_moved_file_is_not_imported_from_another_language(shop):
    found = sure(slices(shop.add(WEB).commit(), "Move shop/util.py to shop/prices.py.")[0])
    assert found == USERS - {"docs/usage.md"} | {"shop/prices.py"}


@pytest.mark.parametrize(
    ("passage", "left_out"),
    [
        ("## Out of scope\n- The callers in admin/old", {"admin/old/till.py"}),
        ("## Out of scope\n- Everything under `admin/`, and shop/invoice.py", {"admin/old/till.py", "shop/invoice.py"}),
        ("Do not touch the copy of it in admin/old.", {"admin/old/till.py"}),
        ("## Out of scope\n- The signature of `cart_sum` in shop/cart.py", set()),
        ("## Out of scope\n- Tidying shop/util.py", set()),
        ("## Out of scope\n- Any other clean-up, except in admin/old", set()),
    ],
)
def test_no_file_is_listed_under_a_path_that_is_out_of_scope(shop, passage, left_out):
    shop.add({"admin/old/till.py": "from shop.util import net_price\n"}).commit()
    [piece] = slices(shop, f"# Prices\n\nRename `net_price` to `base_price`.\n\n{passage}\n")
    assert set(piece["files"]) == {*USERS, "admin/old/till.py"} - left_out


def test_a_private_name_of_go_has_no_users_in_another_folder(project):
    files = {
        "pay/fee.go": "package pay\n\nfunc netFee() {}\n",
        "pay/run.go": "package pay\n\nfunc run() { netFee() }\n",
        "cmd/show.go": "package main\n\nfunc show(netFee int) {}\n",
    }
    assert sure(slices(project.add(files).commit(), "Rename `netFee` to `baseFee`.")[0]) == {"pay/fee.go", "pay/run.go"}


def test_a_renamed_flag_lists_the_files_that_spell_it(shop):
    shop.add({"shop/cli.py": 'add_argument("--dry")\n', "docs/cli.md": "Use --dry.\n", "shop/x.py": '"--dry-run"\n'})
    assert sure(slices(shop, "Rename `--dry` to `--preview`.")[0]) == {"shop/cli.py", "docs/cli.md"}


def test_a_file_that_changes_with_the_best_match_is_a_guess_and_a_busy_test_is_none(shop):
    shop.add({"shop/receipt.py": "def print_receipt():\n    pass\n", "web/paper.css": "", "tests/test_all.py": ""})
    for n in range(5):
        files = ("shop/receipt.py", "web/paper.css", "tests/test_all.py")
        shop.add({path: f"{shop.read(path)}# {n}\n" for path in files}).commit(f"step {n}")
    [piece] = slices(shop, "Print the date on each receipt.")
    assert piece["files"] == ["shop/receipt.py", "web/paper.css"]
    assert "- Guessed file: web/paper.css (changed with shop/receipt.py in 5 of 5 commits)" in piece["decisions_notes"]
    assert "test_all" not in piece["tests"]
    brief = shop.run("next", "--plan", "plan.yaml", "--assume").out
    assert "- `web/paper.css` (changed with" in brief.partition("Guesses, so check each")[2]


def test_an_old_migration_is_never_a_guess(shop):
    shop.add({"shop/migrations/0001_invoice_line.py": "def add_invoice_line():\n    pass\n"})
    assert slices(shop, "Add a note to each invoice line.")[0]["files"] == ["shop/invoice.py"]


def test_a_test_that_only_shares_words_or_a_helpers_name_covers_nothing(shop):
    shop.add({"tests/test_gift_wrap.py": "# gift wrap\n", "tests/util.py": "x = 1\n"})
    [piece] = slices(shop, "Offer gift wrap in admin/util.py.")
    assert piece["tests"] == "Add tests. Run `make test`."


def test_a_reason_never_quotes_a_value_of_the_code(shop):
    value = "qZ7xKw9PlmT3"
    shop.add({"shop/mail.py": f'def send_mail():\n    log_in("{value}")\n', "shop/post.py": f'mail("{value}")\n'})
    shop.commit().add({"t.md": "Send mail twice."})
    offered = shop.run("questions", "plan", "t.md", answers={"intake.complexity": "complex", "slices": False, "intake.problem": "x", "intake.constraints": "y", "sufficiency-no-outcome": "It sends 2", "slice-1/requirements.0": "fix"}).out  # fmt: skip
    assert "shares rare words with shop/mail.py" in offered and value not in offered


GENERATED = {
    "api/order.proto": "message Order {}\n",
    "api/order.pb.go": '// Code generated by running "make proto". DO NOT EDIT.\n// source: api/order.proto\npackage api\n',
    "web/show.go": 'package web\n\nimport (\n\t"shop/api"\n)\n',
}


def test_a_generated_file_comes_with_its_command_and_before_those_that_import_it(shop):
    text = "# Notes\n\n## Tasks\n- Show the note in web/show.go\n- Add a note to api/order.proto\n"
    first, second = slices(shop.add(GENERATED).commit(), text)
    assert second["files"] == ["api/order.proto", "api/order.pb.go"] and second["risk"] == "High"
    assert "- Generated files: do not edit api/order.pb.go by hand; run `make proto`" in second["decisions_notes"]
    assert (first["deps"], second["deps"]) == ([2], [])
    assert "slice 2, as it generates api/order.pb.go, which this imports" in first["decisions_notes"]


@pytest.mark.parametrize(
    ("tasks", "deps"),
    [
        (
            ["Describe both in docs/usage.md", "Add `a_b` to shop/cart.py", "Add `c_d` to shop/stock.py"],
            [[2, 3], [], []],
        ),
        (["Read the fee in shop/cart.py", "Add the fee in shop/migrations/0002_fee.py"], [[2], []]),
        (["Add `fee_rate` to shop/stock.py", "Show `fee_rate` in admin/page.py"], [[], [1]]),
        (["Add `a_b` to shop/util.py", "Add `c_d` to shop/cart.py"], [[], [1]]),  # one imports the other
        (["Add `a_b` to shop/cart.py", "Add `c_d` to shop/cart.py"], [[], [1]]),
        (["Let members save a wish", "Send a weekly digest", "Offer gift wrap"], [[], [1], [2]]),  # nobody knows
    ],
)
def test_an_order_that_the_request_leaves_open_follows_the_facts(shop, tasks, deps):
    assert [piece["deps"] for piece in slices(shop, "# Extras\n\n## Tasks\n- " + "\n- ".join(tasks))] == deps


def test_a_slice_with_a_criterion_for_the_whole_waits_for_the_others(shop):
    tasks = "- Add `a_b` to shop/cart.py\n- Add `c_d` to shop/stock.py"
    assert slices(shop, f"# Extras\n\n## Tasks\n{tasks}\n\n## Done when\n- The page shows 2 rows\n")[1]["deps"] == [1]


def test_a_criterion_for_the_whole_goes_to_the_slice_that_is_built_last(shop):
    tasks = "- Show the fee in shop/cart.py\n- Add the fee in shop/migrations/0002_fee.py"
    first, second = slices(shop, f"# Fees\n\n## Tasks\n{tasks}\n\n## Done when\n- The page shows 2 rows\n")
    assert (first["deps"], first["done_when"]) == ([2], ["The page shows 2 rows"])
    assert second["done_when"][0].endswith(STAND_IN)


def test_a_criterion_with_a_route_goes_to_the_later_slice_that_has_a_part_of_it(shop):
    steps = "1. Add `giftNote` to the order.\n2. Expose it in the order API.\n3. Print it on the order's invoice.\n"
    criteria = ["GET /api/orders/{id} returns `giftNote`.", "`giftNote` is empty at first."]
    found = slices(shop, f"# Notes\n\n## Steps\n{steps}\n## Acceptance criteria\n- {criteria[0]}\n- {criteria[1]}\n")
    assert [piece["done_when"] for piece in found[:2]] == [criteria[1:], criteria[:1]]


@pytest.mark.parametrize(
    ("step", "risk"),
    [
        ("Add a note to `GiftOrder`, with a migration.", "High"),
        ("Add a note to `GiftOrder`, without a migration.", "Med"),
        ("Finish the migration of `cart_sum` to decimals.", "Low"),
    ],
)
def test_a_migration_that_is_yet_to_be_written_is_of_high_risk(shop, step, risk):
    model = "from django.db import models\n\n\nclass GiftOrder(models.Model):\n    pass\n"
    assert slices(shop.add({"shop/models.py": model}).commit(), step)[0]["risk"] == risk


def test_a_stated_order_stands(shop):
    text = "# Extras\n\n## Steps\n1. Describe it in docs/usage.md\n2. Add the fee in shop/migrations/0002_fee.py\n"
    assert [piece["deps"] for piece in slices(shop, text)] == [[], [1]]


def test_many_users_raise_the_risk(shop):
    shop.add({f"shop/user{n}.py": "from shop.cart import cart_sum\n" for n in range(10)})
    [piece] = slices(shop, "Make `cart_sum` in shop/cart.py round up.")
    assert piece["risk"] == "Med" and "`cart_sum` is used in 10 other files" in piece["decisions_notes"]


def test_the_ticket_is_not_its_own_best_match(shop):
    text = "Show the invoice line in bold\n\nIt should be bold.\n"
    piped = shop.add({"inbox.md": text}).plan("--brief", text, "--assume")["slices"][0]
    assert piped["files"][0] == slices(shop, text)[0]["files"][0] == "shop/invoice.py"


@pytest.mark.parametrize("source", ["t.md", "--brief=Add zip files to the export"])
def test_what_nobody_gave_is_assumed_in_a_valid_plan(project, source):
    plan = project.add({"t.md": "Add zip files to the export"}).plan(source, "--assume", "--out", "plan.yaml")
    assert NONE_STATED not in project.read("plan.yaml") and project.run("validate", "plan.yaml").code == 0
    assert (
        plan["slices"][0]["done_when"]
        == plan["design"]["problem"].split("\n")
        == [f"Add zip files to the export{STAND_IN}"]
    )
    assert project.plan("--amend", "plan.yaml", answers={"slice-1/donewhen.1": "It makes a.zip"})["slices"][0][
        "done_when"
    ] == ["It makes a.zip"]


def test_a_brief_says_each_thing_once_and_links_the_ticket(shop):
    said = ["Totals are off by a cent", "Make `net_price` round half up", "`net_price(0.125)` returns 0.13"]
    slices(shop, f"# Rounding\n\n{said[0]}.\n\n## Goal\n{said[1]}.\n\n## Done when\n- {said[2]}\n")
    brief = shop.run("next", "--plan", "plan.yaml", "--assume").out
    assert [brief.count(text) for text in ("Rounding", *said, "make test")] == [1] * 5
    assert "The whole request is in `t.md`." in brief and STAND_IN not in brief


def test_a_placeholder_of_an_earlier_plan_gets_a_warning_and_stays_out_of_the_brief(shop):
    slices(shop, "Make `net_price` round up.")
    plan = yaml.safe_load(shop.read("plan.yaml"))
    plan["slices"][0] |= {"done_when": [NONE_STATED], "decisions_notes": f"### Scope\n- State: {NONE_STATED}\n" * 2}
    [result] = (
        shop.add({"plan.yaml": yaml.safe_dump(plan)}).run("validate", "plan.yaml", "--json").json["result"]["plans"]
    )
    assert result["valid"] and [each["field"] for each in result["warnings"]] == ["slices[0].done_when"]
    brief = shop.run("next", "--plan", "plan.yaml", "--assume").out
    assert "net_price" in brief and NONE_STATED not in brief


def test_a_brief_points_to_its_own_step_in_the_ticket(shop):
    slices(shop, "# Two\n\n## Steps\n1. Add `a_b`.\n2. Add `c_d`.\n\n## Done when\n- `c_d` returns 1\n")
    assert "`t.md` (this slice: line 5)" in shop.run("next", "--plan", "plan.yaml", "--slice", 2, "--assume").out


def test_a_brief_has_its_own_title_where_the_plans_starts_alike(shop):
    slices(shop, "# Stock and export\n\n## Stock\n- Add `a_b`\n\n## Export\n- Add `c_d`\n")
    assert shop.run("next", "--plan", "plan.yaml", "--assume").out.startswith("# Stock\n")


def test_a_specs_shared_requirements_are_linked_and_its_sibling_specs_play_no_part(shop):
    stories = "".join(f"### User Story {n} - {name}\n\nShow the {name} in bold.\n\n" for n, name in ((1, "invoice"), (2, "cart")))  # fmt: skip
    rules = "".join(f"- **FR-00{n}**: The system MUST keep rule {n}\n" for n in range(1, 9))
    spec = f"# Bold\n\n{stories}## Requirements\n\n{rules}"
    shop.add({"specs/002/spec.md": spec, "specs/001/spec.md": spec.replace("bold", "red")})
    plan = shop.plan("specs/002/spec.md", "--assume")
    brief = shop.run("next", "--assume").out
    assert plan["slices"][0]["files"] == ["shop/invoice.py"] and "keep rule 8" in plan["design"]["goals"][-1]
    assert "more goals, which it ties to no one slice" in brief and "keep rule" not in brief


STORY = """Totals are off

<!-- Describe the bug. -->
For one book it works:

```python
>>> net_price(1)  # <!-- fine -->
1
```

But `net_price(0.125)` gives 0.12 instead of 0.13.

## Verify
I ran it twice.

## Acceptance criteria
- `net_price(0.125)` returns 0.13
"""


def test_a_story_stays_in_its_authors_order_and_its_criteria_stand_once(shop):
    slices(shop, STORY)
    brief = shop.run("next", "--plan", "plan.yaml", "--assume").out
    quoted = brief.partition("## The request\n\n")[2].partition("\n\n## ")[0]
    assert [line[2:] for line in quoted.split("\n")] == STORY.split("\n")[3:-4]
    assert brief.count("returns 0.13") == brief.count("instead of") == brief.count("\n## Verify") == 1


def test_what_the_gate_overruled_is_not_quoted(shop):
    text = "Late fees\n\nNobody pays today.\n\nA loan must last 14 days.\n\nA loan must last 21 days.\n"
    shop.add({"t.md": text}).plan("t.md", "--assume", answers={"coherence-ticket-conflict": "first"})
    brief = shop.run("next", "--assume").out
    assert "last 14 days" in brief and "Nobody pays" in brief and "21 days" not in brief.partition("## Decisions")[0]


def test_a_file_that_another_step_names_is_not_taken_in_for_its_history(shop):
    for number in range(12):
        shop.add({path: f"{SHOP[path]}# {number}\n" for path in ("shop/stock.py", "admin/page.py")}).commit()
    steps = "## Steps\n\n1. Count in dozens in `shop/stock.py`.\n2. Show a banner in `admin/page.py`.\n"
    assert [piece["files"] for piece in slices(shop, f"# Dozens\n\n{steps}")] == [["shop/stock.py"], ["admin/page.py"]]


def test_a_test_in_another_language_covers_nothing(shop):
    shop.add(
        {"web/api.ts": "export function rescanFiles() {}\n", "tests/test_git.py": 'URL = "/rescanFiles"\n'}
    ).commit()
    assert "tests/test_git.py" not in str(slices(shop, "Log each call in `web/api.ts`."))


def test_a_ticket_outside_the_repository_is_said_not_to_be_followed(shop):
    (ticket := shop.root.parent / "far.md").write_text("Make `net_price` round up.\n")
    assert "far.md is outside the repository" in shop.run("plan", ticket, "--assume", "--dry-run").err
