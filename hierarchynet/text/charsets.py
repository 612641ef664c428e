"""Turns a file's bytes into text and back, even if its character set is unknown."""

import codecs

_MARKED = {"utf-16": codecs.BOM_UTF16_LE, "utf-32": codecs.BOM_UTF32_LE}

# Every byte above ASCII reads as a letter of its own, so that names stay names: as in Latin-1
# where that has a letter, and else as an ideograph, which after an ASCII name in a tag starts text.
_STAND_INS = {byte: byte + 0x4E00 for byte in range(128, 256) if not chr(byte).isalpha()}
_BYTES = {letter: byte for byte, letter in _STAND_INS.items()}


def with_byte_order(codec: str, content: bytes) -> str:
    """As in Java, a byte order mark decides, and no mark means big-endian."""
    if codec not in _MARKED:
        return codec
    return f"{codec}-le" if content.startswith(_MARKED[codec]) else f"{codec}-be"


def to_text(content: bytes, codec: str | None) -> str:
    """With no codec, any bytes give a text from which `to_bytes` gets them back."""
    if codec:
        return content.decode(codec)
    mark = "\ufeff" * content.startswith(codecs.BOM_UTF8)
    return mark + content.removeprefix(codecs.BOM_UTF8).decode("latin-1").translate(_STAND_INS)


def to_bytes(text: str, codec: str | None) -> bytes:
    if codec:
        return text.encode(codec)
    mark = codecs.BOM_UTF8 * text.startswith("\ufeff")
    return mark + text.removeprefix("\ufeff").translate(_BYTES).encode("latin-1")
