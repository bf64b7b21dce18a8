"""What players mean by cells such as `6"`, `4+`, `+2`, `32mm`, `x` and `-`."""

import re

from skirmish.files.checks import Where, shown

MILLIMETERS = 25.4  # to the inch
_LENGTH = re.compile(r"""(\d{1,9}(?:[.,]\d+)?|[.,]\d+) ?(mm|cm|in|in\.|inch|inches|["”“″]|''|)""")


def length(text: str, where: Where) -> float:
    """In inches, unless it says millimeters or centimeters."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found:
        raise where.refusal(f'should be a length such as 1.5, 1" or 32mm, not {shown(text)}')
    number = float(found[1].replace(",", "."))
    scale = {"mm": 1, "cm": 10}.get(found[2])
    return round(number * scale / MILLIMETERS, 4) if scale else number
