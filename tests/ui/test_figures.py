"""The miniatures on the table: what a player can tell from them, and how the pointer finds them."""

import math
import time
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw

from skirmish.geometry.bases import Base
from skirmish.geometry.picture import Picture
from skirmish.miniatures import ArmyColors, read_kit, side_colors
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.session.session import Session
from skirmish.storage.settings import load_settings
from skirmish.tabletop.figures import Figure, Profile
from skirmish.ui.art.figures import badges, emblems, miniatures
from skirmish.ui.battle.replay_screen import ReplayScreen
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.look import DIMMED, FALLEN, GHOST, HELD, Look
from skirmish.ui.board.pen import Pen
from skirmish.ui.toolkit.ui import Ui
from tests.ui.battle_table import TableDriver, skirmish

GROUND = (0, 255, 255)  # no figure has this color
MAN = Profile(name="Man", sprite="swordsman")
SPEAR = FantasyProfile(name="Spear", move=6, sprite="spearman")
GIANT = FantasyProfile(name="Giant", move=6, wounds=4, base=2, sprite="giant")
NORTH, EAST, SOUTH = -math.pi / 2, 0, math.pi / 2


def figure(name="a", at=(2, 2), side=0, profile=MAN, **changes):
    plain = Figure(name, side, profile.name, profile, 1, profile.make_base(), 3, 3, at, SOUTH)
    return replace(plain, **changes)


class Board:
    """A bare table, 4 inches square."""

    def __init__(self, scale=40, *, sides=2, grid=False, flat=False, turns=0, colors=None):
        self.surface, self.grid = pygame.Surface((4 * scale, 4 * scale)), grid
        self.camera, self.ui = Camera(4, 4), Ui()
        self.camera.set_viewport(self.surface.get_rect(), 0)
        self.camera.turn_to(turns)
        self.painter = FigurePainter(side_colors(colors or (None,) * sides))
        self.ui.flat_tokens = flat

    def draw(self, *figures, uncover=(), **looks):
        """The pixels of a frame, by column and row."""
        self.surface.fill(GROUND)
        self.ui.begin(self.surface, 1)
        Pen(self.ui, self.camera, self.grid, self.painter).figures(figures, looks, uncover)
        return pygame.surfarray.array3d(self.surface).astype(int)


def changed(one, other):
    return (one != other).any(axis=2)


def covered(pixels):
    """Where something more solid than a shadow was drawn."""
    return (pixels[..., 0] > 12) | (pixels[..., 1] < 100)


def photo(backdrop, mode="RGB"):
    """A profile whose photo shows a red triangle before a backdrop."""
    image, file = backdrop.convert(mode), BytesIO()
    ImageDraw.Draw(image).polygon([(48, 8), (80, 88), (16, 88)], "red")
    image.save(file, "png")
    return replace(MAN, picture=Picture(file.getvalue(), *image.size))


@pytest.mark.parametrize("flat", [False, True])
def test_every_state_of_a_figure_looks_different(flat):
    board, man = Board(flat=flat), figure()
    states = [
        man,
        figure(side=1),
        figure(facing=EAST),
        *(figure(label=f"Man {number}") for number in (6, 9, 16)),
        *(figure(wounds=left) for left in (1, 2)),
        *(figure(marks=frozenset([mark])) for mark in badges.MARKS),
    ]
    frames = [board.draw(each) for each in states]
    frames += [board.draw(man, a=look) for look in (GHOST, HELD, FALLEN, DIMMED, Look(flash=0.5))]
    assert len({each.tobytes() for each in frames}) == len(frames)
    assert not changed(board.draw(figure(marks=frozenset(["unheard-of"]))), frames[0]).any()


def test_a_number_that_is_part_of_a_name_is_not_shown():
    tank = replace(MAN, name="Man 2")
    assert not changed(Board().draw(figure(profile=tank)), Board().draw(figure())).any()


