"""What `done` takes as evidence that a slice was built."""

import pytest

from shop import CART, COUNT, INVOICE, TESTS, TOTAL, UTIL

ROUNDING = {"what": "Round prices in `net_price`.", "files": [UTIL]}
GUESSED = {
    "what": "Prices have too many digits.",
    "files": [CART],
    "decisions_notes": f"- Guessed file: {CART} (alike)",
}
OTHER_CODE = "VERSION = 2\n"


@pytest.mark.parametrize(
    "edit",
    [
        lambda shop: shop.append(UTIL, "# TODO: round\n"),
        lambda shop: shop.append(UTIL, "\n\n"),
        lambda shop: shop.add({UTIL: shop.read(UTIL).replace("return p", "return p  # round this")}),
        lambda shop: shop.add({UTIL: shop.read(UTIL).replace("\n", "\r\n")}),
        lambda shop: (shop.root / UTIL).chmod(0o755),
        lambda shop: shop.add({UTIL: "# Licence: MIT\n" + shop.read(UTIL)}).commit("Add licence headers"),
    ],
    ids=["comment", "blank", "end of line", "line ends", "mode", "committed header"],
)
def test_comments_blank_lines_and_modes_are_no_work(shop, edit):
    edit(shop.planned(ROUNDING))
    assert shop.objections(1) == f"only comments, blank lines or the mode changed in {UTIL}"
    assert shop.append(UTIL, "DIGITS = 2\n").objections(1) == ""


@pytest.mark.parametrize("what", ["Document `net_price`.", "docs(util): say what `net_price` leaves out."])
def test_a_comment_is_work_on_a_slice_of_documentation(shop, what):
    shop.planned({"what": what, "files": [UTIL]})
    assert "only comments" in shop.append(UTIL, "\n").objections(1)
    assert shop.append(UTIL, "# The price is without tax.\n").objections(1) == ""


def test_a_reworded_comment_is_work_on_a_typo_and_a_new_one_is_not(shop):
    shop.append(UTIL, "# Wihtout tax.\n").commit().planned({"what": "Fix a typo.", "files": [UTIL]}).next()
    assert "only comments" in shop.append(UTIL, "# TODO\n").objections(1)
    assert shop.add({UTIL: shop.read(UTIL).replace("Wiht", "With")}).objections(1) == ""


def test_a_word_of_prose_that_looks_like_a_name_is_not_missed(shop):
    shop.planned({"title": "Load safely", "what": "Use PyYAML's `safe_load`.", "files": [UTIL]})
    assert shop.append(UTIL, "load = safe_load\n").objections(1) == ""


def test_headers_on_more_files_than_are_usually_read_are_no_work(shop, monkeypatch):
    monkeypatch.setattr("groundrules.session.progress.attribution.MAX_READ", 1)
    shop.planned({"what": "Round prices.", "files": ["shop/"]})
    shop.add({path: "# Licence: MIT\n" + shop.read(path) for path in (CART, INVOICE, UTIL)}).commit("Add headers")
    assert shop.objections(1).startswith("only comments")


@pytest.mark.parametrize(("path", "is_done"), [("shop/py.typed", True), ("shop/rating.py", False)])
def test_an_empty_file_is_work_only_where_it_is_a_marker(shop, path, is_done):
    assert shop.planned({"what": "Make the file.", "files": [path]}).add({path: ""}).done(1)["done"] is is_done


def test_a_comment_is_no_work_on_a_file_that_a_finished_slice_changed(shop):
    shop.planned({"what": "Add `cart_count`.", "files": [CART]}, {"what": "Skip gifts.", "files": [CART]})
    assert shop.append(CART, COUNT).done(1)["done"]
    assert "since an earlier slice" in shop.append(CART, "# TODO\n").objections(2)
    assert "since an earlier slice" in shop.commit().worktree("other").append(CART, "# more\n").objections(2)


