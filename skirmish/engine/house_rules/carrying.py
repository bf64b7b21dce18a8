"""Picking prizes up, and delivering them (H2)."""

from dataclasses import replace
from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import Prize, carried_by, prizes_among
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ROUTING, Figure


def why_cannot_pick_up(battle: AnyBattle, figure: Figure[Any], prize: Prize) -> str:
    """Why a figure that is near a loose prize cannot pick it up, or "" if it can."""
    if prize.side not in (None, figure.side):
        return f"Only {battle.side_name(1 - figure.side)} may pick up {prize.name}"
    if ROUTING in figure.marks:
        return f"{figure.label} is routing"
    if carried := carried_by(battle, figure.id):
        return f"{figure.label} already carries {carried[1].name}"
    if found := guards(battle, prize, figure.side):
        return f"{found[0].label} guards {prize.name}"
    return ""


def guards(battle: AnyBattle, prize: Prize, side: int) -> list[Figure[Any]]:
    """The enemies that are near enough to a loose prize to keep a side from picking it up."""
    enemies, grid = battle.armies[1 - side].values(), battle.map.grid
    return [each for each in enemies if prize.is_near(each, grid) and ROUTING not in each.marks]


def loose_prizes_near(battle: AnyBattle, figure: Figure[Any]) -> dict[str, Prize]:
    """The loose prizes that a figure is near enough to pick up, by id."""
    prizes, grid = prizes_among(battle.items).items(), battle.map.grid
    return {key: each for key, each in prizes if each.is_loose and each.is_near(figure, grid)}


def pick_up(battle: AnyBattle, figure: Figure[Any], *, has_moved: bool) -> None:
    """Have a figure pick up a prize if it can. Only after a move does it take back its own."""
    for key, prize in loose_prizes_near(battle, figure).items():
        is_wanted = has_moved or prize.dropped_by != figure.id
        if is_wanted and not why_cannot_pick_up(battle, figure, prize):
            report = _report(figure, f"picks up {prize.name}")
            battle.log(report, {key: replace(prize, carrier=figure.id, dropped_by=None)})
            return


def is_delivery(battle: AnyBattle, figure: Figure[Any], prize: Prize) -> bool:
    """Whether a figure that brought a prize to where it stands would deliver it."""
    objectives = battle.scenario.sides[figure.side].objectives
    return any(each.accepts_prize(battle, figure, prize) for each in objectives)


def deliver(battle: AnyBattle, figure: Figure[Any], *, may_leave: bool = True) -> None:
    """Take a figure's prize out of the battle, if the figure stands where it has to go.

    Unless the figure `may_leave` the table, only an area takes the prize.
    """
    if not (carried := carried_by(battle, figure.id)):
        return
    objectives = battle.scenario.sides[figure.side].objectives
    wanted = (each for each in objectives if may_leave or each.points)
    if any(each.accepts_prize(battle, figure, carried[1]) for each in wanted):
        key, prize = carried
        delivered = replace(prize, at=figure.at, carrier=None, delivered_by=figure.side)
        battle.log(_report(figure, f"delivers {prize.name}"), {key: delivered})


def _report(figure: Figure[Any], wording: str) -> Report:
    return Report(f"{figure.label} {wording}", "", figure.side, "H2", (figure.id,))
