"""Starts the process. Most of a headless run is imports, so they are kept cheap."""

import gc


def start() -> int:
    gc.set_threshold(50_000)  # imports leave the collector nothing to free
    from groundrules.cli.main import main
    from groundrules.system import git

    git.skip_object_layer()
    try:
        return main()
    finally:
        gc.freeze()  # spares a last collection of everything at exit


if __name__ == "__main__":
    raise SystemExit(start())
