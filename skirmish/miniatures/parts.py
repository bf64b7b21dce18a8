"""The parts that kits are made of, by slot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from skirmish.miniatures import data

Pose = Literal["standing", "striking", "fallen"]
POSES: tuple[Pose, ...] = ("standing", "striking", "fallen")

# Each slot's title, in the order in which parts go on: a later part may cover an earlier one.
SLOTS = {
    "body": "Body",
    "head": "Head",
    "armor": "Armor",
    "helmet": "Helmet",
    "right_hand": "Right hand",
    "left_hand": "Left hand",
    "back": "Back",
    "mount": "Mount",
    "stand": "Stand",
}
_FILES = {
    "body": ("bodies", "beasts", "aliens", "vehicles"),
    "head": ("heads",),
    "armor": ("armor",),
    "helmet": ("helmets",),
    "right_hand": ("held",),
    "left_hand": ("held",),
    "back": ("backs",),
    "mount": ("beasts", "vehicles"),
    "stand": ("stands",),
}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Part:
    """One table of a parts file. docs/miniatures.md describes the keys."""

    title: str
    on: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    covers: Sequence[str] = ()
    colors: Mapping[str, str] = field(default_factory=dict)
    base: float = 1
    grip: str = "empty"
    build: Mapping[str, Any] | None = None  # only a person-shaped body has one
    joints: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    saddle: Mapping[str, Any] | None = None
    places: Sequence[Mapping[str, Any]] = ()


@cache
def parts_for(slot: str) -> Mapping[str, Part]:
    """The parts that fit a slot, by name."""
    found = {name: part for file in _FILES[slot] for name, part in _parts_in(file).items()}
    return {name: part for name, part in found.items() if slot != "mount" or part.saddle}


@cache
def _parts_in(file: str) -> dict[str, Part]:
    tables = data.read(file)
    return {name: Part(**_complete(table, tables)) for name, table in tables.items()}


def _complete(table: dict[str, Any], tables: dict[str, Any]) -> dict[str, Any]:
    """A part's table, with all that it takes from the part that it `extends`."""
    if "extends" not in table:
        return table
    parent = _complete(tables[table["extends"]], tables)
    shapes = dict(parent.get("on", {}))
    for point, shape in table.get("on", {}).items():
        shapes[point] = [*shapes.get(point, ()), *shape]
    own = {key: value for key, value in table.items() if key != "extends"}
    return parent | own | {"on": shapes}
