"""The registry of flows is the only list of them, and a flow is loaded only when it runs."""

import subprocess
import sys

from groundrules.flows.registry import FLOWS
from support import REPOSITORY

LOADED = """
import sys
from groundrules.cli.main import main
main(["questions", "init"])
print(*sorted({name.split(".")[2] for name in sys.modules if name.startswith("groundrules.flows.")}))
"""


def test_every_flow_has_its_row_and_its_command():
    source = REPOSITORY / "groundrules"
    assert {file.parent.name for file in source.glob("flows/*/flow.py")} == FLOWS.keys()
    assert all((source / folder / f"{name}.py").is_file() for name in FLOWS for folder in ("cli", "cli/runs"))


def test_init_loads_no_other_flow(shelf):
    run = subprocess.run([sys.executable, "-c", LOADED], cwd=shelf.root, capture_output=True, text=True, check=True)
    assert FLOWS.keys() & run.stdout.splitlines()[-1].split() == {"init"}