def test_two_slices_built_in_one_file_are_told_apart_by_their_names(shop):
    shop.planned({"what": "Add `cart_count`.", "files": [CART]}, {"what": "Add `invoice_total`.", "files": [CART]})
    shop.append(CART, COUNT + TOTAL)
    assert [shop.done(num)["done"] for num in (1, 2)] == [True, True]


def test_another_persons_commit_is_no_work(shop):
    shop.planned(ROUNDING).append(UTIL, OTHER_CODE).commit_as("colleague", "Name the version")
    assert "“Name the version” is by colleague" in shop.objections(1)
    assert "is by colleague" in shop.append(UTIL, "# TODO\n").objections(1)
    assert shop.append(UTIL, "DIGITS = 2\n").objections(1) == ""


@pytest.mark.parametrize(
    ("message", "code"),
    [("Round the prices", OTHER_CODE), ("Build slice 1", OTHER_CODE), ("wip", "net_price = round\n")],
    ids=["title", "number", "name"],
)
def test_another_persons_commit_counts_if_it_is_of_the_slice(shop, message, code):
    assert shop.planned(ROUNDING).append(UTIL, code).commit_as("colleague", message).objections(1) == ""


def test_ones_own_commit_from_before_the_brief_is_no_work(shop):
    shop.planned(ROUNDING).append(UTIL, OTHER_CODE).commit("Name the version").next()
    assert "came before the slice was handed out" in shop.objections(1)
    shop.append(UTIL, "DIGITS = 2\n").commit("wip").next()
    assert shop.objections(1) == ""


@pytest.mark.parametrize(
    "files",
    [{}, {"README.md": "Call `cart_count`.\n"}, {UTIL: "# cart_count\n"}, {TESTS: "assert cart_count([]) == 0\n"}],
    ids=["nowhere", "document", "comment", "test"],
)
def test_a_name_that_it_was_to_add_has_to_be_in_the_code(shop, files):
    assert shop.append(CART, OTHER_CODE).add(files).objections(1) == "`cart_count` is nowhere in the code"


def test_a_name_that_it_took_out_is_not_missed(shop):
    shop.planned({"what": "Rename `invoice_line` to `invoice_row`.", "files": [INVOICE]})
    assert shop.add({INVOICE: "def invoice_row(p):\n    return str(p)\n"}).objections(1) == ""


def test_a_flag_may_be_declared_without_its_dashes(shop):
    shop.planned({"what": "Add `--dry-run`.", "files": [CART]})
    assert "`--dry-run` is nowhere" in shop.append(CART, OTHER_CODE).objections(1)
    assert shop.append(CART, "def main(dry_run=False): ...\n").objections(1) == ""


def test_a_file_that_it_was_to_create_has_to_exist(shop):
    shop.planned({"what": "Keep ratings.", "files": ["shop/rating.py", CART]}).append(CART, OTHER_CODE)
    assert shop.objections(1) == "shop/rating.py has not been made"
    assert shop.add({"shop/rating.py": "STARS = 5\n"}).objections(1) == ""


def test_a_new_file_may_be_made_in_another_folder(shop):
    shop.planned({"what": "Keep ratings.", "files": ["shop/rating.py", CART]}).append(CART, OTHER_CODE)
    assert shop.add({"shop/models/rating.py": "STARS = 5\n"}).done(1, "--correct-files")["done"]
    assert shop.card(1)["files"] == [CART, "shop/models/rating.py"]


@pytest.mark.parametrize(
    ("what", "objection"),
    [("Round prices.", f"{UTIL} was deleted, which the slice does not ask for"), ("Remove the helpers.", "")],
)
def test_a_file_that_it_was_to_extend_is_not_deleted(shop, what, objection):
    (shop.planned({"what": what, "files": [UTIL]}).root / UTIL).unlink()
    assert shop.objections(1) == objection


def test_a_file_that_was_moved_is_not_deleted(shop):
    shop.planned(ROUNDING).git("mv", UTIL, "shop/prices.py")
    assert shop.append("shop/prices.py", "DIGITS = 2\n").objections(1) == ""


