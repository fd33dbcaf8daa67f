"""Starts the process, once the platform, the Python version and the encoding of file names will do."""

import gc
import os
import sys


def refuse_unsupported() -> None:
    """Exit with one line where groundrules cannot run. This file must stay readable to any Python 3."""
    if os.name != "posix" or sys.platform in ("win32", "emscripten", "wasi"):
        cause = "this platform is not supported: use Linux or macOS, or WSL on Windows"
    elif sys.version_info < (3, 11):  # noqa: UP036
        cause = "Python 3.11 or later is needed, and this is {}.{}".format(*sys.version_info)
    else:
        return
    print("groundrules:", cause, file=sys.stderr)
    raise SystemExit(2)


def start() -> int:
    refuse_unsupported()
    if sys.getfilesystemencoding() != "utf-8":
        # File names are UTF-8 whatever the locale, which Python can be told only as it starts.
        os.environ["PYTHONIOENCODING"] = sys.stderr.encoding  # the terminal keeps its own
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(200_000)  # imports make about that many objects, and leave the collector nothing to free
    from groundrules.cli.main import main

    try:
        return main()
    finally:
        gc.freeze()  # skips the collection of everything at exit, which is a twelfth of a short run


if __name__ == "__main__":
    if os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], "."):  # put there by `python -m`
        del sys.path[0]  # or a repository's `yaml.py` would be imported
    raise SystemExit(start())
