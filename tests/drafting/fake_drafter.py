"""A shell line that stands for an agent: it keeps its prompt, counts its calls, and prints what `file` holds."""

import shlex


class FakeDrafter:
    def __init__(self, folder):
        self.file, self._prompt, self._calls = (folder / name for name in ("reply.json", "prompt", "calls"))
        prompt, calls, reply = (shlex.quote(str(path)) for path in (self._prompt, self._calls, self.file))
        self.line = f"cat > {prompt}; echo >> {calls}; echo noise >&2; cat {reply} | cat"

    @property
    def prompt(self):
        return self._prompt.read_text()

    @property
    def calls(self):
        return len(self._calls.read_text()) if self._calls.exists() else 0
