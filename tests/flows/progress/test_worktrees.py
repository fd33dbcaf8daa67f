"""The worktrees of one repository share who has which slice."""

import json
import subprocess
import sys

from groundrules.tui.overview import OverviewApp
from shop import CART, COUNT, INVOICE, SLICES, TOTAL, UTIL
from support import loaded, press, screen_text, showing


def test_a_slice_that_one_worktree_took_is_not_handed_to_another(shop):
    one, two = shop.worktree("one"), shop.worktree("two")
    assert [one.next(), two.next(), one.next(), two.next(), shop.next()] == [1, 2, 1, 2, None]
    assert [(row["state"], row["holders"][0]["branch"]) for row in shop.rows().values()] == [
        ("in_progress", "one"),
        ("in_progress", "two"),
    ]
    assert f"taken by {one.root} (branch one) since " in two.run("status").out
    assert one.git("status", "--porcelain") == ""


def test_calls_at_one_moment_get_a_slice_each(shop):
    shop.planned(*SLICES, {"what": "Round prices.", "files": [UTIL]})
    roots = [shop.worktree(name).root for name in "abc"]
    line = [sys.executable, "-m", "groundrules", "next", "--assume", "--json"]
    calls = [subprocess.Popen(line, cwd=root, stdout=subprocess.PIPE) for root in roots]
    assert sorted(json.loads(call.communicate()[0])["result"]["slice"] for call in calls) == [1, 2, 3]


def test_asking_for_a_taken_slice_warns_and_does_not_take_it_away(shop):
    one = shop.worktree("one")
    one.next()
    assert "taken by" in shop.run("next", "--slice", 1, "--assume").err
    assert [holder["branch"] for holder in shop.rows()[1]["holders"]] == ["one"]


def test_a_slice_that_shares_no_file_with_a_taken_one_comes_first(shop):
    shop.planned(SLICES[0], {"what": "Skip gifts.", "files": [CART]}, SLICES[1])
    assert [shop.worktree(name).next() for name in "abc"] == [1, 3, 2]


def test_a_claim_can_be_released_from_any_worktree(shop):
    shop.worktree("one").next()
    result = shop.run("release", 1)
    assert result.code == 0 and "Released slice 1" in result.out
    assert shop.run("release", 1).out == "Nobody has slice 1.\n" and shop.next() == 1


def test_a_claim_ends_with_its_worktree_and_a_new_one_in_its_place_has_none(shop):
    one = shop.worktree("one")
    one.next()
    shop.git("worktree", "remove", one.root)
    assert shop.rows()[1]["holders"] == []
    assert shop.worktree("one") and shop.rows()[1]["state"] == "ready"


def test_what_is_done_on_a_branch_is_shown_and_waited_for(shop):
    one = shop.planned(SLICES[0], SLICES[1] | {"deps": [1]}).worktree("one")
    for step in (
        lambda: one.append(CART, COUNT).done(1),
        one.commit,
        lambda: shop.git("worktree", "remove", one.root),
    ):
        step()
        printed = shop.run("status").out
        assert "done on branch one, not merged here" in printed and "waits for 1 (not merged yet)" in printed
        assert shop.next() is None
    assert shop.run("release", 1).code == 1
    shop.git("merge", "-q", "one")
    assert shop.rows()[1]["state"] == "done" and shop.next() == 2


def test_a_done_that_was_undone_is_not_shared(shop):
    one = shop.worktree("one")
    one.append(CART, COUNT).done(1)
    one.run("undo", "--yes")
    assert shop.rows()[1]["holders"] == []


def test_work_that_was_merged_before_done_is_not_stale(shop):
    one = shop.planned({"what": "Round prices.", "files": [UTIL]}).worktree("one")
    one.next()
    one.append(UTIL, "DIGITS = 2\n").commit("wip")
    shop.git("merge", "-q", "one")
    shop.git("worktree", "remove", one.root)
    assert (shop.rows()[1]["state"], shop.rows()[1]["stale"]) == ("in_progress", [])
    assert "groundrules done 1" in shop.run("status").out and shop.done(1)["done"]


def test_merged_work_is_known_by_its_names_where_nobody_took_the_slice(shop):
    shop.append(CART, COUNT).append(INVOICE, "VERSION = 2\n").commit_as("colleague", "wip")
    assert [row["state"] for row in shop.rows().values()] == ["in_progress", "stale"]


