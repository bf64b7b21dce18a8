"""Who fights whom: gangs, and the ways to split a brawl into fights (S9)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple, get_args

from skirmish.geometry.base_index import chain
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.odds import MOST_HELPERS, FightRoll, fight_chances
from skirmish.rules.six_four_six.profile import Trait

# One side of a fight: the leader, the counted helpers, then the rest.
Gang = tuple[SixFourSixFigure, ...]
Names = tuple[str, ...]
# For each figure of a brawl, the enemies that it touches.
Brawl = Mapping[str, Sequence[str]]

MAX_FIGHTERS = 1 + MOST_HELPERS
_TRAITS = get_args(Trait)
# A huge brawl can be split in millions of ways. The proposal is the best of this many.
_MOST_SPLITS = 48


class Fight(NamedTuple):
    """`ours` belongs to the side whose go it is. At least one of the two is a lone figure."""

    ours: Gang
    theirs: Gang


def fight_roll(gang: Gang) -> FightRoll:
    return FightRoll(gang[0].profile.fight, min(len(gang) - 1, MOST_HELPERS))


def proposed_gang(figures: Iterable[SixFourSixFigure]) -> Gang:
    """As proposed: the best fighter leads, and the best armored help."""
    helpers = sorted(figures, key=lambda each: each.profile.save or 7)
    leader = max(helpers, key=lambda each: _TRAITS.index(each.profile.fight))
    return (leader, *(each for each in helpers if each is not leader))


def exchange(battle: SixFourSixBattle, fight: Fight) -> float:
    """The figures that they can expect to lose, less ours."""
    won, lost = win_and_lose(fight_roll(fight.ours), fight_roll(fight.theirs))
    return won * _toll(battle, fight.theirs) - lost * _toll(battle, fight.ours)


@cache
def win_and_lose(ours: FightRoll, theirs: FightRoll) -> tuple[float, float]:
    chances = fight_chances(ours, theirs)
    return float(chances.win), float(chances.lose)


def _toll(battle: SixFourSixBattle, beaten: Gang) -> float:
    falls = [float(unsaved_chance(each.profile.save)) for each in beaten[:MAX_FIGHTERS]]
    return sum(falls) if battle.options.lone_winner_hits == "all" else max(falls)


def brawls(battle: SixFourSixBattle) -> list[Brawl]:
    """Each knot of figures that contact with enemies joins together."""
    touches = {
        name: [foe.id for foe in foes]
        for name, figure in battle.figures.items()
        if (foes := battle.foes(figure))
    }
    links = [(name, foe) for name, foes in touches.items() for foe in foes if name < foe]
    found: list[Brawl] = []
    while touches:
        joined = chain(next(iter(touches)), links)
        found.append({name: touches.pop(name) for name in list(touches) if name in joined})
    return found


def fight_of(battle: SixFourSixBattle, names: Iterable[str]) -> Fight:
    figures = [battle.figures[name] for name in names]
    ours = proposed_gang(each for each in figures if each.side == battle.acting)
    return Fight(ours, proposed_gang(each for each in figures if each.side != battle.acting))


def splits(battle: SixFourSixBattle, brawl: Brawl) -> list[list[Fight]]:
    """Ways to put every figure into exactly one fight, the best for the acting side first."""
    found = list(islice(_splits(brawl), _MOST_SPLITS))
    fights = {names: fight_of(battle, names) for names in set().union(*found)}
    if len(found) > 1:
        gains = {names: exchange(battle, fight) for names, fight in fights.items()}
        found.sort(key=lambda split: -sum(gains[names] for names in split))
    return [[fights[names] for names in split] for split in found]


def _splits(brawl: Brawl) -> Iterator[list[Names]]:
    """Depth first, with a stack, since a brawl may hold more fights than Python has frames."""
    split: list[Names] = []
    stack = [_first_fights(brawl)]
    while stack:
        fight, rest = next(stack[-1], ((), {}))
        split[len(stack) - 1 :] = [fight]
        if rest:
            stack.append(_first_fights(rest))
        elif fight:
            yield list(split)
        else:
            stack.pop()


def _first_fights(brawl: Brawl) -> Iterator[tuple[Names, Brawl]]:
    """While everyone who is left touches an enemy who is left, the split can be finished."""
    for fight in _fights_with(brawl, min(brawl, key=lambda name: len(brawl[name]))):
        rest = {name: foes for name, foes in brawl.items() if name not in fight}
        for name in {foe for each in fight for foe in brawl[each]} & rest.keys():
            rest[name] = [foe for foe in rest[name] if foe not in fight]
        if all(rest.values()):
            yield fight, rest


def _fights_with(brawl: Brawl, figure: str) -> Iterator[Names]:
    """Each fight that a figure could be in, as the lone figure and then its enemies."""
    for lone in (*brawl[figure], figure):
        bound = [foe for foe in brawl[lone] if foe == figure or len(brawl[foe]) == 1]
        free = [
            foe
            for foe in brawl[lone]
            if foe not in bound and all(each == lone or len(brawl[each]) > 1 for each in brawl[foe])
        ]
        for size in range(len(free) + 1):
            # One against one is found with the enemy as the lone figure.
            if lone != figure or len(bound) + size > 1:
                yield from ((lone, *bound, *more) for more in combinations(free, size))
