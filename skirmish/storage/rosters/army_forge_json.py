"""The full JSON of an Army Forge list."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from skirmish.storage.rosters.army_forge import card_stats, period_of, wounds_of
from skirmish.storage.rosters.roster import (
    ImportedModel,
    Roster,
    RosterLine,
    check_length,
    described,
    times,
)
from skirmish.storage.spreadsheets.interpretation import lettered
from skirmish.storage.where import Where

_SQUARE_BASES = "aofr"  # the game that is played in ranks


class _Item(ImportedModel):
    """A rule, a weapon, or a piece of equipment that has either as its `content`."""

    name: str
    label: str | None = None
    rating: str | None = None
    count: int | None = None
    range: int | None = None
    attacks: int | None = None
    special_rules: tuple["_Item", ...] = ()
    content: tuple["_Item", ...] = ()
    bases: dict[str, str | None] | None = None

    @property
    def text(self) -> str:
        """The item as the text export has it, without its count."""
        details = [f'{self.range}"'] if self.range else []
        details += [f"A{self.attacks}"] if self.attacks else []
        details += [each.text for each in (*self.special_rules, *self.content)]
        if self.rating:
            return f"{self.name}({self.rating.removesuffix('.0')})"
        return f"{self.name} ({', '.join(details)})" if details else self.label or self.name

    def with_parts(self) -> Iterator["_Item"]:
        yield self
        for part in (*self.special_rules, *self.content):
            yield from part.with_parts()


class _Cost(ImportedModel):
    cost: float
    unit_id: str = ""


class _Option(ImportedModel):
    cost: float = 0  # older lists have only this
    costs: tuple[_Cost, ...] = ()


class _Upgrade(ImportedModel):
    option: _Option


class _Unit(ImportedModel):
    id: str = ""
    name: str
    custom_name: str | None = None
    size: Annotated[int, Field(ge=0)]
    quality: int
    defense: int
    cost: float = 0
    rules: tuple[_Item, ...] = ()
    loadout: tuple[_Item, ...] = ()
    bases: dict[str, str | None] | None = None
    selected_upgrades: tuple[_Upgrade, ...] = ()
    selection_id: str = ""
    join_to_unit: str | None = None
    notes: str | None = None

    @property
    def points(self) -> float:
        """The unit's cost with its upgrades, each of which has a price for each kind of unit."""
        options = (upgrade.option for upgrade in self.selected_upgrades)
        prices = (next((c.cost for c in o.costs if c.unit_id == self.id), o.cost) for o in options)
        return self.cost + sum(prices)


class _Rule(ImportedModel):
    name: str
    description: str | None = None


class _List(ImportedModel):
    name: str | None = None
    game_system: str = ""
    list_points: float | None = None
    model_count: int | None = None
    units: tuple[_Unit, ...]
    special_rules: tuple[_Rule, ...] = ()


def read_army_forge_json(data: object, where: Where) -> Roster:
    army = _List.checked(data, where)
    check_length(len(army.units), where)
    descriptions = {rule.name: rule.description or "" for rule in army.special_rules}
    lines = [
        _line(f"unit {number + 1}", army.units[number], name, army.game_system, descriptions)
        for number, name in _in_units(army.units)
    ]
    return Roster(
        name=army.name or "",
        lines=lines,
        period=period_of(army.game_system),
        points=army.list_points,
        models=army.model_count,
    )


def _in_units(units: tuple[_Unit, ...]) -> Iterator[tuple[int, str]]:
    """The index of each entry, and the name of the unit that it is or that it has joined."""
    indexes = {unit.selection_id: n for n, unit in enumerate(units) if unit.selection_id}
    members: dict[int, list[int]] = {}
    for number in range(len(units)):
        last, seen = number, set()
        while last not in seen:
            seen.add(last)
            last = indexes.get(units[last].join_to_unit or "", last)
        members.setdefault(last, []).append(number)
    names = lettered([units[last].custom_name or units[last].name for last in members])
    for name, numbers in zip(names, members.values(), strict=True):
        yield from ((number, name) for number in numbers)


def _line(
    place: str, unit: _Unit, name: str, game: str, descriptions: Mapping[str, str]
) -> RosterLine:
    items = [part for item in (*unit.rules, *unit.loadout) for part in item.with_parts()]
    weapons = [times(each.count or 1, each.text) for each in unit.loadout if each.attacks]
    equipment = [times(each.count or 1, each.text) for each in unit.loadout if not each.attacks]
    rules = [*(rule.text for rule in unit.rules), *equipment]
    stats = card_stats(unit.quality, unit.defense, weapons, rules)
    notes = described({each.name: descriptions.get(each.name, "") for each in items})
    return RosterLine(
        place=place,
        name=unit.custom_name or unit.name,
        count=unit.size,
        unit=name,
        points=unit.points,
        base=_base(unit, game),
        wounds=wounds_of(rules, unit.size),
        stats=stats | ({"Type": unit.name} if unit.custom_name else {}),
        notes=f"{unit.notes or ''}\n{notes}".strip(),
    )


def _base(unit: _Unit, game: str) -> str:
    """The base of a unit's models, which is that of a mount if they have one."""
    shape = "square" if game.lower() == _SQUARE_BASES else "round"
    bases = [*(item.bases for item in unit.loadout), unit.bases]
    sizes = (each.get(shape) for each in bases if each)
    size = next((each for each in sizes if each and each != "none"), "")
    return size and f"{size}mm{' square' * (shape == 'square')}"
