"""The prompt to declare a side's attacks (F16, F25)."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from skirmish.engine.answers import Aim, Answer, Targets
from skirmish.engine.display import Blast, Button, Tip
from skirmish.engine.prompts import Targeting
from skirmish.errors import Refusal
from skirmish.geometry.points import ahead, within
from skirmish.rules.fantasy.attacks import attack_of
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.proposals import best_aim
from skirmish.rules.fantasy.targets import (
    why_cannot_shoot,
    why_no_attack,
    why_no_shot,
    wounded_friends,
)
from skirmish.rules.fantasy.tips import attack_tip, blast_of
from skirmish.text import counted


class DeclareAttacks(Targeting):
    """Asks a side for its targets in the melee. Subclasses ask in the other attack phases."""

    battle: FantasyBattle
    title = "Choose targets"
    verb = "Fight"
    melee = True

    def __init__(
        self,
        battle: FantasyBattle,
        side: int,
        targets: Mapping[str, Sequence[FantasyFigure]],
        declared: tuple[Aim, ...] = (),
    ) -> None:
        ids = {figure: [each.id for each in found] for figure, found in targets.items()}
        super().__init__(battle, side, ids)
        self.declared = declared

    def button(self) -> Button:
        return Button(self.verb, f"{counted(len(self.targets), 'figure')} can attack")

    def proposal(self) -> Targets:
        figures, aims = self.battle.figures, []
        expected: dict[str, float] = {}
        for figure_id, targets in self.targets.items():
            found = [figures[target] for target in targets]
            aim, worth = best_aim(self.battle, figures[figure_id], found, self.melee, expected)
            if aim:
                aims.append(aim)
                expected[aim.target] = expected.get(aim.target, 0) + worth
        return Targets(tuple(aims))

    def check(self, answer: Answer) -> tuple[Aim, ...]:
        aims = super().check(answer)
        for aim in aims:
            check_blast(self.battle, aim, self.melee)
        return aims

    def why_not(self, figure: str, target: str) -> str:
        attacker, other = self.battle.figures[figure], self.battle.figures[target]
        if problem := why_no_attack(attacker):
            return problem
        if other.side != attacker.side:
            return self._why_not_enemy(attacker, other)
        if attacker.profile.heals and self.battle.phase in ("shooting", "melee"):
            return self._why_no_healing(attacker, other)
        return f"{other.label} is a friend"

    def _why_no_healing(self, healer: FantasyFigure, friend: FantasyFigure) -> str:
        return f"{healer.label} can heal only a wounded friend that it touches"

    def _why_not_enemy(self, attacker: FantasyFigure, enemy: FantasyFigure) -> str:
        return f"{attacker.label} cannot reach {enemy.label}"

    def tip(self, aim: Aim) -> Tip:
        return attack_tip(self.battle, attack_of(self.battle, aim, self.melee))

    def blast(self, aim: Aim) -> Blast | None:
        with_blast = Aim(aim.figure, aim.target, aim.center)
        return blast_of(self.battle, attack_of(self.battle, with_blast, self.melee))

    def random_answer(self, random: Random) -> Targets:
        aims = []
        for aim in super().random_answer(random).aims:
            target = self.battle.figures[aim.target]
            center = ahead(target.at, random.uniform(0, math.tau), random.uniform(0, target.radius))
            blast = not self.melee or random.random() < 0.7
            has_area = self.battle.figures[aim.figure].profile.area
            aims.append(Aim(aim.figure, aim.target, center, blast) if has_area else aim)
        return Targets(tuple(aims))


class DeclareShots(DeclareAttacks):
    verb = "Shoot"
    melee = False

    def _why_not_enemy(self, attacker: FantasyFigure, enemy: FantasyFigure) -> str:
        if problem := why_cannot_shoot(attacker):
            return problem
        if self.battle.foes(attacker):
            return f"{attacker.label} is engaged, and can shoot only an enemy that just charged it"
        problem = why_no_shot(self.battle, attacker, enemy)
        return problem or super()._why_not_enemy(attacker, enemy)

    def _why_no_healing(self, healer: FantasyFigure, friend: FantasyFigure) -> str:
        if friend not in wounded_friends(self.battle, healer):
            return f"{healer.label} can heal only a wounded friend"
        return self._why_not_enemy(healer, friend)


class DeclareFirstStrikes(DeclareAttacks):
    verb = "Strike first"

    def _why_not_enemy(self, attacker: FantasyFigure, enemy: FantasyFigure) -> str:
        return "Only long reach strikes first, and only at a new foe that has none"


def check_blast(battle: FantasyBattle, aim: Aim, melee: bool) -> None:
    """Refuse an aim that leaves out a shot's blast, or centers a blast off its target (F25)."""
    attacker, target = battle.figures[aim.figure], battle.figures[aim.target]
    if attacker.profile.area and target.side != attacker.side and not (aim.blast or melee):
        raise Refusal("Only a blow can leave out its blast")
    if aim.center and not within(math.dist(aim.center, target.at), target.radius):
        raise Refusal(f"The blast must be centered on the base of {target.label}")
