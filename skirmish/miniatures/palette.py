"""Gives each paint of a kit its color and finish."""

from skirmish.miniatures import data
from skirmish.miniatures.colors import ArmyColors, read_color
from skirmish.miniatures.kit import Kit
from skirmish.miniatures.render.model import Paint


def paint_title(name: str) -> str:
    """What a player calls a paint, or "" if players are not offered it."""
    return str(data.read("paints")[name].get("title", ""))


def paint_of(kit: Kit, army: ArmyColors, name: str) -> Paint:
    """The paint that a solid names: a paint's name, and perhaps "dark" or "light" after it."""
    name, _, shade = name.partition(" ")
    table = data.read("paints")[name]
    written = table["color"]
    for part in kit.parts.values():
        written = part.colors.get(name, written)
    written = dict(kit.colors).get(name, written)
    red, green, blue = read_color(written) if written[0] == "#" else getattr(army, written)
    finish = {key: table[key] for key in ("gloss", "metal", "glow", "rough") if key in table}
    return Paint((red, green, blue), grain=tuple(table.get("grain", (0, 0))), **finish).shaded(
        shade
    )
