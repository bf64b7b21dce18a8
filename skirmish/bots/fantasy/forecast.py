"""How a battle stands once everybody has moved: this turn's exact odds, and the next turn's."""

from collections.abc import Hashable
from math import dist

from skirmish.bots.fantasy.ratings import Rating, blow_chance
from skirmish.bots.fantasy.spot_score import MAX_NEIGHBORS
from skirmish.bots.fantasy.targeting import AttackPlanner
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.lookahead import Luck
from skirmish.bots.search import ranked
from skirmish.engine.prompts import Roll
from skirmish.rules.fantasy.attack_phases import ATTACK_PHASES
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import wound_chance
from skirmish.rules.fantasy.screens import is_screened, screens_against
from skirmish.rules.fantasy.sight import in_sight
from skirmish.rules.fantasy.targets import may_attack, melee_targets
from skirmish.tabletop.figures import ROUTING

# These weights were guided by a fit to how battles between veterans ended. Points lost count 1.
_BLOW = 1.1  # the harm that a figure can do next turn to an enemy that it is already fighting
_SHOT = 0.55  # to one that is in range and in sight
_CHARGE = 0.25  # to one that it can charge
_LATER = 0.1  # to one that is farther off
_CROWDING = 0.4
_NEAR_OWN_EDGE = 0.4
_GOOD_GROUND = 0.1


class Forecast(Luck):
    """Stands in for the dice while a movement phase is played out, and then judges the result.

    Attacks on the move are not rolled. They do no harm, and `lead` counts them by their odds.
    """

    def __init__(self, battle: FantasyBattle, weights: Weights) -> None:
        super().__init__(seed=0)
        self._battle, self._weights = battle, weights
        self._unrolled: list[tuple[str, float, int]] = []  # the target's id, the chance, the damage

    def face(self, roll: Roll, occasion: Hashable) -> int:
        if not (roll.purpose == "hit" and roll.figure and roll.target and roll.needs is not None):
            return roll.faces  # a hit that cannot miss is saved, if the target has a save
        figures = self._battle.figures
        chance = float(wound_chance(roll.needs, figures[roll.target].profile.save))
        if chance < 1:
            self._unrolled.append((roll.target, chance, figures[roll.figure].profile.damage))
        return 1

    def lead(self, side: int) -> float:
        """How many points a side can expect to gain on the other."""
        planner = self._this_turn()
        lead = planner.healed[side] - planner.healed[1 - side]
        for figure in self._battle.figures.values():
            score = self._prospects(planner, figure) - planner.expected_loss(figure)
            lead += score if figure.side == side else -score
        return lead

    def _this_turn(self) -> AttackPlanner:
        """All the attacks of this turn, as a veteran would aim them for both sides."""
        battle, planner = self._battle, AttackPlanner(self._battle, self._weights)
        for target_id, chance, damage in self._unrolled:
            if target := battle.figures.get(target_id):
                planner.wounds(target).add_attack(chance, damage)
        waiting = {each.id: each for each in battle.figures.values() if may_attack(each)}
        for declare, targets_of in ATTACK_PHASES.values() if battle.phase in ATTACK_PHASES else ():
            # Casualties fall only as a phase ends, so each chance of being alive is taken first.
            attackers = [
                (figure, targets, planner.wounds(figure).survival())
                for figure in waiting.values()
                if (targets := targets_of(battle, figure))
            ]
            for figure, targets, alive in attackers:
                if planner.choose(figure, targets, declare.melee, alive):
                    del waiting[figure.id]
        return planner

    def _prospects(self, planner: AttackPlanner, figure: FantasyFigure) -> float:
        """What a figure's place is worth for the turns after this one."""
        battle, me = self._battle, planner.rate(figure)
        enemies = battle.armies[1 - figure.side].values()
        if not enemies or ROUTING in figure.marks:
            return 0
        near = sorted(enemies, key=lambda each: dist(each.at, me.at))[:MAX_NEIGHBORS]
        depth = battle.map.depth(me.at, battle.scenario.sides[figure.side].edge)
        ground = (
            _GOOD_GROUND * me.harm_per_turn * (me.in_cover + me.is_high)
            - _CROWDING * me.fragility * planner.morale_cost_of_death(figure)
            - _NEAR_OWN_EDGE * me.morale_risk * max(0, 1 - depth / (3 * me.move))
        )
        exposure = 1 / (1 + figure.gap(near[0]) / 6)
        attack = self._next_attack(planner, me, near)
        return planner.wounds(figure).survival() * (attack + exposure * ground)

    def _next_attack(self, planner: AttackPlanner, me: Rating, near: list[FantasyFigure]) -> float:
        """The weighted harm of the best attack that a figure can make next turn."""
        battle, figure = self._battle, me.figure

        def blow(enemy: FantasyFigure) -> float:
            return blow_chance(battle, figure, enemy) * me.harm_of_wound(planner.rate(enemy))

        if foes := [each for each in melee_targets(battle, figure) if each.side != figure.side]:
            survival = max(planner.wounds(foe).survival() for foe in foes)
            return _BLOW * max(map(blow, foes)) * (1 + survival) / 2
        gaps = [(figure.gap(enemy), enemy) for enemy in near]
        shot_range = me.range + me.move_before_shot if me.range else -1
        targets = [planner.rate(enemy) for gap, enemy in gaps if gap <= shot_range]
        for harm, target in ranked((me.harm_to(each, each.in_cover), each) for each in targets):
            if in_sight(battle.terrain, figure, target.figure):
                return _SHOT * harm
        in_reach = [enemy for gap, enemy in gaps if gap <= me.charge_move]
        screens = screens_against(battle, figure) if in_reach else []
        if charges := [blow(each) for each in in_reach if not is_screened(figure, each, screens)]:
            return _CHARGE * max(charges)
        turns_away = (min(gap for gap, _ in gaps) - me.range / 2) / me.charge_move
        return _LATER * me.harm_per_turn / max(1, turns_away)
