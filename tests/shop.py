"""A small repository in which plans are followed."""

import yaml

from support import Project

CART, INVOICE, UTIL, TESTS = "shop/cart.py", "shop/invoice.py", "shop/util.py", "tests/test_cart.py"
COUNT = "\n\ndef cart_count(items):\n    return min(10, len(items))\n"
TOTAL = "\n\ndef invoice_total(lines):\n    return sum(lines)\n"
SHOP = {
    "README.md": "# shop\n\nSells books.\n",
    "pyproject.toml": '[project]\nname = "shop"\n',
    "Makefile": "test:\n\ttrue\n",
    UTIL: "def net_price(p):\n    return p\n",
    CART: "from shop.util import net_price\n\n\ndef cart_total(items):\n    return sum(map(net_price, items))\n",
    INVOICE: "def invoice_line(p):\n    return str(p)\n",
    TESTS: "from shop.cart import *\n\n\ndef test_total():\n    assert cart_total([1]) == 1\n",
}
SLICES = (
    {"what": "Add `cart_count`, capped at 10.", "files": [CART], "done_when": ["12 items count as 10."]},
    {"what": "Add `invoice_total`.", "files": [INVOICE], "done_when": ["Lines of 1 and 2 give 3."]},
)


class Shop(Project):
    def planned(self, *slices):
        common = {"why": "Serves G1.", "tests": "Add tests.", "effort": "S", "risk": "Low"}
        cards = [
            {
                "num": num,
                "title": card["what"].rstrip("."),
                **common,
                "done_when": ["`cart_total([])` returns 0."],
                **card,
            }
            | {"execution_status": "not_started"}
            for num, card in enumerate(slices or SLICES, 1)
        ]
        meta = {"id": "plan-00000001", "title": "Extras", "status": "active", "readiness": "passed"}
        design = {"problem": "Clerks count by hand.", "goals": ["Count for them"], "constraints": ["No new package"]}
        text = yaml.safe_dump({"meta": meta, "design": design, "slices": cards}, sort_keys=False)
        return self.add({"plan.yaml": text}).commit("Plan")

    def append(self, path, text):
        (self.root / path).write_text(self.read(path) + text)
        return self

    def commit_as(self, name, message):
        self.git("add", "-A")
        self.git("commit", "-qm", message, f"--author={name} <{name}@example.invalid>")
        return self

    def worktree(self, name):
        self.git("worktree", "add", "-q", self.root.parent / name)
        return Shop(self.root.parent / name, git=False)

    def done(self, num, *flags):
        return self.run("done", num, "--plan", "plan.yaml", "--yes", "--json", *flags).json["result"]

    def objections(self, num):
        return "; ".join(self.done(num, "--dry-run")["objections"])

    def next(self, *flags):
        return self.run("next", "--assume", "--json", *flags).json["result"]["slice"]

    def rows(self):
        return {row["num"]: row for row in self.run("status", "--json").json["result"]["plans"][0]["slices"]}

    def card(self, num):
        return yaml.safe_load(self.read("plan.yaml"))["slices"][num - 1]
