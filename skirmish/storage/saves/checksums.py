"""The checksum that ends each line of a save, as the last key of its JSON object."""

import zlib


def with_checksum(text: bytes) -> bytes:
    """A JSON object as a whole line, with its checksum."""
    return text[:-1] + _suffix(text[:-1]) + b"\n"


def has_checksum(line: bytes) -> bool:
    """Whether a line, without its line break, ends with the right checksum."""
    return line.endswith(_suffix(line[: -len(_suffix(b""))]))


def _suffix(text: bytes) -> bytes:
    return b',"crc":"%08x"}' % zlib.crc32(text)
