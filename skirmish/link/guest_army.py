"""Putting a guest's own army into a battle that has hardly begun."""

from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.saves.record import Record
from skirmish.storage.where import Where
from skirmish.tabletop.armies import Army
from skirmish.text import counted


def has_played(record: Record, side: int) -> bool:
    """Whether a side has done anything yet."""
    return any(action.side == side for action in record.played)


def scenario_with_army(session: Session, side: int, army: Army) -> Scenario:
    """The session's scenario with another army on one side, or a `Refusal` if that cannot be."""
    if session.game.is_free:
        raise Refusal("On a free table, add the army to your side")
    if has_played(session.record, side):
        raise Refusal("An army can be brought only before its side has played")
    changed = session.scenario.with_side(side, army=army, places=(), conditions=(), reserves=())
    # Reading it back checks what names a figure, such as an objective.
    scenario = scenario_from(scenario_data(changed), Where("This scenario needs its own army"))
    initial_state(session.game, scenario)
    return scenario


def problems_of(session: Session, army: Army) -> list[str]:
    """The limits of the battle that an army breaks."""
    return session.game.problems(army, session.scenario.points, session.scenario.prices)


def describe_army(session: Session, army: Army) -> str:
    """What the other player is asked about an army."""
    game, scenario = session.game, session.scenario
    facts = [counted(army.size, "figure")]
    if game.prices:
        facts.append(f"{game.army_cost(army, scenario.prices)} of {scenario.points} points")
    proposal = f"Begin again, with their army {army.name}: {', '.join(facts)}"
    return ". ".join([proposal, *problems_of(session, army)])