def test_merged_work_that_renames_does_not_stop_the_gate(shop):
    shop.planned({"what": "Rename `invoice_line` to `invoice_row`.", "files": [INVOICE]}, SLICES[0])
    shop.add({INVOICE: "def invoice_row(p):\n    return str(p)\n"}).commit("wip")
    result = shop.run("next", "--json")
    assert result.json["result"]["slice"] == 2, result.err


def test_two_branches_finish_the_plan_when_they_are_merged(shop):
    one, two = shop.worktree("one"), shop.worktree("two")
    one.append(CART, COUNT).done(1)
    two.append(INVOICE, TOTAL).done(2)
    for branch in (one, two):
        shop.git("merge", "-q", "--no-edit", branch.commit().root.name)
    assert shop.run("status", "--json").json["result"] == {"plans": [], "finished": 1, "unreadable": []}


def test_a_worktree_learns_that_its_slice_was_planned_again_in_another(shop):
    one = shop.worktree("one")
    one.next()
    one.append(CART, COUNT)
    shop.add({"plan.yaml": shop.read("plan.yaml").replace(" 10", " 20").replace("meta:", "meta:\n  version: 2")})
    assert one.objections(1) == "the plan on main asks for something else now; `git merge main` brings that here"
    assert [row["stale"] for row in one.rows().values()] == [["the plan on main has changed"], []]
    assert "Do not build from it, as the plan on main" in one.run("next", "--slice", 1, "--assume").out
    shop.commit()
    one.git("merge", "-q", "main")
    assert one.objections(1) == "the work has `10`, as the slice once did, and not `20`"


def test_a_slice_that_is_done_on_a_branch_gets_a_follow_up_when_the_ticket_changes(shop):
    ticket = f"# Extras\n\n## Tasks\n\n- Add `cart_count` to `{CART}`, capped at 10.\n- Add `invoice_total` to `{INVOICE}`.\n"
    shop.git("rm", "-q", "plan.yaml")
    shop.add({"t.md": ticket}).commit().plan(shop.root / "t.md", "--assume", "--out", shop.root / "plan.yaml")
    one = shop.commit().worktree("one")
    one.append(CART, COUNT).commit("Add cart_count").append(CART, "LIMIT = 10\n").done(1)
    one.commit()
    printed = shop.add({"t.md": ticket.replace("10", "20")}).run("next", "--slice", 1, "--assume")
    assert "t.md has changed, which touches slice 1." in printed.err
    assert "Do not build from it, as t.md has changed." in printed.out and "20" not in printed.out
    shop.plan("--amend", shop.root / "plan.yaml", "--assume")
    shop.commit().git("merge", "-q", "--no-edit", "one")
    assert [row["state"] for row in shop.rows().values()] == ["done", "ready", "ready"]
    assert "since an earlier slice" in shop.objections(3)
    brief = shop.run("next", "--slice", 3, "--assume").out
    assert "capped at 20" in brief and "capped at 10" not in brief
    assert shop.add({CART: shop.read(CART).replace("10", "20")}).done(3)["done"]


def test_a_superseded_slice_is_not_counted_and_a_taken_one_is_called_so(shop):
    shop.add({"plan.yaml": shop.read("plan.yaml").replace("not_started", "superseded", 1)}).next()
    assert "0 of 1 done" in (printed := shop.run("status").out) and "2  taken  " in printed


def test_two_slices_of_one_number_are_both_shown_and_told(shop):
    printed = shop.add({"plan.yaml": shop.read("plan.yaml").replace("num: 2", "num: 1")}).run("status").out
    assert "cart_count" in printed and "invoice_total" in printed
    assert "same number, 1. To mend that: groundrules plan --amend plan.yaml --renumber" in printed


async def test_the_board_opens_a_slice_with_the_work_of_its_worktree(shop):
    one = shop.worktree("one")
    one.next()
    one.append(CART, COUNT)
    async with OverviewApp(shop.root).run_test(size=(120, 30), notifications=True) as pilot:
        await loaded(pilot)
        await press(pilot, "enter")
        await showing(pilot, "[ ] 12 items count as 10.")
        assert "taken by" in screen_text(pilot)
        await press(pilot, "tab")
        assert "## Done when" in screen_text(pilot)
        await press(pilot, "tab")
        assert "+ def cart_count(items):" in screen_text(pilot)
        await press(pilot, "r")
        await showing(pilot, "1 ready")
        await press(pilot, "down", "enter")
        await showing(pilot, "Nobody has taken it.")
        await press(pilot, "escape")
        assert "0 of 2 done" in screen_text(pilot)
    assert [row["holders"] for row in shop.rows().values()] == [[], []]
