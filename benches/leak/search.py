"""Looks for a secret in whatever a tool wrote, however it was encoded."""

import base64
import html
import re
import secrets
import zlib
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote_to_bytes

#: Each of the common encodings changes some of these.
MIDDLE = '"/+&<='
DEPTH = 4


def new_secret() -> str:
    return f"fake{secrets.token_hex(6)}{MIDDLE}Fake{secrets.token_hex(6)}"


def holds(content: bytes, wanted: list[str]) -> bool:
    """Either half of a secret counts. The halves are letters and digits, which survive any escaping."""
    halves = [half.encode() for secret in wanted for half in secret.split(MIDDLE)]
    seen, layer = set[bytes](), {content}
    for _ in range(DEPTH + 1):
        if any(half in view for view in layer for half in halves):
            return True
        seen |= layer
        layer = {decoded for view in layer for decoded in decodings(view)} - seen
    return False


def decodings(content: bytes) -> Iterator[bytes]:
    # Escapes also stand inside base64 and between a gzip's bytes, so they are undone before those are read.
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda it: chr(int(it[1], 16)), content.decode("latin-1"))
    yield unquote_to_bytes(html.unescape(text.replace("\\/", "/")).encode("latin-1", "replace"))
    runs = re.findall(rb"[A-Za-z0-9+/_-]{20,}", content)
    yield b"\0".join(from_base64(run[skip:]) for run in runs for skip in range(4))
    runs = re.findall(rb"[0-9a-fA-F]{32,}", content)
    yield b"\0".join(from_hex(run[skip:]) for run in runs for skip in range(2))
    # Node writes a Buffer as a list of numbers.
    lists = re.findall(rb"\[((?:\s*\d{1,3}\s*,){15,}\s*\d{1,3}\s*)\]", content)
    yield b"\0".join(bytes(int(number) % 256 for number in found.split(b",")) for found in lists)
    for start in re.finditer(b"\x1f\x8b\x08", content):
        with suppress(zlib.error):
            yield zlib.decompressobj(31).decompress(content[start.start() :])


def from_base64(run: bytes) -> bytes:
    return base64.urlsafe_b64decode(run + b"A" * (-len(run) % 4))


def from_hex(run: bytes) -> bytes:
    return bytes.fromhex(run[: len(run) // 2 * 2].decode())