@pytest.mark.parametrize("entry", ["shop/{cart,util}.py", "shop/**/car*.py", "**/*.{py,pyi}", "shop/car?.py", "shop/"])
def test_patterns_in_files_match_as_in_a_shell(shop, entry):
    shop.planned({"what": "Add `cart_count`.", "files": [entry]})
    result = shop.append(CART, COUNT).done(1)
    assert result["done"] and result["outside"] == []


@pytest.mark.parametrize("path", ["README.md", TESTS])
def test_a_document_or_a_test_alone_builds_no_slice_of_code(shop, path):
    shop.planned(ROUNDING | {"files": [UTIL, "README.md", "tests/"]}).append(path, OTHER_CODE)
    assert shop.objections(1) == f"only {path} changed, and none of its code"


def test_work_in_the_right_file_is_taken_where_the_plan_guessed(shop):
    assert "none of its files" in shop.planned(GUESSED).objections(1)
    result = shop.append(UTIL, "DIGITS = 2\n").run("done", 1, "--yes")
    assert result.code == 0 and f"instead in: {UTIL}" in result.out and "--correct-files" in result.out
    assert shop.card(1)["files"] == [CART]
    assert shop.done(1, "--correct-files")["written"] and shop.card(1)["files"] == [UTIL]


def test_work_elsewhere_is_refused_where_the_plan_did_not_guess(shop):
    assert "none of its files" in shop.planned(ROUNDING).append(CART, "net_price = round\n").objections(1)


def test_another_slices_work_is_not_taken_for_a_guessed_one(shop):
    shop.planned(GUESSED, {"what": "Add `invoice_total`.", "files": [INVOICE]}).append(INVOICE, TOTAL)
    assert "none of its files" in shop.objections(1)
    shop.done(2)
    assert "none of its files" in shop.commit().worktree("other").objections(1)


def test_it_says_when_a_slice_asks_for_tests_and_none_changed(shop):
    assert "asks for tests, and none changed" in shop.append(CART, COUNT).run("done", 1, "--dry-run").err
    assert shop.append(TESTS, "# TODO\n").done(1, "--dry-run")["lacks_tests"]
    assert not shop.append(TESTS, "assert cart_count([]) == 0\n").done(1)["lacks_tests"]


@pytest.mark.parametrize("tests", ["The tests pass unchanged. Run `make test`.", "Try it by hand."])
def test_no_test_is_missed_where_none_is_asked_for(shop, tests):
    assert not shop.planned(ROUNDING | {"tests": tests}).append(UTIL, OTHER_CODE).done(1)["lacks_tests"]


@pytest.mark.parametrize(
    "rest", [", without using `itertools`.", " for names such as `JohnDoe`.", " so it is not slow."]
)
def test_a_name_to_avoid_or_an_example_is_not_missed(shop, rest):
    shop.planned({"what": f"Add `cart_count`{rest}", "files": [CART]})
    assert shop.append(CART, OTHER_CODE).objections(1) == "`cart_count` is nowhere in the code"
    assert shop.append(CART, COUNT).objections(1) == ""


def test_a_new_file_has_to_hold_code(shop):
    shop.planned({"what": "Keep ratings.", "files": ["shop/rating.py", "shop/__init__.py", CART]})
    shop.append(CART, OTHER_CODE).add({"shop/rating.py": "# TODO\n", "shop/__init__.py": ""})
    assert shop.objections(1) == "shop/rating.py has no code"


def test_a_file_that_it_was_to_remove_is_gone(shop):
    shop.planned({"what": f"Remove `{UTIL}`.", "files": [UTIL]})
    assert shop.append(UTIL, OTHER_CODE).objections(1) == f"{UTIL} is still there"


def test_a_guessed_file_that_the_ticket_names_gives_way_only_to_work_on_its_names(shop):
    shop.planned(GUESSED | {"why": f"Round in `cart_total` in `{CART}`."})
    assert "none of its files" in shop.append(UTIL, OTHER_CODE).objections(1)
    assert shop.append(UTIL, "cart_total = round\n").objections(1) == ""


