"""Sharing out a side's attacks, so that together they do the most harm."""

from collections.abc import Iterator, Sequence

from skirmish.bots.fantasy.attack_candidates import healing_gain
from skirmish.bots.fantasy.ratings import Rating
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.open_table.ratings import Ratings
from skirmish.bots.search import ranked
from skirmish.bots.wounds import WoundChances
from skirmish.engine.answers import Aim, Targets
from skirmish.rules.fantasy.attacks import Attack, victims
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks
from skirmish.rules.fantasy.morale import points_to_spare
from skirmish.rules.fantasy.odds import expected_wounds
from skirmish.rules.fantasy.proposals import blast_centers
from skirmish.rules.fantasy.wounds import friends_shaken_by

_MAX_TARGETS = 8  # an attacker considers only the nearest


def choose_targets(prompt: DeclareAttacks, weights: Weights) -> Targets:
    """A side's attacks. The figures with the fewest targets choose first."""
    figures, planner, aims = prompt.battle.figures, AttackPlanner(prompt.battle, weights), []
    for figure_id, target_ids in sorted(prompt.targets.items(), key=lambda each: len(each[1])):
        targets = [figures[target_id] for target_id in target_ids]
        if aim := planner.choose(figures[figure_id], targets, prompt.melee):
            aims.append(aim)
    return Targets(tuple(aims))


class AttackPlanner:
    """Chooses attacks one by one, each allowing for what the earlier ones may already do."""

    def __init__(self, battle: FantasyBattle, weights: Weights) -> None:
        self._battle, self._weights = battle, weights
        self.rate = Ratings(battle, Rating, weights).of
        self.healed = [0.0, 0.0]  # the worth that each side's healers restore
        self._wounds: dict[str, WoundChances] = {}
        self._costs: dict[str, list[float]] = {}
        self._points_to_spare: dict[int, float] = {}

    def choose(
        self,
        attacker: FantasyFigure,
        targets: Sequence[FantasyFigure],
        melee: bool,
        alive: float = 1,
    ) -> Aim | None:
        """Choose one figure's attack and add it. None if each would do more harm than good."""
        if len(targets) > _MAX_TARGETS:
            targets = sorted(targets, key=attacker.gap)[:_MAX_TARGETS]
        best, *others = self._attacks(attacker, targets, melee)
        if others or best.center:  # a lone attack needs no thought, unless a blast may hit friends
            gain, best = ranked((self._gain(attack), attack) for attack in (best, *others))[0]
            if gain <= 0:
                return None
        self.add(best, alive)
        blast = best.center is not None or not attacker.profile.area
        return Aim(attacker.id, best.target.id, best.center, blast)

    def add(self, attack: Attack, alive: float = 1) -> None:
        """Allow for an attack, whose attacker has the chance `alive` of living to make it."""
        attacker = attack.attacker
        if attack.target.side == attacker.side:
            self.healed[attacker.side] += alive * self._gain(attack)
            return
        for victim in victims(self._battle, attack):
            chance = alive * self._chance(attack, victim)
            self.wounds(victim).add_attack(chance, attacker.profile.damage)

    def wounds(self, figure: FantasyFigure) -> WoundChances:
        """What the attacks so far may do to a figure."""
        if figure.id not in self._wounds:
            self._wounds[figure.id] = WoundChances(figure.wounds)
        return self._wounds[figure.id]

    def expected_loss(self, figure: FantasyFigure) -> float:
        """The points that the attacks so far on a figure can be expected to cost its side."""
        wounds = self.wounds(figure)
        return wounds.expected_cost(self._wound_costs(figure)) if len(wounds.left) > 1 else 0

    def morale_cost_of_death(self, figure: FantasyFigure) -> float:
        """What a figure's death would cost in its friends' morale tests (F28)."""
        return sum(self.rate(each).morale_risk for each in friends_shaken_by(self._battle, figure))

    def _attacks(
        self, attacker: FantasyFigure, targets: Sequence[FantasyFigure], melee: bool
    ) -> Iterator[Attack]:
        for target in targets:
            blasts = attacker.profile.area and target.side != attacker.side
            if melee or not blasts:
                yield Attack(attacker, target, melee)
            if blasts:
                for center in blast_centers(self._battle, attacker, target):
                    yield Attack(attacker, target, melee, center)

    def _gain(self, attack: Attack) -> float:
        attacker, target = attack.attacker, attack.target
        if target.side == attacker.side:
            # An unhurt friend may yet be hurt before the healing is done.
            need = 1 if target.wounds < target.max_wounds else len(self._battle.foes(target)) / 4
            return 1e-6 + healing_gain(need * self._weights.healing, self.rate(target))
        total, damage = 0.0, attacker.profile.damage
        for victim in victims(self._battle, attack):
            cost = self.wounds(victim).cost_of_hit(self._wound_costs(victim), damage)
            factor = -1 if victim.side == attacker.side else self.rate(victim).target_priority
            total += self._chance(attack, victim) * cost * factor
        return total

    def _chance(self, attack: Attack, victim: FantasyFigure) -> float:
        wounds = expected_wounds(self._battle, attack.attacker, victim, attack.melee)
        return wounds / min(attack.attacker.profile.damage, victim.wounds)

    def _wound_costs(self, figure: FantasyFigure) -> list[float]:
        """What a figure's side has lost when the figure has 0, 1, 2... wounds left."""
        if figure.id in self._costs:
            return self._costs[figure.id]
        rating, side, wounds = self.rate(figure), figure.side, figure.wounds
        if side not in self._points_to_spare:
            self._points_to_spare[side] = points_to_spare(self._battle, side)
        first, whole = rating.wound_cost(1), rating.wound_cost(wounds)
        death = whole + self.morale_cost_of_death(figure)
        if figure.cost > self._points_to_spare[side]:
            death += self._weights.army_morale
        hurt = [first + (whole - first) * (1 - left / (wounds - 1)) for left in range(1, wounds)]
        return self._costs.setdefault(figure.id, [death, *hurt, 0])
