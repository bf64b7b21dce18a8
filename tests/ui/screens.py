"""Helpers for the screens outside a battle."""

from dataclasses import replace

from skirmish.session.session import Session


def begun(scenario, actions=6, **more):
    """A saved battle in which some actions have been played."""
    session = Session.begin(scenario, ("recruit", "recruit"), 1, **more)
    for _ in range(actions):
        session.play_bot()
    session.set_players(("human", "human"))
    return session


def click(window, *labels):
    for label in labels:
        window.click(label)


def with_first_army(scenario, **changes):
    one, other = scenario.sides
    return replace(scenario, sides=(replace(one, army=replace(one.army, **changes)), other))
