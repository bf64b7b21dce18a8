"""The victory points that objectives have earned (H1)."""

from dataclasses import dataclass, field

from skirmish.tabletop.items import Item, Items

SCORE = "score"  # the id of a table's `Score`


@dataclass(frozen=True)
class Score(Item):
    kind = "score"
    # For each side, the points of each objective that has earned any, by its place in the list.
    earned: tuple[dict[int, int], dict[int, int]] = field(default_factory=lambda: ({}, {}))
    turn: int = 0  # the last turn whose end has earned points

    def with_earned(self, side: int, objective: int, points: int, turn: int) -> "Score":
        changed = self.earned[side] | {objective: points}
        return Score((self.earned[0], changed) if side else (changed, self.earned[1]), turn)


def score_among(items: Items) -> Score:
    found = items.get(SCORE)
    return found if isinstance(found, Score) else Score()
