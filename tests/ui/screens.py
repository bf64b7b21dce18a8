"""Helpers for the screens outside a battle."""

from dataclasses import replace

from skirmish.play.sitting import Sitting


def begun(scenario, actions=6, **more):
    sitting = Sitting.begin(scenario, ("recruit", "recruit"), 1, **more)
    for _ in range(actions):
        sitting.play_bot()
    sitting.set_players(("human", "human"))
    return sitting


def click(window, *labels):
    for label in labels:
        window.click(label)


def with_first_army(scenario, **changes):
    one, other = scenario.sides
    return replace(scenario, sides=(replace(one, army=replace(one.army, **changes)), other))