@pytest.mark.parametrize("scale", [20, 33, 90])
@pytest.mark.parametrize("base", [Base.round(1), Base(3, 1.5), Base(2, 1, "rectangle")])
def test_a_base_is_true_to_scale_at_any_facing(base, scale):
    for facing, across in ((EAST, base.length), (SOUTH, base.width)):
        pixels = Board(scale, flat=True).draw(
            figure(base=base, facing=facing), a=Look(opacity=0.99)
        )
        row = covered(pixels)[:, 2 * scale]
        half = 2 * scale - row.argmax()  # to the left edge, since the front has an arrowhead
        assert half == pytest.approx(across * scale / 2, abs=1)


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(
    "colors", [(None,) * 2, (None,) * 6, (ArmyColors((150, 30, 30)), ArmyColors((20, 70, 170)))]
)
def test_any_two_sides_differ_in_gray_by_their_bases_alone(colors, flat):
    board = Board(colors=colors, flat=flat)
    x, y = np.mgrid[:160, :160] - 79.5
    near_rim = (np.hypot(x, y) < 19) & (np.hypot(x, y) > 12) & (y > 8)
    grays = [
        board.draw(figure(side=side))[near_rim] @ (0.299, 0.587, 0.114)
        for side in range(len(colors))
    ]
    for one, other in combinations(grays, 2):
        assert np.abs(one - other).mean() > (60 if len(colors) == 2 else 20)


def test_badges_stay_on_their_own_base():
    marks = frozenset(["routing", "dismayed", "shaken", "moved"])
    board = Board()
    x, y = changed(
        board.draw(figure()), board.draw(figure(label="Man 12", wounds=1, marks=marks))
    ).nonzero()
    assert np.hypot(x - 79.5, y - 79.5).max() < 20 + 3


def test_a_number_moves_aside_from_the_head_of_the_figure_in_front():
    board, front = Board(), figure("b", (2, 3))

    def number_offset(*others):
        x, _ = changed(
            board.draw(figure(), *others), board.draw(figure(label="Man 6"), *others)
        ).nonzero()
        return abs(x.mean() - 80)

    assert number_offset() < 2
    assert number_offset(front) > 9


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("bearing", [NORTH, EAST, 2.2])
def test_a_spark_marks_where_enemies_touch(bearing, turns):
    def is_spark(side, gap):
        board, way = Board(turns=turns), np.array([math.cos(bearing), math.sin(bearing)])
        pixels = board.draw(figure(), figure("b", tuple(2 + way * (1 + gap)), side))
        x, y = board.camera.pixel(2 + way / 2)
        return np.abs(pixels[int(x), int(y)] - (255, 246, 192)).max() < 12

    assert [is_spark(1, 0), is_spark(1, 0.05), is_spark(0, 0)] == [True, False, False]


def test_a_figure_turns_to_the_enemy_that_it_touches_unless_it_routs():
    def turned(**state):
        enemy = figure("b", (3, 2), 1)
        frames = (Board().draw(figure(facing=each, **state), enemy) for each in (NORTH, EAST))
        return not changed(*frames).any()

    assert turned()
    assert not turned(marks=frozenset(["routing"]))


@pytest.mark.parametrize("turns", range(1, 4))
def test_a_miniature_stands_upright_on_a_turned_table(turns):
    on_turned = Board(turns=turns).draw(figure(facing=SOUTH - turns * math.pi / 2))
    assert not changed(on_turned, Board().draw(figure())).any()


def test_a_units_front_shows_on_every_edge():
    unit = replace(MAN, kit=read_kit("legionaries"))
    for facing in (NORTH, EAST, SOUTH, math.pi):
        pixels = Board(60, grid=True).draw(figure(profile=unit, facing=facing, label="Man 2"))
        x, y = (round(120 + 25 * part(facing)) for part in (math.cos, math.sin))
        assert pixels[x, y].min() > 220


