"""Dice of any shape are drawn, and every bonus has the same sign on the card as in the log."""

import pygame
import pytest

from skirmish.ui.art import dice
from skirmish.ui.art.polyhedra import solid_for
from tests.fantasy.scene import ARCHER, DWARF, NORTH_RESERVE, Scene
from tests.microbattle.scene import melee


def picture(die, progress=1):
    surface = pygame.Surface((160, 160))
    dice.draw(surface, die, (80, 80), 64, progress)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(
    ("faces", "count", "corners"),
    [
        (3, 6, 4),
        (4, 4, 3),
        (6, 6, 4),
        (8, 8, 3),
        (10, 10, 4),
        (12, 12, 5),
        (20, 20, 3),
        (100, 10, 4),
    ],
)
def test_a_die_has_its_usual_shape_and_lands_on_its_value(faces, count, corners):
    assert [len(face.corners) for face in solid_for(faces)] == [corners] * count
    values = (None, 1, 2, faces)
    assert len({picture(dice.Die(value, faces)) for value in values}) == 4
    assert len({picture(dice.Die(value, faces), 0.3) for value in values}) == 1


def test_a_fantasy_bonus_has_one_sign():
    scene = Scene([(DWARF, 10, 17)], [(ARCHER, 10, 16), NORTH_RESERVE], at="melee")
    card = scene.match.game.card(scene.battle, scene["b1"])
    assert "Dodge 1 (−1 to hit it)" in card.traits
    assert "5+ (+2 hit bonus, −1 dodge)" in scene.aim(a1="b1").aim().roll(1).reports[0].detail


def test_a_microbattle_bonus_has_one_sign():
    scene = melee("warband", "rabble").roll(6, 6)
    assert (scene["a1"].profile.attack, scene["b1"].profile.defense) == (1, -1)
    assert "+1 attack" in scene.reports[0].detail
    assert "−1 defense" in scene.reports[1].detail
