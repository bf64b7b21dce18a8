"""Scoring a MicroBattle plan by its odds, over three goes. A go is one side's half of a turn."""

from collections.abc import Collection

from skirmish.bots.microbattle.plan import Plan, PlannedUnit
from skirmish.bots.microbattle.square_score import placement_of
from skirmish.bots.wounds import WoundChances

_Attack = tuple[float, PlannedUnit]  # the chance of damaging a target, and that target


class Forecast:
    """Scores all of a plan's units together, so it sees how they screen and block one another."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._model = plan, plan.threat_model()
        units = (*plan.ours.values(), *plan.theirs)
        self._wounds = {each.unit.id: WoundChances(each.unit.wounds) for each in units}

    def score(self) -> float:
        """Our gain now and in our next go, less the enemy's in between. Call this only once."""
        plan, ours = self._plan, self._plan.ours.values()
        score = self._this_go() - plan.reply_weight * self._next_go(plan.theirs, ours)
        return score + plan.next_go_weight * self._next_go(ours, plan.theirs)

    def _this_go(self) -> float:
        """The gain from the planned moves, and from each unit's best attack or its rally."""
        plan, score, rally = self._plan, 0.0, self._plan.weights.rally
        for planned in plan.ours.values():
            at, steps = planned.at, placement_of(plan, planned).steps
            score += plan.progress_score(planned)(at, steps)
            if not plan.can_attack(planned, at, steps):
                continue
            attacks = [
                (chance, enemy)
                for enemy in plan.theirs
                if (chance := planned.damage_chance(self._model, at, enemy))
            ]
            may_rally = not steps and planned.unit.id in plan.may_rally
            if may_rally and max(map(self._gain, attacks), default=0) < rally:
                score, rally = score + rally, 0  # only one unit may try
            else:
                score += self._make_best_attack(attacks, 0)
        return score

    def _next_go(
        self, attackers: Collection[PlannedUnit], targets: Collection[PlannedUnit]
    ) -> float:
        """The gain of a go in which each attacker that is left moves and makes its best attack."""
        score, steps = 0.0, self._plan.grid.steps
        for attacker in attackers:
            odds, at, alive = attacker.odds, attacker.at, self._wounds[attacker.unit.id].survival()
            attacks = [
                (alive * threat[target.facing], target)
                for target in targets
                if steps(at, target.at) <= odds.reach
                and (threat := self._model.threat(odds, at, target.odds, target.at))
            ]
            score += self._make_best_attack(attacks, self._plan.weights.choice)
        return score

    def _gain(self, attack: _Attack) -> float:
        """What an attack can be expected to cost its target's side."""
        chance, target = attack
        return chance * self._wounds[target.unit.id].cost_of_hit(self._plan.wound_costs(target))

    def _make_best_attack(self, attacks: list[_Attack], others_share: float) -> float:
        """Count the best attack as made. Returns its gain, plus a share of the other attacks'."""
        if not attacks:
            return 0
        gains = list(map(self._gain, attacks))
        chance, target = attacks[gains.index(best := max(gains))]
        self._wounds[target.unit.id].add_attack(chance)
        return best + others_share * (sum(gains) - best)
