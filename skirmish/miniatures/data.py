"""Reads the bundled TOML files that describe parts, kits, paints and words."""

import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import Any

from skirmish.folders import BUNDLED

FOLDER = BUNDLED / "sprites" / "miniatures"


class KitError(ValueError):
    """A kit names a part, paint or color that does not exist."""


@cache
def read(*names: str) -> dict[str, Any]:
    """The tables of the files with these names, in order. Callers must not change them."""
    return {
        key: value
        for name in names
        for key, value in tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8")).items()
    }


def require(name: object, known: Collection[str], what: str) -> None:
    """Raise a `KitError` unless the name is known. It suggests the nearest name."""
    if not isinstance(name, str) or name not in known:
        close = get_close_matches(str(name)[:60], list(known), 1)
        hint = f' Did you mean "{close[0]}"?' if close else ""
        raise KitError(f'There is no {what} called "{str(name)[:60]}".{hint}')
