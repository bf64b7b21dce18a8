"""Sharing out a side's attacks, so that together they do the most harm."""

from collections.abc import Iterator, Mapping, Sequence

from skirmish.bots.fantasy.pieces import pieces_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.answers import Aim
from skirmish.rules.fantasy.attacks import Attack, victims
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import expected_wounds
from skirmish.rules.fantasy.proposals import blast_centers

_MOST_TARGETS = 8  # the nearest, for each attacker


def points_to_spare(battle: FantasyBattle, side: int) -> float:
    """How many more points a side can lose before it tests army morale."""
    return battle.fielded(side) / 2 - sum(loss.figure.cost for loss in battle.losses(side))


class Toll:
    """What the attacks so far may do to one figure: the chance of each number of wounds left."""

    def __init__(self, wounds: int) -> None:
        self.chances = {wounds: 1.0}

    def gain(self, chance: float, damage: int, values: Sequence[float]) -> float:
        """The `values` are what has been lost when it has each number left."""
        return chance * sum(
            [
                share * (values[left - damage if left > damage else 0] - values[left])
                for left, share in self.chances.items()
            ]
        )

    def add(self, chance: float, damage: int) -> None:
        after = {left: share * (1 - chance) for left, share in self.chances.items()}
        for left, share in self.chances.items():
            fewer = max(0, left - damage)
            after[fewer] = after.get(fewer, 0) + share * chance
        self.chances = after


class Volley:
    """Attacks that are chosen one by one, each knowing what the earlier ones may already do."""

    def __init__(self, battle: FantasyBattle, weights: Weights) -> None:
        self._battle, self._weights = battle, weights
        self._pieces = pieces_of(battle, weights)
        self._spare: dict[int, float] = {}
        self.tolls: dict[str, Toll] = {}
        self._known_values: dict[str, list[float]] = {}
        self.healed = [0.0, 0.0]  # the worth that each side's healers restore

    def share_out(self, targets: Mapping[str, Sequence[str]], melee: bool) -> tuple[Aim, ...]:
        """Those with the least choice choose first."""
        figures, aims = self._battle.figures, []
        for name in sorted(targets, key=lambda name: len(targets[name])):
            found = [figures[target] for target in targets[name]]
            if aim := self.aim(figures[name], found, melee):
                aims.append(aim)
        return tuple(aims)

    def aim(
        self,
        attacker: FantasyFigure,
        targets: Sequence[FantasyFigure],
        melee: bool,
        alive: float = 1,
    ) -> Aim | None:
        """Choose one figure's attack and count on it. None if it would do more harm than good."""
        if len(targets) > _MOST_TARGETS:
            targets = sorted(targets, key=attacker.gap)[:_MOST_TARGETS]
        best = self._best(list(self._attacks(attacker, targets, melee)))
        if best is None:
            return None
        self.count_on(best, alive)
        blast = best.center is not None or not attacker.profile.area
        return Aim(attacker.id, best.target.id, best.center, blast)

    def _best(self, attacks: Sequence[Attack]) -> Attack | None:
        if len(attacks) == 1 and attacks[0].center is None:
            return attacks[0]  # only a blast can do harm to its own side
        best, most = None, 0.0
        for attack in attacks:
            if (gain := self._gain(attack)) > most:
                best, most = attack, gain
        return best

    def count_on(self, attack: Attack, alive: float = 1) -> None:
        """`alive` is the chance that the attacker lives to make it."""
        attacker = attack.attacker
        if attack.target.side == attacker.side:
            self.healed[attacker.side] += alive * self._gain(attack)
            return
        for victim in victims(self._battle, attack):
            self._toll(victim).add(alive * self._chance(attack, victim), attacker.profile.damage)

    def survival(self, figure: FantasyFigure) -> float:
        toll = self.tolls.get(figure.id)
        return 1 - toll.chances.get(0, 0) if toll else 1

    def loss(self, figure: FantasyFigure) -> float:
        """The points that the attacks so far can be expected to cost it."""
        if figure.id not in self.tolls:
            return 0
        chances, values = self.tolls[figure.id].chances, self._values(figure)
        return sum([share * values[left] for left, share in chances.items()])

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
            piece = self._pieces.named[target.id]
            return 1e-6 + need * self._weights.healing * piece.worth / target.max_wounds
        total = 0.0
        for victim in victims(self._battle, attack):
            chance, values = self._chance(attack, victim), self._values(victim)
            gain = self._toll(victim).gain(chance, attacker.profile.damage, values)
            friend = victim.side == attacker.side
            total += -gain if friend else gain * self._pieces.named[victim.id].wanted
        return total

    def _chance(self, attack: Attack, victim: FantasyFigure) -> float:
        wounds = expected_wounds(self._battle, attack.attacker, victim, attack.melee)
        return wounds / min(attack.attacker.profile.damage, victim.wounds)

    def _toll(self, figure: FantasyFigure) -> Toll:
        if figure.id not in self.tolls:
            self.tolls[figure.id] = Toll(figure.wounds)
        return self.tolls[figure.id]

    def _values(self, figure: FantasyFigure) -> list[float]:
        if figure.id not in self._known_values:
            self._known_values[figure.id] = self._appraise(figure)
        return self._known_values[figure.id]

    def _appraise(self, figure: FantasyFigure) -> list[float]:
        """A death also shakes the friends nearby, and may break the army."""
        battle, side, wounds = self._battle, figure.side, figure.wounds
        piece = self._pieces.named[figure.id]
        if side not in self._spare:
            self._spare[side] = points_to_spare(battle, side)
        whole = piece.stakes[wounds] if wounds <= 3 else piece.worth
        death = whole + piece.grief(self._pieces.armies[side])
        if figure.cost > self._spare[side]:
            death += self._weights.breaking
        first = piece.stakes[1]
        hurt = [
            first + (whole - first) * (wounds - 1 - left) / (wounds - 1)
            for left in range(1, wounds)
        ]
        return [death, *hurt, 0]
