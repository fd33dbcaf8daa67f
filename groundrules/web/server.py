"""Serves the form on the loopback address until it is submitted."""

import contextlib
import getpass
import os
import shlex
import signal
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from pathlib import Path

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request

from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Outcome
from groundrules.text.masking import Unmasked
from groundrules.web.form import Form
from groundrules.web.site import Site

_LOOPBACK = "127.0.0.1"
_LINGER_SECONDS = 0.5  # the second half of a double click still gets the last page


class _Handler(WSGIRequestHandler):
    timeout = 60

    def log(self, type: str, message: str, *args: object) -> None:
        """Log nothing, since a request's line holds the token."""


def serve(navigator: Navigator, tell: Callable[[str], None]) -> Outcome:
    if navigator.is_over:
        return navigator.outcome
    site = Site(Form(navigator))
    server = make_server(_LOOPBACK, 0, Request.application(site.respond), threaded=True, request_handler=_Handler)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        with contextlib.suppress(KeyboardInterrupt), _signals_interrupt(), announced(server.port, site.path, tell):
            site.over.wait()
            time.sleep(_LINGER_SECONDS)
    finally:
        site.close()
        server.shutdown()
    if site.failure:
        raise site.failure
    navigator.outcome.interrupted = not navigator.is_over
    return navigator.outcome


@contextlib.contextmanager
def announced(port: int, path: str, tell: Callable[[str], None]) -> Iterator[None]:
    """Say where the form is and, on a desktop, open it."""
    url = f"http://{_LOOPBACK}:{port}{path}"
    with contextlib.ExitStack() as cleanup:
        if connection := os.environ.get("SSH_CONNECTION"):
            tell(f"on your own machine, first run: {_forwarding(port, connection)}")
        elif _has_desktop() and sys.stdout.isatty() and sys.stderr.isatty():
            with contextlib.suppress(OSError):
                _open_in_browser(url, Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="groundrules-"))))
        tell(Unmasked(f"answer at {url}"))
        tell("waiting for the form; Ctrl+C stops, and keeps what was sent")
        yield


def _open_in_browser(url: str, private_folder: Path) -> None:
    """Open a page that leads to `url`. Every user can read a browser's arguments, so the token stays out of them."""
    page = private_folder / "open.html"
    page.touch(0o600)
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={url}"><a href="{url}">Go on</a>\n')
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()  # some browsers block


def _forwarding(port: int, connection: str) -> str:
    """Make the ssh command. `connection` is the client's address and port, then the server's."""
    address, ssh_port = ["HOST", "22", *connection.split()[2:4]][-2:]
    options = [] if ssh_port == "22" else ["-p", ssh_port]
    return shlex.join(["ssh", "-L", f"{port}:{_LOOPBACK}:{port}", "-N", *options, f"{getpass.getuser()}@{address}"])


def _has_desktop() -> bool:
    """Tell whether there is a desktop. Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform == "darwin" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@contextlib.contextmanager
def _signals_interrupt() -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
