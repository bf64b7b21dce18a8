"""Adding up the odds of several attacks on one figure, in any game."""

from collections.abc import Sequence


class WoundChances:
    """The chance of each number of wounds that a figure has left after some attacks.

    A `costs` argument gives what its side has lost when the figure has 0, 1, 2... wounds left.
    """

    def __init__(self, wounds: int) -> None:
        self.left = {wounds: 1.0}

    def add_attack(self, chance: float, damage: int = 1) -> None:
        after = {left: share * (1 - chance) for left, share in self.left.items()}
        for left, share in self.left.items():
            fewer = max(0, left - damage)
            after[fewer] = after.get(fewer, 0) + share * chance
        self.left = after

    def survival(self) -> float:
        return 1 - self.left.get(0, 0)

    def expected_cost(self, costs: Sequence[float]) -> float:
        return sum(share * costs[left] for left, share in self.left.items())

    def cost_of_hit(self, costs: Sequence[float], damage: int = 1) -> float:
        """How much one more hit would add to the expected cost."""
        return sum(
            share * (costs[max(0, left - damage)] - costs[left])
            for left, share in self.left.items()
        )
