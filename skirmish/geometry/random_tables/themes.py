"""The themes of random tables.

To add one, give it a line here and a function in `open_tables` or `grids`, and name it in the
`themes` of each game that has it.
"""

from typing import NamedTuple

from skirmish.geometry.map import Mat


class Theme(NamedTuple):
    title: str
    mats: tuple[Mat, ...]  # one is picked at random, so a repeat makes it likelier


THEMES = {
    "village": Theme("Village", ("grass", "grass", "snow", "desert")),
    "river": Theme("River crossing", ("grass", "grass", "snow")),
    "farmland": Theme("Farmland", ("grass",)),
    "ruins": Theme("Ruins", ("grass", "stone", "desert")),
    "wilds": Theme("Wilds", ("grass", "grass", "snow", "desert")),
    "earthworks": Theme("Earthworks", ("grass", "snow", "desert")),
    "colony": Theme("Colony deck", ("deck",)),
    "outpost": Theme("Outpost", ("desert", "desert", "snow")),
}
