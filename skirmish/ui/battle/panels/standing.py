"""How each side stands at the moment that the screen shows."""

from typing import Any, NamedTuple

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import ArmyStatus
from skirmish.engine.objectives import Progress
from skirmish.miniatures import ArmyColors
from skirmish.storage.saves.record import BattleSettings
from skirmish.tabletop.figures import Figure, Profile
from skirmish.text import capitalized
from skirmish.ui.art.palette import BORDER, IVORY, bright
from skirmish.ui.common.page import player_title
from skirmish.ui.toolkit.ui import Ui


class Group(NamedTuple):
    """A side's figures that share a profile."""

    profile: Profile
    standing: list[Figure[Any]]
    gone: list[Figure[Any]]


class Standing(NamedTuple):
    """A copy of what the panels show of a side, so that they reveal no result early."""

    name: str
    player: str
    colors: ArmyColors
    status: ArmyStatus
    objectives: list[tuple[str, Progress]]  # what each asks for, and how it stands
    groups: list[Group]
    reserve: frozenset[str]  # the ids of the figures that have yet to arrive

    def waiting(self, group: Group) -> int:
        """How many figures of a group are in reserve."""
        return sum(each.id in self.reserve for each in group.gone)


def standings_of(battle: AnyBattle, settings: BattleSettings) -> list[Standing]:
    sides = range(len(battle.sides))
    return [_standing_of(battle, side, _player_name(settings, side)) for side in sides]


def _player_name(settings: BattleSettings, side: int) -> str:
    if (seat := settings.seats[side]).kind == "bot":
        return player_title(seat.bot)
    return "You" if settings.people == [side] else f"Player {side + 1}"


def _standing_of(battle: AnyBattle, side: int, player: str) -> Standing:
    scenario = battle.scenario
    objectives = [
        (capitalized(scenario.describe(each)), battle.progress(side, each))
        for each in scenario.sides[side].objectives
    ]
    gone = [each.figure for each in battle.departures if each.figure.side == side]
    gone = [each for each in gone if not each.is_face_down]
    standing = [each for each in battle.armies[side].values() if not each.is_face_down]
    profiles = [*scenario.sides[side].army.profiles, *(each.profile for each in standing + gone)]
    groups = {profile: Group(profile, [], []) for profile in profiles}
    for figure in standing:
        groups[figure.profile].standing.append(figure)
    for figure in gone:
        groups[figure.profile].gone.append(figure)
    fielded = [each for each in groups.values() if each.standing or each.gone]
    reserve = frozenset(each.id for each in battle.reserve(side))
    status = battle.game.standing(battle, side)
    return Standing(
        battle.side_name(side), player, battle.colors[side], status, objectives, fielded, reserve
    )


def draw_strength(ui: Ui, bar: FRect, side: Standing) -> None:
    """Draw a bar of how much of an army is left, with a tick where it may break."""
    status = side.status
    ui.panel(bar, BORDER, None, 4)
    full = bar.move_to(width=bar.width * min(1, max(0, status.left)))
    ui.panel(full, bright(side.colors), None, 4)
    if status.breaks_at is not None:
        tick = (bar.left + bar.width * status.breaks_at - 1, bar.top - 3, 2, bar.height + 6)
        ui.surface.fill(IVORY, ui.px(tick))
