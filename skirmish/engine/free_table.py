"""The free table, which enforces no rules. It has no steps, so only commands change it."""

from dataclasses import dataclass
from typing import Any

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.display import ArmyStatus, Card
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.errors import Refusal
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.tabletop.aids.counters import SCORE, counters_of
from skirmish.tabletop.armies import Army
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.tabletop.items import Measures
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted

MAX_SIDES = 6
_MAX_SHORT_VALUE = 9  # characters of a value that a card shows in a box, and not as a line


@dataclass(frozen=True)
class NoNotes:
    """The free table remembers nothing besides its figures and items."""


class FreeTable(Ruleset):
    name, title, is_free = "free", "Free table", True
    summary = "For any game that you own. It measures and rolls, and enforces no rules."
    kinds = tuple(dict.fromkeys((*Ruleset.kinds, *KINDS)))
    profile_type, options_type, notes_type = FreeProfile, Measures, NoNotes

    @property
    def strength_unit(self) -> str:
        return "pieces"

    def cost(self, profile: FreeProfile, prices: Prices | None = None) -> int:
        return round(profile.cost)

    def army_cost(self, army: Army, prices: Prices | None = None) -> int:
        costs = (each.cost for each in army.profiles if isinstance(each, FreeProfile))
        return round(sum(costs)) + army.other_points

    def wounds(self, profile: FreeProfile) -> int:
        return profile.wounds

    def card(self, battle: AnyBattle, figure: Figure[Any]) -> Card:
        profile, text = figure.profile, battle.measures.text
        status = [
            profile.unit * (profile.unit != profile.name),
            f"{figure.wounds} of {figure.max_wounds} wounds left" * (figure.max_wounds > 1),
            f"{text(figure.height)} up" * bool(figure.height),
            f"moved {text(figure.spent)} this turn" * bool(figure.spent),
            counted(round(profile.cost), "point") * bool(profile.cost),
        ]
        stats = [*([] if profile.move is None else [("Move", text(profile.move))]), *profile.stats]
        short = [(value, word) for word, value in stats if len(value) <= _MAX_SHORT_VALUE]
        lines = [f"{word}: {value}" for word, value in stats if len(value) > _MAX_SHORT_VALUE]
        return Card(
            " · ".join(filter(None, status)),
            tuple(short),
            tuple(sorted(figure.marks)),
            "\n".join([*lines, profile.notes]).strip(),
        )

    def standing(self, battle: AnyBattle, side: int) -> ArmyStatus:
        status, waiting = super().standing(battle, side), len(battle.reserve(side))
        score = counters_of(battle.items)[SCORE.name]
        hidden = sum(each.is_face_down for each in battle.armies[side].values())
        counts = ((waiting, "in reserve"), (hidden, "face down"))
        note = ", ".join(f"{count} {state}" for count, state in counts if count)
        badge = f"{SCORE.name} {score.value(side)}"
        return ArmyStatus(status.text, status.left, note=note, badge=badge * any(score.values))


FREE = FreeTable()


@dataclass(frozen=True)
class EndGame(Command):
    """End the game on a free table. With no `winner` it is a draw."""

    kind = "end"
    winner: int | None = None

    def apply(self, table: AnyTable, actor: str) -> None:
        if not (isinstance(table, Battle) and table.is_free):
            raise Refusal("Only the rules can end this battle")
        if self.winner not in (None, *range(len(table.sides))):
            raise Refusal("The winner must be one of the sides")
        text = "A draw" if self.winner is None else f"{table.side_name(self.winner)} wins"
        table.end(self.winner, "agreed", f"{text}, as the players agree")
        table.emit(Report(f"{actor} ends the game", text, self.winner))
