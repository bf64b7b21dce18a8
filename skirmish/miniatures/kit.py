"""A kit: the parts and colors of one figure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from skirmish.miniatures import data
from skirmish.miniatures.colors import ARMY_PAINTS
from skirmish.miniatures.data import KitError
from skirmish.miniatures.parts import SLOTS, Part, parts_for


@dataclass(frozen=True, slots=True, kw_only=True)
class Kit:
    """The name of the part in each slot, or "" for none, and the paints that it changes.

    A color is "#rrggbb", or "army" or "trim" for one of the army's own.
    """

    body: str = "human"
    head: str = "man"
    armor: str = ""
    helmet: str = ""
    right_hand: str = ""
    left_hand: str = ""
    back: str = ""
    mount: str = ""
    stand: str = ""
    colors: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        for slot, title in SLOTS.items():
            if (name := getattr(self, slot)) != "" or slot in ("body", "head"):
                data.require(name, parts_for(slot), f"{title.lower()} part")
        for paint, color in self.colors:
            data.require(paint, data.read("paints"), "paint")
            if color not in ARMY_PAINTS and not re.fullmatch("#[0-9a-f]{6}", color):
                raise KitError(
                    f'The color of {paint} must be "army", "trim" or like "#c08040", '
                    f'not "{color[:60]}".'
                )

    @property
    def name(self) -> str:
        """The name of the bundled kit that this is, or "" if it is none of them."""
        return _names_by_kit().get(self, "")

    @property
    def slots(self) -> tuple[str, ...]:
        """The slots that show on this kit's body. A beast or vehicle carries no parts."""
        return tuple(SLOTS) if parts_for("body")[self.body].build else ("body", "stand")

    @property
    def parts(self) -> dict[str, Part]:
        """The parts that show, by slot."""
        return {slot: parts_for(slot)[name] for slot in self.slots if (name := getattr(self, slot))}

    @property
    def base(self) -> float:
        """The diameter in inches of the base that the kit is modeled for."""
        parts = self.parts
        return (parts.get("stand") or parts.get("mount") or parts["body"]).base

    @property
    def is_war_machine(self) -> bool:
        """Whether the kit's stand is a machine, with the figure as its crew."""
        return bool(self.stand and self.parts["stand"].on)

    @property
    def is_person_on_foot(self) -> bool:
        """Whether the kit is one or more people, with no mount or war machine."""
        return "head" in self.slots and not self.mount and not self.is_war_machine

    @property
    def leader(self) -> Self:
        """One figure of the kit's stand: any that has a head of its own, such as a king."""
        places = self.parts["stand"].places if self.stand else ()
        own = next((place for place in places if "head" in place), {})
        return self.changed({slot: own[slot] for slot in SLOTS if slot in own} | {"stand": ""})

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """This kit with other parts, by slot, and with a table of `colors` added to its own."""
        for key in changes:
            data.require(key, [*SLOTS, "colors"], "slot")
        added = changes.get("colors", {})
        if not isinstance(added, Mapping):
            raise KitError('The colors must be a table, such as { skin = "#c08040" }.')
        colors = dict(self.colors) | {_tidy(paint): _tidy(each) for paint, each in added.items()}
        parts = {slot: _tidy(name) for slot, name in changes.items() if slot != "colors"}
        parts = {slot: "" if name == "none" else name for slot, name in parts.items()}
        return replace(self, **parts, colors=tuple(sorted(colors.items())))

    def without_color(self, paint: str) -> Self:
        """This kit with one paint back at the color that its parts give it."""
        return replace(self, colors=tuple(each for each in self.colors if each[0] != paint))

    def to_data(self) -> str | dict[str, Any]:
        """What `read_kit` turns back into this kit: a bundled kit's name, or else a table."""
        if self.name:
            return self.name
        table: dict[str, Any] = {slot: name for slot in SLOTS if (name := getattr(self, slot))}
        return table | ({"colors": dict(self.colors)} if self.colors else {})


def kit_names() -> tuple[str, ...]:
    """The names of the bundled kits, with related ones together."""
    return tuple(data.read("kits"))


def read_kit(written: str | Mapping[str, Any]) -> Kit:
    """The kit that a file gives: a bundled kit's name, or a table of parts and `colors`.

    A table may start from the bundled kit that it is `like`. A mistake raises `KitError`.
    """
    if not isinstance(written, Mapping):
        return _bundled(_tidy(written))
    start = _bundled(_tidy(written["like"])) if "like" in written else Kit()
    return start.changed({key: value for key, value in written.items() if key != "like"})


@cache
def _bundled(name: str) -> Kit:
    data.require(name, data.read("kits"), "kit")
    return read_kit(data.read("kits")[name])


@cache
def _names_by_kit() -> dict[Kit, str]:
    return {_bundled(name): name for name in reversed(kit_names())}


def _tidy(name: object) -> str:
    return "-".join(str(name).lower().replace("_", " ").split())
