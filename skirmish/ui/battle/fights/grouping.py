"""Grouping attempts into fights: one knot of figures, one volley, or a few tests at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from skirmish.geometry.base_index import linked_to
from skirmish.tabletop.figures import Figure
from skirmish.text import title_of_key
from skirmish.ui.battle.fights.attempts import Attempt

MAX_FIGHTS = 8  # in one round; the last of them takes in all the rest
_PANEL_WIDTH = 10  # in dice
_KNOT_GAP = 2  # inches between bases that are still in one knot
_MELEE = ("blow", "fight")
_TITLES = {
    "blow": "Fight",
    "shot": "Shooting",
    "heal": "Healing",
    "leave-rough": "Rough ground",
}


@dataclass(slots=True)
class Fight:
    """Attempts that are shown together."""

    attempts: list[Attempt]
    first_new_line: int = 0  # the dice of earlier lines have been shown already
    number: int = 1  # among the `count` fights of its phase
    count: int = 1
    stakes: str = ""  # what hangs on its dice, if they may decide the battle

    @property
    def figures(self) -> dict[str, Figure[Any]]:
        return {figure.id: figure for each in self.attempts for figure in each.figures}

    @property
    def first_figures(self) -> dict[str, Figure[Any]]:
        """Its figures, without those that it draws in only because of how its first dice fall."""
        return Fight([each for each in self.attempts if not each.follows]).figures or self.figures

    @property
    def title(self) -> str:
        first = self.attempts[0]
        name = _TITLES.get(first.purpose) or title_of_key(first.purpose)
        if first.is_army_morale:
            return "Army morale"
        if len({_kind(each) for each in self.attempts}) > 1:
            name = "Attacks"
        return f"{name} {self.number} of {self.count}" if self.count > 1 else name

    @property
    def new_attacks(self) -> list[Attempt]:
        """Its attacks and contests between figures that have not been shown before."""
        pairs = (each for each in self.attempts if len(each.figures) == 2)
        return [each for each in pairs if each.lines[0] >= self.first_new_line]

    @property
    def has_new_dice(self) -> bool:
        return any(line >= self.first_new_line for it in self.attempts for _, line in it.throws)


def grouped(attempts: Sequence[Attempt], *, limit: bool = True) -> list[list[Attempt]]:
    """A round's attempts as fights, in the order to show them. See `MAX_FIGHTS` for `limit`."""
    groups: list[list[Attempt]] = []
    # Attacks of mixed kinds are made one after another, so they must stay in that order.
    mixed = {"shot", "melee"} <= {_kind(each) for each in attempts}
    for kind, run in groupby(attempts, lambda each: "mixed" if mixed else _kind(each)):
        if kind == "melee":
            groups += _knots(list(run))
        elif kind == "shot":
            for _, volley in groupby(run, lambda each: each.actor.side):
                groups += _split(list(volley))
        else:
            groups += _split(list(run))
    if limit and len(groups) > MAX_FIGHTS:
        groups[MAX_FIGHTS - 1 :] = [[each for group in groups[MAX_FIGHTS - 1 :] for each in group]]
    return groups


def _kind(attempt: Attempt) -> str:
    return "melee" if attempt.purpose in _MELEE else attempt.purpose


def width_of(attempt: Attempt) -> float:
    """How many dice wide an attempt's card is in the panel."""
    dice = sum(len(roll.dice) for roll, _ in attempt.throws)
    return min(_PANEL_WIDTH, max(2 if attempt.target else 1.6, dice))


def fits_panel(attempts: Sequence[Attempt]) -> bool:
    """Whether the panel has room to show some attempts one by one."""
    return sum(map(width_of, attempts)) <= _PANEL_WIDTH


def _split(attempts: Sequence[Attempt]) -> list[list[Attempt]]:
    """Attempts in groups of about equal size, in order. Those of one blast stay together."""
    most = math.ceil(len(attempts) / math.ceil(sum(map(width_of, attempts)) / _PANEL_WIDTH))
    groups: list[list[Attempt]] = []
    for _, same_line in groupby(attempts, lambda each: each.lines[0]):
        attack = list(same_line)
        if groups and len(groups[-1] + attack) <= most and fits_panel(groups[-1] + attack):
            groups[-1] += attack
        else:
            groups.append(attack)
    return groups


def _knots(attempts: Sequence[Attempt]) -> list[list[Attempt]]:
    """Blows in knots. Figures that fight each other share one, as do those that stand close."""
    knots: list[list[Attempt]] = []
    for linked in _along_the_line(list(_linked(attempts))):
        near = (it for it in knots[::-1] if fits_panel(it + linked) and _are_close(it, linked))
        if (knot := next(near, None)) is None:
            knots += _split(linked)
        else:
            knot += linked
    # A move ends a round, so the knot that has one comes last.
    if any(each.throws and each.throws[-1].roll.purpose == "retreat" for each in attempts):
        knots.sort(key=lambda knot: max(each.lines[0] for each in knot))
    return knots


def _along_the_line(groups: list[list[Attempt]]) -> list[list[Attempt]]:
    """Groups from one end of the melee to the other, so that the view crosses it only once."""
    spots = {id(each): each[0].figures[0].at if each[0].figures else (0, 0) for each in groups}
    xs, ys = zip(*spots.values(), strict=True)
    axis = int(max(ys) - min(ys) > max(xs) - min(xs))
    return sorted(groups, key=lambda each: spots[id(each)][axis])


def _linked(attempts: Sequence[Attempt]) -> Iterator[list[Attempt]]:
    """Each set of attempts that are joined by the figures in them."""
    links = [
        (first.id, other.id) for it in attempts for first in it.figures for other in it.figures
    ]
    while attempts:
        ids = linked_to(attempts[0].figures[0].id, links) if attempts[0].figures else set()
        joined = [it for it in attempts if it is attempts[0] or ids & {f.id for f in it.figures}]
        attempts = [each for each in attempts if each not in joined]
        yield joined


def _are_close(ours: Sequence[Attempt], theirs: Sequence[Attempt]) -> bool:
    others = Fight(list(theirs)).figures.values()
    own = Fight(list(ours)).figures.values()
    return any(figure.gap(other) <= _KNOT_GAP for figure in own for other in others)
