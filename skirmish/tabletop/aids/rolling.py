"""Dice that no rule asks for: pools, second rolls, the scatter die, and saved rolls."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from skirmish.errors import Refusal
from skirmish.geometry.points import ahead
from skirmish.tabletop.aids.chance import RESULT, ChanceCommand
from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.aids.editing import NamedAid, check_side
from skirmish.tabletop.aids.expression import parse
from skirmish.tabletop.aids.templates import Template
from skirmish.tabletop.aids.throws import DiceRoll, Throw
from skirmish.tabletop.events import Report, Rolled
from skirmish.tabletop.items import Item, ItemChanges
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted

LOOSE = "loose"  # the purpose of these dice in a report
HIT_FACES = 2  # of the scatter die's six; the others have an arrow
_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)


@dataclass(frozen=True)
class Scatter:
    """A scatter die. It gives a direction even when it shows a hit."""

    direction: float  # radians clockwise from east
    hit: bool

    @property
    def compass_point(self) -> str:
        return _COMPASS[round(self.direction / math.tau * len(_COMPASS)) % len(_COMPASS)]


@dataclass(frozen=True)
class RolledDice(Item):
    """The dice of the last roll, as they lie."""

    kind, in_scenarios = "dice", False
    expression: str
    throws: tuple[Throw, ...]
    name: str = ""  # of the saved roll, if it was one
    again: tuple[int, ...] = ()  # the places of the throws that were last rolled again
    scatter: Scatter | None = None

    def __post_init__(self) -> None:
        count = sum(pool.count for pool in parse(self.expression).pools)
        if len(self.throws) != count or not all(each.numbers for each in self.throws):
            raise Refusal(f"Those are not the dice of {self.expression}")

    @property
    def roll(self) -> DiceRoll:
        return DiceRoll(parse(self.expression), self.throws)


@dataclass(frozen=True)
class SavedRoll(NamedAid):
    """An expression that has a button of its own."""

    kind, noun = "roll", "saved roll"
    dice: str

    def __post_init__(self) -> None:
        super().__post_init__()
        parse(self.dice)

    def detail(self, table: AnyTable) -> str:
        return self.dice


@dataclass(frozen=True)
class RollDice(ChanceCommand):
    kind = "roll"
    purpose = "dice"
    expression: str = "d6"
    name: str = ""
    side: int = 0

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        check_side(table, self.side)
        roll = DiceRoll.of(parse(self.expression), draws.die)
        dice = RolledDice(str(roll.expression), roll.throws, self.name)
        what = f"{self.name}, {roll.expression}" if self.name else roll.expression
        report = Report(f"{actor} rolls {what}", roll.words, rolls=reported(roll, self.side))
        return report, {RESULT: dice}


@dataclass(frozen=True)
class RollAgain(ChanceCommand):
    """Roll some dice of the last roll again. They are given by their places among its throws."""

    kind = "roll-again"
    purpose = "dice"
    chosen: tuple[int, ...]
    side: int = 0

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        check_side(table, self.side)
        last, chosen = table.items.get(RESULT), tuple(sorted(set(self.chosen)))
        if not isinstance(last, RolledDice) or last.scatter:
            raise Refusal("There are no dice to roll again")
        if not (chosen and chosen[0] >= 0 and chosen[-1] < len(last.throws)):
            raise Refusal("Choose the dice to roll again")
        roll = last.roll.rolled_again(chosen, draws.die)
        title = f"{actor} rolls {len(chosen)} of {last.expression} again"
        before = " ".join(str(roll.throws[place].before) for place in chosen)
        detail = f"in place of {before}\n{roll.words}"
        report = Report(title, detail, rolls=reported(roll, self.side, chosen))
        return report, {RESULT: replace(last, throws=roll.throws, again=chosen)}


@dataclass(frozen=True)
class RollScatter(ChanceCommand):
    """Roll the scatter die and a distance. Unless it is a hit, the `template` moves that far."""

    kind = "scatter"
    purpose = "dice"
    distance: str = "2d6"  # in the table's unit of length
    template: str = ""  # an id
    side: int = 0

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        check_side(table, self.side)
        scatter = Scatter(math.tau * draws.fraction(), draws.die(6) <= HIT_FACES)
        roll = DiceRoll.of(parse(self.distance), draws.die)
        dice = RolledDice(str(roll.expression), roll.throws, "Scatter", scatter=scatter)
        changes: dict[str, Item] = {RESULT: dice}
        detail = scatter_words(table, scatter, roll)
        if self.template:
            if not isinstance(template := table.items.get(self.template), Template):
                raise Refusal("That template is no longer on the table")
            if not scatter.hit:
                at = ahead(template.at, scatter.direction, _distance(table, roll))
                changes[self.template] = template = replace(template, at=at)
            detail += f"\n{template.detail(table)}"
        rolls = reported(roll, self.side)
        return Report(f"{actor} rolls for scatter", detail, rolls=rolls), changes


def scatter_words(table: AnyTable, scatter: Scatter, roll: DiceRoll) -> str:
    if scatter.hit:
        return "A hit"
    distance = _distance(table, roll)
    length = counted(round(distance), "square") if table.map.grid else table.measures.text(distance)
    return f"{length} {scatter.compass_point}"


def _distance(table: AnyTable, roll: DiceRoll) -> float:
    return table.measures.inches(max(0, roll.result))


def reported(roll: DiceRoll, side: int, only: Collection[int] = ()) -> tuple[Rolled, ...]:
    """A roll's dice for a report, pool by pool. `only` has the places of the throws to give."""
    dice = [die for die in roll.sorted_dice if not only or die.throw in only]
    return tuple(
        Rolled(LOOSE, side, numbers, faces=pool.faces)
        for index, pool in enumerate(roll.expression.pools)
        if (numbers := tuple(die.number for die in dice if die.pool == index))
    )
