"""Git's binary patch, which can point to bytes of the old file and so need not hold them."""

import base64
import hashlib
import itertools
import re
import string
import zlib
from collections.abc import Iterator

from groundrules.text.encoding import exact_encoding_of
from groundrules.text.masking import MASK, spans

_LINE_BYTES, _INSERT_BYTES, _COPY_BYTES = 52, 0x7F, 0xFFFFFF  # the most that the format allows of each
_LENGTHS = f" {string.ascii_uppercase}{string.ascii_lowercase}"


def binary_patch(before: bytes | None, after: bytes | None, object_format: str) -> str:
    """Return what follows the `diff --git` header. A secret that the old file lacks is masked in the new one."""
    old, pieces = before or b"", list(_pieces(before or b"", after or b""))
    new = b"".join(piece for piece, _ in pieces)
    data = _size(len(old)) + _size(len(new)) + b"".join(itertools.chain(*itertools.starmap(_steps, pieces)))
    kind, data = ("delta", data) if new else ("literal", b"")
    packed = zlib.compress(data)
    chunks = (packed[start : start + _LINE_BYTES] for start in range(0, len(packed), _LINE_BYTES))
    body = "".join(f"{_LENGTHS[len(chunk)]}{base64.b85encode(chunk, pad=True).decode()}\n" for chunk in chunks)
    ids = (_object_id(side, object_format) for side in (before, None if after is None else new))
    return f"index {'..'.join(ids)}\nGIT binary patch\n{kind} {len(data)}\n{body}\n"


def _pieces(old: bytes, new: bytes) -> Iterator[tuple[bytes, int]]:
    """Yield the parts of the new file, each with its place in the old one, or -1."""
    encoding, lines = exact_encoding_of(new), old.splitlines(keepends=True)
    text = new.decode(encoding, "replace")
    secrets = sorted({text[start:end].encode(encoding) for start, end in spans(text)}, key=len, reverse=True)
    cut = re.compile(b"(%b)" % (b"|".join(map(re.escape, secrets)) or b"(?!)"))
    places = dict(zip(lines, itertools.accumulate(map(len, lines), initial=0), strict=False))
    for line in new.splitlines(keepends=True):
        if line in places:
            yield line, places[line]
            continue
        for number, piece in enumerate(cut.split(line)):
            place = old.find(piece) if number % 2 else -1
            yield (MASK.encode(encoding) if number % 2 and place < 0 else piece), place


def _steps(piece: bytes, place: int) -> Iterator[bytes]:
    most = _INSERT_BYTES if place < 0 else _COPY_BYTES
    for start in range(0, len(piece), most):
        part = piece[start : start + most]
        if place < 0:
            yield bytes([len(part)]) + part
        else:
            yield b"\xff" + (place + start).to_bytes(4, "little") + len(part).to_bytes(3, "little")


def _size(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _size(number >> 7)


def _object_id(content: bytes | None, object_format: str) -> str:
    digest = hashlib.new(object_format, b"blob %d\0%b" % (len(content or b""), content or b"")).hexdigest()
    return "0" * len(digest) if content is None else digest
