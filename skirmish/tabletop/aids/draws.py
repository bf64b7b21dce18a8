"""The random numbers behind the play aids. An undo never gives new ones."""

from dataclasses import dataclass
from random import Random


@dataclass
class Draws:
    """Random numbers for one purpose. The nth depends only on the seed, the purpose and n."""

    seed: int
    purpose: str
    made: int = 0

    def fraction(self) -> float:
        """The next number, from 0 up to 1."""
        self.made += 1
        # Only `random()` is promised to repeat across Python versions.
        return Random(f"{self.purpose} {self.seed} {self.made}").random()

    def index(self, count: int) -> int:
        return int(self.fraction() * count)

    def die(self, faces: int) -> int:
        return 1 + self.index(faces)
