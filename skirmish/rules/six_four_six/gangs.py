"""Who fights whom in 6-4-6 (S9).

A brawl is all the figures that are joined by contact with enemies. It is split into fights, in each
of which a lone figure meets a gang of one or more enemies.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple, get_args

from skirmish.geometry.base_index import linked_to
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.odds import MAX_HELPERS, FightRoll, fight_chances
from skirmish.rules.six_four_six.profile import Trait

# One side of a fight: the leader, the helpers that add to its roll, then the rest.
Gang = tuple[SixFourSixFigure, ...]
Worth = Callable[[SixFourSixFigure], float]  # gives what the loss of a figure costs its side
FigureIds = tuple[str, ...]
Brawl = Mapping[str, Sequence[str]]  # for each figure's id, those of the enemies that it touches

MAX_FIGHTERS = 1 + MAX_HELPERS  # the figures of a gang that roll, help and can be hit
_TRAITS = get_args(Trait)  # from the worst fighter to the best
# A huge brawl can be split in millions of ways. Only this many are compared.
_MAX_SPLITS = 48


class Fight(NamedTuple):
    """Two gangs, at least one of them a lone figure. `ours` is that of the acting side."""

    ours: Gang
    theirs: Gang


def fight_roll(gang: Gang) -> FightRoll:
    return FightRoll(gang[0].profile.fight, min(len(gang) - 1, MAX_HELPERS))


def proposed_gang(figures: Iterable[SixFourSixFigure]) -> Gang:
    """The figures as a gang in which the best fighter leads, and those with the best saves help."""
    helpers = sorted(figures, key=lambda each: each.profile.save or 7)  # 7 is no save
    leader = max(helpers, key=lambda each: _TRAITS.index(each.profile.fight))
    return (leader, *(each for each in helpers if each is not leader))


def expected_gain(battle: SixFourSixBattle, fight: Fight, worth: Worth = lambda _: 1) -> float:
    """The worth that `theirs` can expect to lose in a fight, less what `ours` can."""
    win, lose = win_and_lose(fight_roll(fight.ours), fight_roll(fight.theirs))
    gain = win * expected_losses(battle, fight.theirs, worth)
    return gain - lose * expected_losses(battle, fight.ours, worth)


@cache
def win_and_lose(ours: FightRoll, theirs: FightRoll) -> tuple[float, float]:
    """The chances that our side wins and that it loses a fight, as floats."""
    chances = fight_chances(ours, theirs)
    return float(chances.win), float(chances.lose)


def expected_losses(battle: SixFourSixBattle, beaten: Gang, worth: Worth) -> float:
    """The worth that a gang can expect to lose if it is beaten."""
    hit = beaten[:MAX_FIGHTERS]
    losses = [float(unsaved_chance(each.profile.save)) * worth(each) for each in hit]
    return sum(losses) if battle.options.lone_winner_hits == "all" else max(losses)


def brawls(battle: SixFourSixBattle) -> list[Brawl]:
    """Every brawl on the table."""
    engaged = {
        figure.id: [foe.id for foe in foes]
        for figure in battle.figures.values()
        if (foes := battle.foes(figure))
    }
    links = [(one, foe) for one, foes in engaged.items() for foe in foes if one < foe]
    found: list[Brawl] = []
    while engaged:
        joined = linked_to(next(iter(engaged)), links)
        found.append({each: engaged.pop(each) for each in list(engaged) if each in joined})
    return found


def fight_of(battle: SixFourSixBattle, ids: Iterable[str]) -> Fight:
    """The fight of the figures with these ids, with each side as a proposed gang."""
    figures = [battle.figures[figure_id] for figure_id in ids]
    ours = proposed_gang(each for each in figures if each.side == battle.acting)
    return Fight(ours, proposed_gang(each for each in figures if each.side != battle.acting))


def splits(battle: SixFourSixBattle, brawl: Brawl) -> list[list[Fight]]:
    """Ways to put every figure into exactly one fight, the best for the acting side first."""
    found = list(islice(_every_split(brawl), _MAX_SPLITS))
    fights = {ids: fight_of(battle, ids) for ids in set().union(*found)}
    if len(found) > 1:
        gains = {ids: expected_gain(battle, fight) for ids, fight in fights.items()}
        found.sort(key=lambda split: -sum(gains[ids] for ids in split))
    return [[fights[ids] for ids in split] for split in found]


def _every_split(brawl: Brawl) -> Iterator[list[FigureIds]]:
    """Each split of a brawl. The search keeps a stack, since recursion could go too deep."""
    split: list[FigureIds] = []  # the fight now chosen at each level of the stack
    stack = [_first_fights(brawl)]
    while stack:
        fight, rest = next(stack[-1], ((), {}))  # both are empty once a level is used up
        split[len(stack) - 1 :] = [fight]
        if rest:
            stack.append(_first_fights(rest))
        elif fight:
            yield list(split)
        else:
            stack.pop()


def _first_fights(brawl: Brawl) -> Iterator[tuple[FigureIds, Brawl]]:
    """Each fight that can be taken out of a brawl, with the rest, who must all still have foes."""
    for fight in _fights_with(brawl, min(brawl, key=lambda figure_id: len(brawl[figure_id]))):
        rest = {figure_id: foes for figure_id, foes in brawl.items() if figure_id not in fight}
        for figure_id in {foe for each in fight for foe in brawl[each]} & rest.keys():
            rest[figure_id] = [foe for foe in rest[figure_id] if foe not in fight]
        if all(rest.values()):
            yield fight, rest


def _fights_with(brawl: Brawl, figure: str) -> Iterator[FigureIds]:
    """Each fight that a figure could be in, as the id of the lone figure and then its enemies'."""
    for lone in (*brawl[figure], figure):
        # A foe that touches nobody else must join. Others may, if all the rest keep a foe.
        required = [foe for foe in brawl[lone] if foe == figure or len(brawl[foe]) == 1]
        optional = [
            foe
            for foe in brawl[lone]
            if foe not in required
            and all(each == lone or len(brawl[each]) > 1 for each in brawl[foe])
        ]
        for size in range(len(optional) + 1):
            # One against one is found with the enemy as the lone figure.
            if lone != figure or len(required) + size > 1:
                yield from ((lone, *required, *more) for more in combinations(optional, size))
