"""Free tables for tests."""

from skirmish.session.session import Session
from skirmish.storage.formats.scenarios import scenario_from
from skirmish.storage.where import Where

RIDERS = {
    "name": "Riders",
    "figures": [
        {"name": "Rider", "count": 3, "base": "75x42mm", "unit": "Lancers", "move": 10},
        {"name": "Pike", "count": 10, "base": 1, "shape": "rectangle", "unit": "Pikes", "move": 4},
        {"name": "Captain", "wounds": 3, "cost": 60, "stats": {"Fight": "+2"}, "notes": "Brave"},
    ],
}


def scenario(*armies, **more):
    sides = [{"army": army} for army in armies]
    data = {"rules": "free", "name": "Test", "map": {"width": 48, "height": 48}, "sides": sides}
    return scenario_from(data | more, Where("table.toml"))


def begin(*armies, autosave=False, **more):
    return Session.begin(scenario(*armies, **more), seed=1, autosave=autosave)
