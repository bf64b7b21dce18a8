"""The look of a table: its mat's colors, and the props that each kind of terrain has on it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from skirmish.folders import BUNDLED
from skirmish.geometry.map import Map
from skirmish.miniatures.colors import Color, read_color
from skirmish.miniatures.render.model import Paint

Table = Mapping[str, Any]

_FOLDER = BUNDLED / "sprites" / "scenery"
_INCHES_TO_A_SQUARE = 4.2


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """The tables of `styles.toml` that apply to a map, merged."""

    mat: str  # the name of the painter of the bare table
    colors: Mapping[str, Color]
    paints: Mapping[str, Table]
    kinds: Mapping[str, Table]
    inches: float  # of scenery, to one unit of the map

    def paint(self, name: str) -> Paint:
        """The paint that a solid names: a paint's name, and perhaps a shade after it."""
        name, _, shade = name.partition(" ")
        table = dict(self.paints[name])
        table["grain"] = tuple(table.get("grain", (0, 0)))
        table["color"] = read_color(table["color"])
        return Paint(dusting=self.colors["dusting"], **table).shaded(shade)


def style_for(table_map: Map, ground: str) -> Style:
    """The style of a map in a game whose own ground is "meadow", "field" or "colony"."""
    colony = ground == "colony" or table_map.mat == "deck"
    mat = table_map.mat or ("dust" if colony else "grass")
    return _style(mat, *["colony"] * colony, *["grid"] * table_map.grid)


@cache
def read(*names: str) -> dict[str, Any]:
    """The tables of the files in `sprites/scenery` with these names. Do not change them."""
    files = (tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8")) for name in names)
    return {key: value for file in files for key, value in file.items()}


@cache
def _style(*names: str) -> Style:
    whole: Table = {"paints": read("paints")}
    for name in dict.fromkeys(("grass", *names)):
        whole = _merged(whole, read("styles")[name])
    colors = {name: read_color(written) for name, written in whole["colors"].items()}
    inches = _INCHES_TO_A_SQUARE if "grid" in names else 1
    return Style(whole["mat"], colors, whole["paints"], whole["kinds"], inches)


def _merged(old: Table, new: Table) -> Table:
    merged = dict(old)
    for key, value in new.items():
        merged[key] = _merged(old.get(key, {}), value) if isinstance(value, dict) else value
    return merged
