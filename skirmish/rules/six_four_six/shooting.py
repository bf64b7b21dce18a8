"""The shooting phase. Shots are rolled one by one, and each casualty falls at once (S5, S6)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.engine.answers import Aim, Targets
from skirmish.engine.display import Button, Offer, Tip
from skirmish.engine.prompts import Step, Targeting, ask
from skirmish.rules.common.rolls import DieRoll, roll_die, roll_to_save
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.hits import Hit, apply_hit
from skirmish.rules.six_four_six.odds import kill_chance
from skirmish.rules.six_four_six.sight import (
    needed_to_hit,
    shots_left,
    targets_of,
    why_cannot_shoot,
    why_no_shot,
)
from skirmish.rules.six_four_six.tips import shot_tip
from skirmish.rules.six_four_six.turn_order import end_if_decided
from skirmish.tabletop.events import Report, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted


def shooting(battle: SixFourSixBattle) -> Step[None]:
    """Ask for shots and roll them. A figure whose target falls first is asked again."""
    told_to_fire: set[str] = set()
    while not end_if_decided(battle) and (targets := _targets(battle)):
        prompt = DeclareShots(battle, battle.acting, targets)
        if prompt.has_no_choice(told_to_fire):
            aims = prompt.proposal().aims
        elif not (aims := (yield from ask(prompt))):
            return
        told_to_fire = {aim.figure for aim in aims}
        for aim in aims:
            if aim.target in battle.figures:
                yield from shoot(battle, battle.figures[aim.figure], battle.figures[aim.target])
            if aim.target not in battle.figures and end_if_decided(battle):
                return


def _targets(battle: SixFourSixBattle) -> dict[str, list[str]]:
    """The ids of the enemies that each figure of the acting side can shoot, if it has any."""
    return {
        figure.id: found
        for figure in battle.armies[battle.acting].values()
        if (found := [target.id for target in targets_of(battle, figure)])
    }


def shoot(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> Step[None]:
    needed = needed_to_hit(battle, shooter, target)
    roll = yield from roll_die("hit", shooter.side, needed, shooter.id, target.id)
    hit = Hit(target, (yield from roll_to_save(target))) if roll.passed else None
    if shooter.profile.big_gun:
        second_shot = battle.notes.second_shot - {shooter.id}
        if shots_left(battle, shooter) > 1:
            second_shot |= {shooter.id}
        battle.notes = replace(battle.notes, second_shot=second_shot)
    battle.put(shooter.marked(ATTACKED))
    battle.last_attack = battle.turn
    battle.emit(Shot(shooter, target, roll, hit))
    if hit:
        apply_hit(battle, hit)


class DeclareShots(Targeting):
    """Asks for a target for one shot from each figure. They are rolled in the order given."""

    battle: SixFourSixBattle

    def __init__(
        self, battle: SixFourSixBattle, side: int, targets: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__(battle, side, targets)
        only_second_shots = battle.notes.second_shot.issuperset(targets)
        self.title = "Aim the second shot" if only_second_shots else "Choose targets"

    def has_no_choice(self, told_to_fire: Collection[str]) -> bool:
        """Whether every shooter was just told to fire, and has only one target left."""
        return all(each in told_to_fire and len(found) == 1 for each, found in self.targets.items())

    def button(self) -> Button:
        return Button("Fire", f"{counted(len(self.targets), 'figure')} can shoot")

    def offers(self) -> Sequence[Offer]:
        return (Offer("Hold fire", Targets(()), "Nobody else shoots this turn"),)

    def chance(self, figure: str, target: str) -> float:
        """The chance that one shot puts its target out."""
        shooter, victim = self.battle.figures[figure], self.battle.figures[target]
        number = needed_to_hit(self.battle, shooter, victim).number
        return float(kill_chance(number, victim.profile.save))

    def proposal(self) -> Targets:
        """Each figure's likeliest kill. Of equals, it is the least aimed at, then the nearest."""
        figures, aims, aimed_at = self.battle.figures, [], Counter[str]()
        # Those with least choice fire first, as the others can still turn to another target.
        for figure_id, targets in sorted(self.targets.items(), key=lambda item: len(item[1])):
            gap = figures[figure_id].gap
            *_, target = min(
                (-self.chance(figure_id, each), aimed_at[each], gap(figures[each]), each)
                for each in targets
            )
            aims.append(Aim(figure_id, target))
            aimed_at[target] += 1
        return Targets(tuple(aims))

    def why_not(self, figure: str, target: str) -> str:
        shooter, enemy = self.battle.figures[figure], self.battle.figures[target]
        return why_cannot_shoot(self.battle, shooter) or why_no_shot(self.battle, shooter, enemy)

    def tip(self, aim: Aim) -> Tip:
        figures = self.battle.figures
        return shot_tip(self.battle, figures[aim.figure], figures[aim.target])


class Shot(NamedTuple):
    """The event of one shot."""

    shooter: SixFourSixFigure  # as it was before the shot
    target: SixFourSixFigure
    roll: DieRoll
    hit: Hit | None

    def report(self) -> Report:
        shooter, target, roll, hit = self
        second, ids = ATTACKED in shooter.marks, (shooter.id, target.id)
        return Report(
            f"{shooter.label} shoots {target.label}" + (", second shot" if second else ""),
            f"needs {roll.needed}: rolled {roll.face}, " + (f"a hit; {hit}" if hit else "a miss"),
            shooter.side,
            "S6" if second else "S5",
            ids,
            (roll.rolled(), *(hit.rolls() if hit else ())),
            strikes=(Strike("shot", *ids, wounds=int(hit is not None and not hit.is_saved)),),
        )
