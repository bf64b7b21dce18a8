"""Choosing an enemy that suits the player's army, and building its army at any strength."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from skirmish.engine.game import Game
from skirmish.engine.scenario import StartingCondition
from skirmish.missions.content import Faction, content_of
from skirmish.storage import catalog
from skirmish.storage.files.finding import named_files
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile

_MAX_LEADER_SHARE = 0.4  # of the worth of the player's army
_PERIODS = ("ancient", "musket", "modern")  # in order; any other is a game's only period


@dataclass(frozen=True)
class EnemyArmy:
    """An enemy army, with the figures of it that begin wounded."""

    army: Army
    wounded: tuple[StartingCondition, ...]
    worth: float


@dataclass(frozen=True)
class Enemy:
    """The enemy of one mission, before its strength is known."""

    game: Game
    faction: Faction
    bundled: Army  # the faction's bundled army, under the enemy's name
    leader: Profile
    shares: dict[Profile, float]  # how common each kind of troops is

    def force(self, budget: float) -> EnemyArmy:
        """The leader, and as many troops as the budget buys. Its rest may buy a wounded figure."""
        worth, counts = self.game.worth, Counter[Profile]()
        left = budget - worth(self.leader)

        def rarest(profiles: list[Profile]) -> Profile:
            return min(profiles, key=lambda each: (counts[each] + 0.5) / self.shares[each])

        while counts.total() < MAX_FIGURES - 2 and (
            affordable := [each for each in self.shares if worth(each) <= left]
        ):
            counts[chosen := rarest(affordable)] += 1
            left -= worth(chosen)
        last = rarest(list(self.shares))
        full_wounds = self.game.wounds(last)
        if wounds := max(0, int(full_wounds * left / worth(last))):
            counts[last] += 1
            left -= worth(last) * wounds / full_wounds
        troops = (Entry(each, counts[each]) for each in self.shares if counts[each])
        army = replace(self.bundled, entries=(Entry(self.leader), *troops))
        labels = dict(zip(army.profiles, army.labels, strict=True))
        wounded = (StartingCondition(labels[last], wounds),) if wounds else ()
        return EnemyArmy(army, wounded, budget - left)


def worth_of(game: Game, army: Army) -> float:
    return sum(game.worth(each.profile) * each.count for each in army.entries)


def random_enemy(random: Random, game: Game, army: Army) -> Enemy:
    """An enemy from the army's own period that has other kinds of figures, if there is one."""
    armies = {each: bundled_army(game, each) for each in content_of(game).factions}
    misfits = {each: _misfit(army, bundled) for each, bundled in armies.items()}
    faction = random.choice([each for each in armies if misfits[each] == min(misfits.values())])
    bundled = armies[faction]
    profiles = {each.profile.name: each.profile for each in bundled.entries}
    leaders = [profiles[name] for name in faction.leaders]
    most = worth_of(game, army) * _MAX_LEADER_SHARE
    leader = next((each for each in leaders if game.worth(each) <= most), leaders[-1])
    shares = {
        each.profile: each.count * random.uniform(0.6, 1.6)
        for each in bundled.entries
        if each.count > 1 or each.profile != leaders[0]
    }
    leader = replace(leader, name=random.choice(faction.leader_names))
    return Enemy(game, faction, replace(bundled, name=random.choice(faction.names)), leader, shares)


def bundled_army(game: Game, faction: Faction) -> Army:
    """A faction's army. A player's own file of the same name never stands in for it."""
    return catalog.load_army(named_files("armies", own=False)[faction.army], game.name)


def _misfit(army: Army, bundled: Army) -> tuple[bool, float]:
    """Whether two armies are from different periods, and their share of names if it is large."""
    names = {each.name for each in army.profiles}
    shared = sum(each.name in names for each in bundled.profiles) / bundled.size
    return _period(army) != _period(bundled), shared if shared >= 0.5 else 0


def _period(army: Army) -> int:
    """The latest period that any figure of an army belongs to."""
    periods = {each.facts.period for each in army.profiles}
    return max((number for number, name in enumerate(_PERIODS) if name in periods), default=0)
