"""Keys take effect in the order in which they were typed.

Textual sends a letter straight to its widget but a binding round the app's queue, so keys that arrive together, as
they do over a slow link, overtake each other: Enter could take an answer before its last letters were in.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 0.5  # for a widget that is removed while we wait on it


class OrderedKeys:
    def __init__(self, app: App[None], dispatch: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._dispatch = dispatch
        self._waiting: asyncio.Queue[events.Event] = asyncio.Queue()

    def take(self, event: events.Event) -> bool:
        if is_input := isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._waiting.put_nowait(event)
        return is_input

    async def deliver(self) -> None:
        while True:
            event = await self._waiting.get()
            try:
                screen, focused = self._app.screen, self._app.focused
                await self._dispatch(event)
                # Down to the widget, up through its ancestors, then whatever the binding posted.
                for node in (screen, *(focused or screen).ancestors_with_self, screen, self._app):
                    await _caught_up(node)
            finally:
                self._waiting.task_done()

    async def idle(self) -> None:
        await self._waiting.join()


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        while node.is_running and not reached.is_set():
            await asyncio.wait([waiter := asyncio.ensure_future(reached.wait())], timeout=_PATIENCE_SECONDS)
            waiter.cancel()
