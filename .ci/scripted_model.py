"""Plays a model on loopback, in the wire formats of Claude Code and Codex. It makes the moves that it is given."""

import contextlib
import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Event = dict[str, Any]
Move = str | tuple[str, dict[str, Any]]  # a message, or a tool's name and its arguments

USAGE = {"input_tokens": 1000, "output_tokens": 100}


def as_messages(move: Move, number: int) -> Iterator[Event]:
    if isinstance(move, str):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": move}
    else:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": move[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(move[1])}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": message | {"usage": USAGE}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    reason = "end_turn" if isinstance(move, str) else "tool_use"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": USAGE}
    yield {"type": "message_stop"}


def as_responses(move: Move, number: int) -> Iterator[Event]:
    if isinstance(move, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": move}]}
    else:
        item = {"type": "function_call", "call_id": f"call_{number}", "name": move[0], "arguments": json.dumps(move[1])}
    yield {"type": "response.created", "response": {"id": f"resp_{number}"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": USAGE | {"total_tokens": 1100}}}


FORMATS = {"/v1/messages": as_messages, "/v1/responses": as_responses}


class Model(ThreadingHTTPServer):
    """Answers each request with its next move. With no moves at all, it refuses as if nobody were logged in."""

    def __init__(self, moves: list[Move]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.moves = moves
        self.heard: list[str] = []  # the body of each request


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        model = self.server
        model.heard.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        events = FORMATS.get(self.path.partition("?")[0])
        if not (events and model.moves):
            self.send_error(401 if events else 404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events(model.moves.pop(0) if len(model.moves) > 1 else model.moves[0], len(model.heard)):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def playing(*moves: Move) -> Iterator[Model]:
    with Model(list(moves)) as model:
        threading.Thread(target=model.serve_forever, args=[0.05]).start()
        try:
            yield model
        finally:
            model.shutdown()
