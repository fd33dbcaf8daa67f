"""Answers HTTP requests for the form, one at a time, and refuses those that are not the user's."""

import base64
import hashlib
import re
import secrets
import threading

from werkzeug.exceptions import Forbidden, HTTPException, MethodNotAllowed, NotFound, ServiceUnavailable
from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

from groundrules.web.drawing import ON_INPUT, STYLE, draw
from groundrules.web.form import Form, Sent

MAX_BYTES = 4_000_000

_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")  # any port, since SSH may forward another
_STYLE_HASH, _ON_INPUT_HASH = (
    base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (STYLE, ON_INPUT)
)
_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    f"script-src 'unsafe-hashes' 'sha256-{_ON_INPUT_HASH}'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # under no-referrer a browser sends `Origin: null`
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Site:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._token = secrets.token_urlsafe(24)
        self._last: Sent | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        self.path = f"/?token={self._token}"
        self.over = threading.Event()
        self.failure: Exception | None = None

    def respond(self, request: Request) -> Response:
        request.max_content_length = request.max_form_memory_size = MAX_BYTES
        try:
            self._admit(request)
            sent = request.form if request.method == "POST" else None  # outside the lock: a client may stall
            response = self._in_turn(sent)
        except HTTPException as refusal:
            response = Response(f"{refusal.description}\n", refusal.code, mimetype="text/plain")
        response.headers.update(_HEADERS)
        return response

    def close(self) -> None:
        """Take no more requests, after waiting for a write that is under way."""
        with self._lock:
            self._is_closed = True

    def _admit(self, request: Request) -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not _HOST.fullmatch(host):
            raise Forbidden("This form answers only at 127.0.0.1 and localhost.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), self._token.encode()):
            raise Forbidden("Open the whole address that groundrules printed, with its token.")
        if (origin or request.method == "POST") and origin != f"http://{host}":
            raise Forbidden("This form takes requests only from its own pages.")
        if request.path != "/":
            raise NotFound("There is no such page.")
        if request.method not in ("GET", "HEAD", "POST"):
            raise MethodNotAllowed()

    def _in_turn(self, sent: Sent | None) -> Response:
        with self._lock:
            if self._is_closed:
                raise ServiceUnavailable("groundrules has stopped. See the terminal.")
            try:
                response = self._page(sent)
            except Exception as error:  # `serve` raises it again, for the command's error boundary
                self.failure, self._is_closed = error, True
                response = Response("An error stopped groundrules. See the terminal.\n", 500, mimetype="text/plain")
            if self.failure or self._form.is_over:
                response.call_on_close(self.over.set)
            return response

    def _page(self, sent: Sent | None) -> Response:
        form = self._form
        if sent is None:
            form.catch_up()
        if sent is not None and sent.get("action") == "hold":
            if sent.get("page") == str(form.serial):
                form.hold(sent)
            return Response(status=204)
        is_repeat = sent == self._last  # a double click
        if sent is not None and not (is_repeat or form.is_over):
            if sent.get("page") != str(form.serial):
                typed = [text for name, text in sent.items() if name.startswith("text-") and text.strip()]
                return Response(draw(form, [text.replace("\r\n", "\n") for text in typed]), 409, mimetype="text/html")
            self._last = sent
            form.submit(sent)
        if sent is None or form.is_over:
            return Response(draw(form), mimetype="text/html")
        # Without a fragment of its own, a redirect inherits that of the page before.
        place = "cursor" if form.edits.cursor else "preview" if sent.get("action") == "refresh" else "top"
        return redirect(f"{self.path}#{'top' if form.errors or form.notices else place}", 303)
