"""Reads text whose encoding nobody has named."""

import codecs

_LATIN_1 = {0xDC00 + byte: byte for byte in range(128, 256)}


def as_utf8(content: bytes) -> bytes:
    """Takes UTF-16 by its byte order mark, and else UTF-8, with Latin-1 for bytes that are not."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace").encode()
    return with_latin_1(content.decode("utf-8-sig", errors="surrogateescape")).encode()


def with_latin_1(text: str) -> str:
    """Reads the bytes that `surrogateescape` set aside."""
    return text if text.isascii() else text.translate(_LATIN_1)
