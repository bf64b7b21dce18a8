"""Noticing that a scenario's event is due, and carrying it out (H4)."""

from skirmish.engine.battle import AnyBattle
from skirmish.engine.house_rules.terrain_changes import change_terrain
from skirmish.engine.prizes import prizes_among
from skirmish.engine.scenario_events import HAPPENED, Happened, ScenarioEvent, happened
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.events import Report
from skirmish.text import capitalized


def run_due_events(battle: AnyBattle) -> None:
    """Carry out each event that is due and has not happened yet, in the scenario's order."""
    for number, event in enumerate(battle.scenario.events):
        past = happened(battle.items)
        sides = (0, 1) if event.side is None else (event.side,)
        if number in past or not any(_is_due(battle, event, side) for side in sides):
            continue
        detail = "\n".join(filter(None, (event.message, *_effects(battle, event))))
        report = Report(event.name or "An event", detail, rule="H4")
        battle.log(report, {HAPPENED: Happened((*past, number))})
        if event.changes_terrain:
            change_terrain(battle, event)


def _is_due(battle: AnyBattle, event: ScenarioEvent, side: int) -> bool:
    """Whether an event's trigger holds for one side."""
    army = battle.armies[side]
    match event.when:
        case "turn":
            return battle.turn >= (event.turn or 1)
        case "enter":
            zone = enclosed_by(event.zone)
            inside = (each for each in army.values() if zone.contains(each.at))
            return any(event.figure in (None, each.profile.name) for each in inside)
        case "pick-up":
            prizes = prizes_among(battle.items).values()
            taken = (each for each in prizes if each.carrier in army or each.delivered_by == side)
            return any(event.prize in (None, each.name) for each in taken)
        case "loss":
            names = (loss.figure.profile.name for loss in battle.losses(side))
            return sum(event.figure in (None, name) for name in names) >= event.count
        case "score":
            return battle.scenario.scores(battle.items)[side] >= (event.score or 1)


def _effects(battle: AnyBattle, event: ScenarioEvent) -> list[str]:
    """A line for each weather that an event brings, and for each reserve that it calls."""
    before = battle.scenario.weather_with(battle.items)
    lines = [each.summary(battle.map.grid) for each in event.weather or () if each not in before]
    if event.weather == ():
        lines.append("The weather clears")
    if event.when != "turn":  # an event that opens a turn is followed by the arrival itself
        lines += [f"{capitalized(name)} will arrive next turn" for name in event.reserves]
    return lines
