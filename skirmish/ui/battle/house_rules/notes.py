"""What the briefing says of a battle's points, weather, prizes, reserves and events."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.engine.house_rules.arrivals import is_called, waiting
from skirmish.engine.prizes import Prize, prizes_among
from skirmish.text import capitalized, counted, figure_noun, length_text


class Note(NamedTuple):
    text: str
    detail: str = ""


def notes_on(battle: AnyBattle) -> dict[str, list[Note]]:
    """The notes on a battle as it stands, by their headings."""
    scenario, grid = battle.scenario, battle.map.grid
    weather = scenario.weather_with(battle.items)
    events = reversed(scenario.past_events(battle.items))
    notes = {
        "Weather": [Note(capitalized(it.title), capitalized(it.describe(grid))) for it in weather],
        "Prizes": list(_prizes(battle)),
        "Reserves": list(_reserves(battle)),
        "What has happened": [Note(it.name or "An event", it.message) for it in events],
    }
    return {heading: each for heading, each in notes.items() if each}


def _prizes(battle: AnyBattle) -> Iterator[Note]:
    prizes = prizes_among(battle.items).values()
    alike = Counter((capitalized(it.name), " ".join(_about_prize(battle, it))) for it in prizes)
    for (name, detail), count in alike.items():
        yield Note(name if count == 1 else f"{count} × {name}", detail)
    if any(each.is_loose for each in prizes):
        where = "in its square" if battle.map.grid else "touching its ring, while no enemy does"
        yield Note("", f"To pick one up, end a move {where}.")


def _about_prize(battle: AnyBattle, prize: Prize) -> Iterator[str]:
    if prize.delivered_by is not None:
        yield f"Delivered by {battle.side_name(prize.delivered_by)}."
        return
    carrier = battle.figures.get(prize.carrier or "")
    yield f"{carrier.label} carries it." if carrier else "On the ground."
    if prize.side is not None:
        yield f"Only {battle.side_name(prize.side)} may pick it up."
    if prize.max_move:
        yield f"Its carrier moves {length_text(prize.max_move, battle.map.grid)} at most."


def _reserves(battle: AnyBattle) -> Iterator[Note]:
    for side, each in enumerate(battle.scenario.sides):
        for reserve in each.reserves:
            if figures := waiting(battle, side, reserve):
                count = counted(len(figures), figure_noun(battle.map.grid))
                when = "next turn" if is_called(battle, reserve) else reserve.describe()
                where = "" if reserve.zone else f", from the {reserve.edge or each.edge}"
                detail = f"{count} for {battle.side_name(side)}, {when}{where}"
                yield Note(capitalized(reserve.name), detail)
