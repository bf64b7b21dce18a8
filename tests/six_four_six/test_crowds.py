"""Lines of sight in a crowd (S5)."""

from random import Random

import pytest

from skirmish.rules.six_four_six.sight import targets_of, why_no_shot
from tests.six_four_six.scene import Scene, figure

GUNS = [figure(range="long", base=base) for base in (0.75, 1, 2, 3)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("jitter", [0, 0.4], ids=["in ranks", "scattered"])
def test_the_targets_are_the_enemies_that_no_reason_rules_out(seed, jitter):
    """In ranks, many lines graze a base exactly."""
    random = Random(seed)
    spots = [(2.5 + 4 * x, 2.5 + 4 * y) for x in range(8) for y in range(8)]
    placed = [
        (random.choice(GUNS), *(each + random.uniform(-jitter, jitter) for each in spot))
        for spot in random.sample(spots, 60)
    ]
    battle = Scene(placed[:30], placed[30:]).battle
    found = 0
    for gun in battle.armies[0].values():
        allowed = [each for each in battle.armies[1].values() if not why_no_shot(battle, gun, each)]
        assert list(targets_of(battle, gun)) == allowed
        found += len(allowed)
    assert 0 < found < 30 * 30