def test_only_a_miniature_in_front_of_the_wanted_figure_thins_out():
    board, row = Board(), [figure(name, (2, y)) for name, y in (("a", 1.2), ("b", 2.2), ("c", 3.2))]
    _, y = changed(board.draw(*row), board.draw(*row, uncover=[row[1]])).nonzero()
    assert 2.2 * 40 - 8 < y.min() < y.max() < 3.7 * 40
    assert not changed(board.draw(*row), board.draw(*row, uncover=[row[2]])).any()


def test_a_photo_is_cut_out_of_a_clear_or_plain_backdrop_and_otherwise_to_an_arch():
    def counts(profile):
        pixels = Board(80).draw(figure(profile=profile))
        return [(np.abs(pixels - color).max(2) < 30).sum() for color in ((255, 0, 0), (0, 200, 0))]

    plain = Image.new("RGB", (96, 96), (0, 200, 0))
    striped = plain.copy()
    ImageDraw.Draw(striped).rectangle((0, 30, 96, 60), "white")
    for profile in (photo(Image.new("RGBA", (96, 96)), "RGBA"), photo(plain)):
        red, green = counts(profile)
        assert red > 2000
        assert green < 40
    assert min(counts(photo(striped))) > 500


@pytest.mark.parametrize("color", [(0, 0, 0, 0), (9, 9, 9, 255)])
@pytest.mark.parametrize("size", [(1, 1), (384, 1), (1, 384)])
@pytest.mark.parametrize("flat", [False, True])
def test_a_blank_or_thin_photo_still_gives_a_figure(size, color, flat):
    Image.new("RGBA", size, color).save(file := BytesIO(), "png")
    blank = figure(profile=replace(MAN, picture=Picture(file.getvalue(), *size)))
    assert covered(Board(flat=flat).draw(blank)).sum() > 1100
    assert Board(flat=flat).draw(blank, a=FALLEN).shape == (160, 160, 3)


@pytest.mark.parametrize(
    ("profile", "sprite"),
    [
        (Profile(name="Anyone", sprite="troll"), "troll"),
        (Profile(name="Swamp troll"), "troll"),
        (Profile(name="Zoë's big wizard", sprite="no-such"), "wizard"),
        (Profile(name="?!", kit=read_kit("old-dragon")), "dragon"),
    ],
)
def test_a_flat_token_shows_the_sprite_that_is_most_like_its_figure(profile, sprite):
    assert emblems.emblem_for(profile) == sprite


def test_a_missing_picture_is_asked_for_while_the_nearest_stands_in():
    miniatures.forget_all()
    board = Board()
    board.ui.defers_pictures = True

    def frame(facing):
        pixels = board.draw(figure(facing=facing))
        for request in (requests := board.ui.missing_pictures):
            request.keep(request.make())
        return pixels, len(requests)

    (token, first), (south, second), (stand_in, third), (east, fourth) = map(
        frame, (SOUTH, SOUTH, EAST, EAST)
    )
    assert (first, second, third, fourth) == (1, 0, 1, 0)
    assert not changed(token, Board(flat=True).draw(figure()))[70:90, 70:90].any()
    assert not changed(stand_in, south).any()
    assert changed(east, south).any()


def test_a_huge_figure_at_the_closest_zoom_makes_no_picture_larger_than_the_window(monkeypatch):
    sizes, smoothscale = [], pygame.transform.smoothscale
    monkeypatch.setattr(
        pygame.transform, "smoothscale", lambda *both: sizes.append(both[1]) or smoothscale(*both)
    )
    board = Board(150)
    pixels = board.draw(figure(base=Base.round(12), profile=replace(MAN, sprite="bat")))
    assert covered(pixels).mean() > 0.9
    assert 0 < max(map(max, sizes)) < 700


@pytest.mark.parametrize("flat", [False, True])
def test_a_huge_figure_may_lie_just_out_of_view(flat):
    board, bat = Board(150, flat=flat), replace(MAN, sprite="bat")
    for at in ((-9, 2), (13, 2), (2, -9), (2, 18)):
        assert not covered(board.draw(figure(at=at, base=Base.round(12), profile=bat))).any()


