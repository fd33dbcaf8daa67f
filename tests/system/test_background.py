import subprocess
import sys

import pytest

from groundrules.system.background import background


def test_the_result_or_the_error_comes_back():
    assert background(lambda: 6 * 7).result() == 42
    with pytest.raises(ZeroDivisionError):
        background(lambda: 1 / 0).result()


def test_the_process_ends_without_waiting_for_the_work():
    code = "import threading; from groundrules.system.background import background; background(threading.Event().wait)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
