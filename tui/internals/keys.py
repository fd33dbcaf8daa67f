"""Makes keys take effect in the order in which they were typed.

Textual sends a letter straight to its widget but a binding round the app's queue, so keys that arrive together, as
they do over a slow link, overtake each other: Enter could take an answer before its last letters were in.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import TextArea

_PATIENCE_SECONDS = 0.5  # for a widget that is removed while we wait on it


class OrderedKeys:
    def __init__(self, app: App[None], dispatch: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._dispatch = dispatch
        self._events: deque[events.Event] = deque()
        self._arrived = asyncio.Event()

    def take(self, event: events.Event) -> bool:
        if is_input := isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._events.append(event)
            self._arrived.set()
        return is_input

    async def deliver(self) -> None:
        while await self._arrived.wait():
            try:
                while self._events:
                    await self._deliver_next()
            finally:  # also when a key quits the app
                self._arrived.clear()

    async def _deliver_next(self) -> None:
        screen, focused = self._app.screen, self._app.focused
        await self._dispatch(self._next(into_text=isinstance(focused, TextArea)))
        # Down to the widget, up through its ancestors, then whatever the binding posted.
        for node in (screen, *(focused or screen).ancestors_with_self, screen, self._app):
            await _caught_up(node)

    @property
    def is_idle(self) -> bool:
        return not self._arrived.is_set()

    def _next(self, into_text: bool) -> events.Event:
        """Take the next event. Letters that are already waiting go in together, so that a burst costs one repaint."""
        first = self._events[0]
        letters = ""
        while into_text and self._events and isinstance(key := self._events[0], events.Key) and key.is_printable:
            letters += key.character or ""
            self._events.popleft()
        return events.Paste(letters) if len(letters) > 1 else first if letters else self._events.popleft()


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        while node.is_running and not reached.is_set():
            await asyncio.wait([waiter := asyncio.ensure_future(reached.wait())], timeout=_PATIENCE_SECONDS)
            waiter.cancel()
