import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrules.drafting.reply import NoDraft, read

REPLY = {"slices": [{"title": 'Close the } and the "{"', "notes": "inner"}]}
TEXT = json.dumps(REPLY, indent=1)
DECOY = '{"questions": ["from a file"]}'
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def lines(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


FORMS = {
    "bare": TEXT,
    "fenced": f"```json\n{TEXT}\n```",
    "prose": f"Here it is: {TEXT} Tell me more.",
    "prose with braces": f'I read f() {{ return {{"a": b}}; }} and {{x}}, then "{{".\n{TEXT}\nUse {{}} or }}.\n{{}}\n',
    "after an example": f'<think>Like {{"questions": []}} or {{"slices": [...]}}</think>\n{TEXT}',
    "before a sketch": f'{TEXT}\nIt has the shape {{"slices": [...]}}.',
    "Claude, structured": lines({"type": "result", "is_error": False, "result": "Done", "structured_output": REPLY}),
    "Claude, text": lines({"type": "result", "result": f"Sure.\n```json\n{TEXT}\n```"}),
    "Claude, list": json.dumps([{"type": "system"}, {"type": "result", "result": TEXT}]),
    "Claude, stream": lines(
        {"type": "assistant", "message": {"role": "assistant", "content": [{"type": "text", "text": "Looking"}]}},
        {"type": "user", "message": {"role": "user", "content": [{"type": "text", "text": DECOY}]}},
        {"type": "result", "result": "", "structured_output": REPLY},
    ),
    "Codex": lines(
        {"type": "error", "message": "Reconnecting... 1/5"},
        {"type": "item.completed", "item": {"type": "agent_message", "text": DECOY}},
        {"type": "item.completed", "item": {"type": "agent_message", "text": TEXT}},
        {"type": "item.completed", "item": {"type": "command_execution", "aggregated_output": DECOY}},
        {"type": "turn.completed"},
    ),
    "Gemini": "Loaded cached credentials.\n" + json.dumps({"response": TEXT, "stats": {}}, indent=2),
    "Gemini, stream": lines(
        {"type": "message", "role": "user", "content": DECOY},
        {"type": "tool_result", "status": "error", "error": {"message": "no such file"}},
        {"type": "message", "role": "assistant", "content": TEXT[:9], "delta": True},
        {"type": "message", "role": "assistant", "content": TEXT[9:], "delta": True},
        {"type": "result", "status": "success"},
    ),
    "OpenAI": lines({"choices": [{"message": {"role": "assistant", "content": TEXT}}]}),
    "OpenAI, responses": lines({"error": None, "output": [{"role": "assistant", "content": [{"text": TEXT}]}]}),
    "Ollama": lines({"message": {"content": TEXT}, "done": True}),
    "Ollama, stream": lines(*({"response": piece, "done": False} for piece in TEXT), {"response": "", "done": True}),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_reply_is_found(form):
    assert read(FORMS[form].encode()) == (REPLY, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reply_may_be_saved_with_a_byte_order_mark(encoding):
    assert read(TEXT.encode(encoding)).data == REPLY


@pytest.mark.parametrize(
    "printed",
    ["{}", " { }\r\n", "```json\n{}\n```", "Nothing to ask.\n{}", '{"structured_output": {}}', '{"result": "{}"}'],
)
def test_an_empty_object_is_an_empty_reply(printed):
    assert read(printed.encode()).data == {}


@pytest.mark.parametrize(("spent", "cost"), [(0.25, 0.25), (0, 0.0), ("1", None), (-1, None), (float("nan"), None)])
def test_the_cost_is_given_where_it_is_reported(spent, cost):
    assert read(lines({"type": "result", "result": TEXT, "total_cost_usd": spent}).encode()).cost == cost


FAILURES = [
    (" \n", "printed nothing"),
    (lines({"type": "result", "result": ""}), "printed nothing"),
    ("I would use {} here.", "printed no valid JSON (line 1: Expecting value)"),
    ('Here:\n{"questions":\n[1,,]}', "printed no valid JSON (line 3: Expecting value)"),
    (TEXT[:-5], "printed no valid JSON (line 6: Expecting ',' delimiter)"),
    ('Like {"notes": []}:\n' + TEXT[:-5], "printed no valid JSON (line 7: Expecting ',' delimiter)"),
    ('{"project": oops,\n"a":\n{}\n}', "printed no valid JSON (line 1: Expecting value)"),
    ("[1]", "printed JSON without questions, slices, notes or a project"),
    ('{"answer": 42}', "printed JSON without questions, slices, notes or a project"),
    (
        lines({"type": "message", "role": "user", "content": DECOY}),
        "printed JSON without questions, slices, notes or a project",
    ),
    ('{"a":' * 100_000, "printed no JSON that can be read"),
    ("[" * 100_000, "printed no JSON that can be read"),
    ('{"a": x ' * 500_000, "printed no valid JSON (line 1: Expecting value)"),
    ("{" * 2_000_000, "printed no valid JSON (line 1: Expecting property name enclosed in double quotes)"),
    (lines({"type": "result", "is_error": True, "result": "Not logged in · Please run /login"}), "is not logged in"),
    (lines({"type": "result", "is_error": True, "subtype": "error_max_turns"}), "used up its turns"),
    (
        lines({"type": "result", "is_error": True, "result": f"Bad\n{TOKEN}\x1b"}),
        "reported an error (Bad (masked)\\x1b)",
    ),
    (lines({"type": "turn.failed", "error": {"message": "Overloaded"}}), "reported an error (Overloaded)"),
    (lines({"error": "model not found"}), "reported an error (model not found)"),
]


@pytest.mark.parametrize(("printed", "why"), FAILURES, ids=range(len(FAILURES)))
def test_what_is_no_reply_is_named(printed, why):
    with pytest.raises(NoDraft) as failure:
        read(printed.encode())
    assert str(failure.value) == why


KEYS = st.from_regex("type|result|error|message|content|role|item|text|choices|output|subtype|notes", fullmatch=True)
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "assistant", "result", "error", "agent_message", "{}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.binary() | st.dictionaries(KEYS, VALUES).map(lambda event: json.dumps(event).encode()))
def test_anything_gives_a_reply_or_a_reason(printed):
    try:
        assert isinstance(read(printed).data, dict)
    except NoDraft as failure:
        assert str(failure).startswith(("printed ", "reported "))