# In a battle


@pytest.fixture
def table(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 22))], [(GIANT, (18, 18))]))
    table.screen.view.camera.frame([(18, 20)], 6)
    window.step(1)
    return table


GIANTS_HEAD = (18, 16.7)  # the ground that the head hides, behind the base


def test_the_pointer_picks_a_miniature_where_it_is_over_no_base(table):
    for spot, found in ((GIANTS_HEAD, "b1"), ((19.2, 16.2), None), ((18, 21.3), "a1")):
        table.point(spot)
        under = table.screen.pointer.cursor.figure
        assert (under and under.id) == found


def test_a_base_comes_before_the_miniature_that_hides_it(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 16.4))], [(GIANT, (18, 18))]))
    table.point(GIANTS_HEAD)
    assert table.screen.pointer.cursor.figure.id == "a1"


def test_a_dragged_figure_can_be_put_down_behind_a_tall_one(window):
    runner = replace(SPEAR, move=12, base=0.5)
    table = TableDriver(
        window, skirmish([(runner, (15, 16)), (SPEAR, (5, 30))], [(GIANT, (18, 18))])
    )
    table.screen.view.camera.frame([(18, 18)], 6)
    window.step(1)
    table.drag("a1", (18, 16.65))
    assert table["a1"].at == pytest.approx((18, 16.65), abs=0.05)


def test_one_key_swaps_to_flat_tokens_and_is_remembered(table):
    upright = table.picture()
    table.key("o")
    assert load_settings().flat_tokens
    table.point(GIANTS_HEAD)
    assert table.screen.pointer.cursor.figure is None
    table.key("o")
    table.window.step(60)  # for the message to go
    assert table.picture() == upright
    table.key("?")
    assert table.window.sees("flat tokens")


def test_the_slain_lie_where_they_fell_also_after_undo_resuming_and_in_the_replay(window):
    sniper = replace(SPEAR, range=15, hit_bonus=4)
    north = [(SPEAR, (18, 15)), *[(GIANT, (x, 3)) for x in (5, 30)]]
    table = TableDriver(window, skirmish([(sniper, (18, 25))], north))

    def orange():
        """How strongly the victim's spot shows its side's color."""
        camera = window.screen.view.camera
        camera.frame([(18, 15)], 6)
        camera.zoom_at(camera.pixel((18, 15)), math.log(40 / camera.scale, 1.2))
        window.move((0, 0))
        window.step(1)
        square = pygame.Rect(0, 0, camera.scale, camera.scale).move_to(center=table.pixel((18, 15)))
        red, green, _ = pygame.surfarray.array3d(window.screenshot().subsurface(square)).T
        return (red.astype(int) - green).clip(0).mean()

    standing = orange()
    while "b1" in table.battle.figures:
        table.press()
    lying = orange()
    assert standing / 100 < lying < standing / 3
    while table.session.can_undo:
        table.key("z", mod=pygame.KMOD_CTRL)
    assert orange() == pytest.approx(standing, rel=0.2)
    while table.session.can_redo:
        table.key("y", mod=pygame.KMOD_CTRL)
    assert orange() == pytest.approx(lying, rel=0.2)
    window.show(BattleScreen(Session(table.session.record)))
    assert orange() == pytest.approx(lying, rel=0.2)
    window.show(ReplayScreen(table.session.record))
    window.key("home")
    assert orange() > standing / 2
    window.key("end")
    assert orange() == pytest.approx(lying, rel=0.2)


def test_the_running_window_draws_miniatures_in_the_background(window):
    table = TableDriver(window, "first-clash")
    finished = table.picture()
    miniatures.forget_all()
    window.app.ui.defers_pictures = True
    table.key("o", "o")
    window.step(60)
    assert window.app.workers
    deadline = time.monotonic() + 30
    while window.app.ui.missing_pictures and time.monotonic() < deadline:
        window.settle()
    assert table.picture() == finished
