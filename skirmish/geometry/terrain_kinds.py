"""The kinds of terrain, and the traits that each has unless a map says otherwise (T5, T6).

To add a kind:

1. Add a line to `KINDS`.
2. Name it in the `kinds` of each game that has it. Map files and the editor follow.
3. Give it a look in `skirmish/scenery` and `sprites/scenery/styles.toml`.
4. List it in docs/table.md and docs/files.md.

Rules and bots go by traits, so they need no change. A new trait also needs a field of `Area` and of
the map file, a region in `Terrain`, and the rules that read that region.
"""

from typing import Literal, NamedTuple, get_args

Trait = Literal["cover", "slow", "high", "solid"]
TRAITS: tuple[Trait, ...] = get_args(Trait)


class TerrainKind(NamedTuple):
    traits: tuple[Trait, ...]
    blocks_sight: bool = False  # on a grid, where high and solid ground always do (M8)
    thickness: float = 0  # in inches, when drawn as a line; 0 if it cannot be
    is_barrier: bool = False  # whether it is always a line, with a gap at each open door
    clears_slow: bool = False  # whether slow ground under it counts as open


KINDS = {
    "wood": TerrainKind(("cover", "slow"), blocks_sight=True),
    "ruin": TerrainKind(("cover",)),
    "marsh": TerrainKind(("slow",)),
    "hill": TerrainKind(("high",)),
    "rock": TerrainKind(("solid",)),
    "town": TerrainKind(("cover", "slow"), blocks_sight=True),
    "works": TerrainKind(("cover",)),
    "river": TerrainKind(("slow",), thickness=3),
    "road": TerrainKind((), thickness=2.5, clears_slow=True),
    "ford": TerrainKind((), thickness=3, clears_slow=True),
    "bridge": TerrainKind((), thickness=3, clears_slow=True),
    "field": TerrainKind(()),
    "house": TerrainKind(("solid",)),
    "wall": TerrainKind(("solid",), thickness=0.4, is_barrier=True),
    "hedge": TerrainKind(("cover", "slow"), thickness=0.6, is_barrier=True),
    "door": TerrainKind(("solid",), thickness=0.3, is_barrier=True),
}
