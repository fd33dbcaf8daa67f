"""Serving the form on the loopback address until it is submitted."""

import contextlib
import getpass
import os
import shlex
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request

from groundrules.runner.dialogue import Dialogue
from groundrules.runner.outcome import Outcome
from groundrules.web.form import Form
from groundrules.web.site import Site

_LOOPBACK = "127.0.0.1"
_LINGER_SECONDS = 0.5  # the second half of a double click still gets the last page


class _Handler(WSGIRequestHandler):
    timeout = 60

    def log(self, type: str, message: str, *args: object) -> None:
        """A request's line holds the token."""


def serve(dialogue: Dialogue, tell: Callable[[str], None]) -> Outcome:
    if dialogue.is_over:
        return dialogue.outcome
    site = Site(Form(dialogue))
    server = make_server(_LOOPBACK, 0, Request.application(site.respond), threaded=True, request_handler=_Handler)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        with contextlib.suppress(KeyboardInterrupt), _signals_interrupt():
            announce(server.port, site.path, tell)
            site.over.wait()
            time.sleep(_LINGER_SECONDS)
    finally:
        site.close()
        server.shutdown()
    if site.failure:
        raise site.failure
    dialogue.outcome.interrupted = not dialogue.is_over
    return dialogue.outcome


def announce(port: int, path: str, tell: Callable[[str], None]) -> None:
    url = f"http://{_LOOPBACK}:{port}{path}"
    if connection := os.environ.get("SSH_CONNECTION"):
        tell(f"on your own machine, first run: {_forwarding(port, connection)}")
    elif _has_desktop() and sys.stdout.isatty() and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # some browsers block
    tell(f"answer at {url}")
    tell("waiting for the form; Ctrl+C stops, and keeps what was sent")


def _forwarding(port: int, connection: str) -> str:
    """`connection` is the client's address and port, then the server's."""
    address, ssh_port = ["HOST", "22", *connection.split()[2:4]][-2:]
    options = ["-p", ssh_port] * (ssh_port != "22")
    return shlex.join(["ssh", "-L", f"{port}:{_LOOPBACK}:{port}", "-N", *options, f"{getpass.getuser()}@{address}"])


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@contextlib.contextmanager
def _signals_interrupt() -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
