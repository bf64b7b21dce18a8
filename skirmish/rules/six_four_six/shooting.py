"""The shooting phase. Shots are rolled one by one, and each casualty falls at once (S5, S6)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.engine.answers import Aim, Targets
from skirmish.engine.display import Button, Offer, Tip
from skirmish.engine.prompts import Roll, Step, Targeting, ask
from skirmish.rules.common.rolls import Needed
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.hits import Hit, roll_to_save, suffer
from skirmish.rules.six_four_six.odds import kill_chance
from skirmish.rules.six_four_six.sight import (
    needed_to_hit,
    shots_left,
    targets_of,
    why_cannot_shoot,
    why_no_shot,
)
from skirmish.rules.six_four_six.tips import shot_tip
from skirmish.rules.six_four_six.turn_order import is_decided
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Report, Rolled, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted


def shooting(battle: SixFourSixBattle) -> Step[None]:
    """A figure whose target has just fallen keeps its shot, and is asked again."""
    willing: set[str] = set()
    while not is_decided(battle) and (targets := _targets(battle)):
        volley = DeclareShots(battle, battle.acting, targets)
        if volley.is_foregone(willing):
            aims = volley.proposal().aims
        elif not (aims := (yield from ask(volley))):
            return
        willing = {aim.figure for aim in aims}
        for aim in aims:
            if aim.target in battle.figures:
                yield from shoot(battle, battle.figures[aim.figure], battle.figures[aim.target])
            if aim.target not in battle.figures and is_decided(battle):
                return


def _targets(battle: SixFourSixBattle) -> dict[str, list[str]]:
    return {
        figure.id: found
        for figure in battle.armies[battle.acting].values()
        if (found := [target.id for target in targets_of(battle, figure)])
    }


def shoot(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> Step[None]:
    needed = needed_to_hit(battle, shooter, target)
    die = yield Roll(shooter.side, "hit", shooter.id, needed.number, target=target.id)
    hit = (yield from roll_to_save(target)) if die >= needed.number else None
    if shooter.profile.big_gun:
        spare = battle.notes.second_shot - {shooter.id}
        if shots_left(battle, shooter) > 1:
            spare |= {shooter.id}
        battle.notes = replace(battle.notes, second_shot=spare)
    battle.put(shooter.marked(ATTACKED))
    battle.last_attack = battle.turn
    battle.emit(Shot(shooter, target, needed, die, hit))
    if hit:
        suffer(battle, hit)


class DeclareShots(Targeting):
    """One shot from each figure that is given a target, in the order given."""

    battle: SixFourSixBattle

    def __init__(
        self, battle: SixFourSixBattle, side: int, targets: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__(battle, side, targets)
        seconds = battle.notes.second_shot.issuperset(targets)
        self.title = "Aim the second shot" if seconds else "Choose targets"

    def is_foregone(self, willing: Collection[str]) -> bool:
        """Whether all of them were just told to fire, and have only one target to fire at."""
        return all(name in willing and len(found) == 1 for name, found in self.targets.items())

    def button(self) -> Button:
        return Button("Fire", f"{counted(len(self.targets), 'figure')} can shoot")

    def offers(self) -> Sequence[Offer]:
        return (Offer("Hold fire", Targets(()), "Nobody else shoots this turn"),)

    def chance(self, figure: str, target: str) -> float:
        """Of one shot putting its target out."""
        shooter, victim = self.battle.figures[figure], self.battle.figures[target]
        number = needed_to_hit(self.battle, shooter, victim).number
        return float(kill_chance(number, victim.profile.save))

    def proposal(self) -> Targets:
        """The likeliest kill; of equals, the one least aimed at, then the nearest."""
        figures, aims, aimed_at = self.battle.figures, [], Counter[str]()
        # Those with least choice fire first, as the others can still turn to another target.
        for name in sorted(self.targets, key=lambda name: len(self.targets[name])):
            *_, target = min(
                (-self.chance(name, each), aimed_at[each], figures[name].gap(figures[each]), each)
                for each in self.targets[name]
            )
            aims.append(Aim(name, target))
            aimed_at[target] += 1
        return Targets(tuple(aims))

    def why_not(self, figure: str, target: str) -> str:
        battle, shooter = self.battle, self.battle.figures[figure]
        return why_cannot_shoot(battle, shooter) or why_no_shot(
            battle, shooter, battle.figures[target]
        )

    def tip(self, aim: Aim) -> Tip:
        figures = self.battle.figures
        return shot_tip(self.battle, figures[aim.figure], figures[aim.target])


class Shot(NamedTuple):
    shooter: SixFourSixFigure
    target: SixFourSixFigure
    needed: Needed
    die: int
    hit: Hit | None

    def report(self) -> Report:
        shooter, target, needed, die, hit = self
        second = ATTACKED in shooter.marks
        who, number = (shooter.id, target.id), needed.number
        chance = float(die_chance(number))
        roll = Rolled("hit", shooter.side, (die,), *who, number, hit is not None, chance)
        return Report(
            f"{shooter.label} shoots {target.label}" + (", second shot" if second else ""),
            f"needs {needed}: rolled {die}, " + (f"a hit; {hit}" if hit else "a miss"),
            shooter.side,
            "S6" if second else "S5",
            who,
            (roll, *(hit.rolls() if hit else ())),
            strikes=(Strike("shot", *who, wounds=int(hit is not None and not hit.saved)),),
        )
