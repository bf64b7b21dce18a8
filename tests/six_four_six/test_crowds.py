"""A crowd's sight lines are sifted before they are traced (S5)."""

from random import Random

import pytest

from skirmish.rules.six_four_six.shadows import crowd_of
from skirmish.rules.six_four_six.sight import targets_of, why_no_shot
from tests.six_four_six.scene import Scene, figure

GUNS = [figure(range="long", base=base) for base in (0.75, 1, 2, 3)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("jitter", [0, 0.4], ids=["in ranks", "scattered"])
def test_sifting_loses_no_target_and_spares_most_blocked_lines(seed, jitter):
    """In ranks, many lines graze a base exactly, or run due west."""
    random = Random(seed)
    spots = [(2.5 + 4 * x, 2.5 + 4 * y) for x in range(8) for y in range(8)]
    placed = [
        (random.choice(GUNS), *(each + random.uniform(-jitter, jitter) for each in spot))
        for spot in random.sample(spots, 60)
    ]
    battle = Scene(placed[:30], placed[30:]).battle
    crowd, traced, found = crowd_of(battle), 0, 0
    for gun in battle.armies[0].values():
        open_lines = [it for it in battle.armies[1].values() if not why_no_shot(battle, gun, it)]
        assert list(targets_of(battle, gun)) == open_lines
        traced += len(crowd.unshadowed(gun))
        found += len(open_lines)
    assert found <= traced < 1.1 * found < 30 * 30


def test_a_line_opens_as_soon_as_the_base_in_it_has_gone():
    others = [(GUNS[1], 20 + 1.5 * x, 2 + 1.5 * y) for x in range(5) for y in range(10)]
    battle = Scene([(GUNS[1], 2, 30), (GUNS[1], 2, 20), *others], [(GUNS[1], 2, 10)]).battle
    gun, friend = battle.figures["a1"], battle.figures["a2"]
    assert not any(targets_of(battle, gun))
    battle.put(friend.changed(at=(6, 20)))
    assert [each.id for each in targets_of(battle, gun)] == ["b1"]