def test_a_stray_file_is_no_work_where_the_plan_guessed(shop):
    shop.planned(GUESSED)
    briefs = {"brief.md": shop.run("next", "--assume").out, "brief.json": shop.run("next", "--assume", "--json").out}
    assert "none of its files" in shop.add(briefs | {".gitignore": "*.log\n"}).objections(1)
    assert shop.add({"settings.toml": "digits = 2\n"}).objections(1) == ""


def test_an_agent_may_commit_under_its_own_name_in_the_worktree_that_has_the_slice(shop):
    other = shop.planned(ROUNDING).worktree("other").append(UTIL, OTHER_CODE).commit_as("colleague", "wip")
    shop.next()
    shop.git("merge", "-q", other.root.name)
    assert "is by colleague" in shop.objections(1)
    assert shop.append(UTIL, "DIGITS = 2\n").commit_as("agent", "wip").objections(1) == ""


def test_work_that_has_the_value_of_an_earlier_wording_is_refused(shop):
    shop.append(CART, COUNT).commit().add({"plan.yaml": shop.read("plan.yaml").replace(" 10", " 20")})
    assert shop.objections(1) == "the work has `10`, as the slice once did, and not `20`"
    assert shop.add({CART: shop.read(CART).replace("10", "20")}).objections(1) == ""


RENAME = {"what": "Rename `net_price` to `base_price`.", "files": [UTIL, CART, "CHANGELOG.md", "web/till.ts"]}
RENAMED = "def base_price(p):\n    return p\n"


@pytest.fixture
def renaming(shop):
    others = {"CHANGELOG.md": "- Added `net_price`.\n", "web/till.ts": "export function net_price() {}\nnet_price();\n"}
    return shop.add(others).commit().planned(RENAME).add({UTIL: RENAMED})


def test_a_rename_that_leaves_a_caller_broken_is_refused(renaming):
    assert renaming.objections(1) == f"`net_price` is no longer defined, but is still used in {CART}:1, {CART}:5"


def test_an_old_name_may_stay_in_a_comment_a_string_a_changelog_and_another_language(renaming):
    cart = renaming.read(CART).replace("net_price", "base_price") + 'KEY = "net_price"  # once net_price\n'
    result = renaming.add({CART: cart}).done(1)
    assert result["done"] and result["unchecked"] == []


@pytest.mark.parametrize("alias", ["net_price = base_price\n", "def net_price(p):\n    return base_price(p)\n"])
def test_the_callers_of_an_alias_are_only_listed(renaming, alias):
    result = renaming.append(UTIL, alias).done(1)
    assert result["done"] and f"`net_price` is still in {CART}:1, {CART}:5" in result["unchecked"][0]


def test_a_plain_word_that_was_renamed_is_only_listed(shop):
    shop.add({UTIL: "def count(p):\n    return p\n", CART: "def ones(items):\n    return items.count(1)\n"}).commit()
    shop.planned({"what": "Rename `count` to `size`.", "files": [UTIL, CART]})
    result = shop.add({UTIL: "def size(p):\n    return p\n"}).done(1)
    assert result["done"]
    assert result["unchecked"] == [f"`count` is still in {CART}:2, where it may be an alias or a namesake"]


def test_a_new_file_of_a_draft_that_nobody_reviewed_is_reported_as_not_made(shop):
    shop.planned({"what": "Add `cart_count`.", "files": [CART, "shop/count.py"]})
    assumed = "meta:\n  open_assumptions: ['slice-1: drafted by an agent, and not reviewed: files']\n"
    shop.add({"plan.yaml": shop.read("plan.yaml").replace("meta:\n", assumed)}).commit()
    result = shop.append(CART, COUNT).done(1)
    assert result["done"] and result["unchecked"] == [
        "whether shop/count.py is needed: it has not been made, but nobody confirmed it, so that is no objection"
    ]
