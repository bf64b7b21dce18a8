"""The prompt to move a figure or a group (F9 to F15)."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.answers import Aim
from skirmish.engine.display import Preview
from skirmish.errors import Refusal
from skirmish.geometry.routing.mover import Pace
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.fantasy.attacks import Attack
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import check_blast
from skirmish.rules.fantasy.pace import pace_of, why_cannot_move
from skirmish.rules.fantasy.screens import check_screens
from skirmish.rules.fantasy.targets import (
    may_attack,
    why_cannot_shoot,
    why_no_attack,
    why_no_shot,
    wounded_friends,
)
from skirmish.rules.fantasy.tips import attack_tip, blast_of, charge_tip

COHESION = 1  # the widest gap that links the figures of a group (F10)


class Movement(OpenMoving):
    """Asks a side to move a figure or a group."""

    battle: FantasyBattle
    cohesion = COHESION

    def pace(self, figure: FantasyFigure) -> Pace:
        return pace_of(self.battle, figure)

    def why_not(self, figure: str) -> str:
        return why_cannot_move(self.battle, self.battle.figures[figure])

    def may_attack_on_the_way(self, figure: str) -> bool:
        mover = self.battle.figures[figure]
        return mover.profile.attack_on_the_move and may_attack(mover)

    def check_charge(self, plan: PlannedMove, earlier: Sequence[PlannedMove]) -> None:
        check_screens(self.battle, plan, earlier)

    def check_move(self, plan: PlannedMove) -> None:
        figure, order = plan.figure, plan.order
        if not figure.profile.attack_on_the_move:
            super().check_move(plan)
            if len(order.stops) > 1 and any(isinstance(stop, str) for stop in order.stops):
                raise Refusal(f"{figure.label} must charge by the most direct route")
        elif order.attack:
            if order.attack.figure != figure.id or not 0 <= order.attack_after <= len(order.stops):
                raise Refusal(f"{figure.label} can make only its own attack, at one of its stops")
            attack = self._attack_on_the_way(plan, order.attack)
            if problem := self._why_no_attack(attack):
                raise Refusal(problem)
            check_blast(self.battle, order.attack, attack.melee)

    def _attack_on_the_way(self, plan: PlannedMove, aim: Aim) -> Attack:
        """The attack that a figure would make from the spot where its move pauses."""
        attacker = plan.figure.changed(at=plan.approach.end, spent=plan.cost)
        target = self.battle.figure(aim.target)
        center = (aim.center or target.at) if attacker.profile.area else None
        return Attack(attacker, target, attacker.touches(target), center)

    def _why_no_attack(self, attack: Attack) -> str:
        attacker, target = attack.attacker, attack.target
        if target.side == attacker.side:
            return f"{target.label} is a friend"
        if attack.melee:
            return why_no_attack(attacker)
        if not attacker.profile.range:
            return f"{attacker.label} must touch {target.label} to strike it"
        problem = self._why_cannot_shoot_here(attacker)
        return problem or why_no_shot(self.battle, attacker, target)

    def _why_cannot_shoot_here(self, shooter: FantasyFigure) -> str:
        near = self.battle.bases.near(shooter.at, shooter.radius)
        if any(disc.figure_id in self.battle.armies[1 - self.side] for disc in near):
            return f"{shooter.label} cannot shoot while touching an enemy"
        return why_cannot_shoot(shooter)

    def explain(self, plans: Sequence[PlannedMove], preview: Preview) -> Preview:
        battle, held = self.battle, plans[0]
        if aim := held.order.attack:
            attack = self._attack_on_the_way(held, aim)
            tip, blast = attack_tip(battle, attack), blast_of(battle, attack)
            return replace(preview, tip=tip, blast=blast, attack=(held.approach.end, aim))
        for plan in plans:
            if target := charge_target(plan.order):
                charger = plan.figure.changed(at=plan.end, spent=plan.cost)
                return replace(preview, tip=charge_tip(battle, charger, battle.figures[target]))
        shooter = held.figure.changed(at=held.end, spent=held.cost)
        if not shooter.profile.range:
            return preview
        problem = self._why_cannot_shoot_here(shooter)
        targets = [*battle.armies[1 - self.side].values(), *wounded_friends(battle, shooter)]
        shots = {each.id: why_no_shot(battle, shooter, each) or problem for each in targets}
        return replace(preview, shots=shots)
