"""Gets a draft in a thread of its own, so that the form can show how far it is and take a wish to stop."""

import threading
import time

from groundrules.session.navigator import Navigator

_PATIENCE_SECONDS = 1.0  # a saved or quick draft needs no page


class Waiting:
    def __init__(self, navigator: Navigator) -> None:
        assert navigator.session.drafting.assistant
        self.assistant, self._navigator = navigator.session.drafting.assistant, navigator
        self._started = time.monotonic()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._consult, daemon=True)
        self._thread.start()

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._started)

    def has_ended(self) -> bool:
        """Wait a moment, and tell whether the navigator has moved on. What went wrong in the thread is raised here."""
        self._thread.join(_PATIENCE_SECONDS)
        if self._failure:
            raise self._failure
        return not self._thread.is_alive()

    def _consult(self) -> None:
        try:
            self._navigator.consult()
        except Exception as error:
            self._failure = error
