import os
import subprocess
import sys
from io import BytesIO

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.geometry.picture import Picture
from skirmish.storage.images import sprites
from skirmish.ui.art import dice, fonts, palette, shapes, sound
from skirmish.ui.art.cache import cached, forget_all, next_frame
from skirmish.ui.art.figures import emblems
from skirmish.ui.art.fonts import Font

FONT = Font(16)
RED = (255, 0, 0)

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def look(surface):
    return pygame.image.tobytes(surface, "RGBA")


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def test_every_emblem_is_its_own_bold_white_silhouette():
    pictures = {name: emblems.on_token(name, 52, palette.WHITE) for name in sprites.names()}
    assert len({look(picture) for picture in pictures.values()}) == len(pictures) >= 53
    for name, picture in pictures.items():
        alpha = pygame.surfarray.array_alpha(picture)
        assert 0.15 < alpha.mean() / 255 < 0.7, name
        assert pixels(picture)[alpha > 128].min() > 240, name


def test_a_token_shows_the_round_middle_of_a_players_picture():
    photo, png = pygame.Surface((90, 30)), BytesIO()
    photo.fill(RED, (30, 0, 30, 30))
    pygame.image.save(photo, png, "photo.png")
    picture = emblems.on_token(Picture(png.getvalue(), 90, 30), 54, palette.WHITE)
    assert picture.get_at((2, 20)).r > 245
    assert picture.get_at((2, 20)).a > 245
    assert picture.get_at((2, 2)).a == 0


@pytest.mark.parametrize("style", ["regular", "bold", "title"])
@pytest.mark.parametrize("letters", ["ëé", "戦争", "あア", "한글", "ЖЯ", "ΩΣ", "של", "مب", "→✓"])
def test_other_scripts_show_their_letters_and_not_one_box(letters, style):
    first, second = (fonts.text(letter, Font(16, style)) for letter in letters)
    assert look(first) != look(second)


@quick
@given(st.text(st.characters(exclude_categories=())), st.integers(40, 300))
def test_any_text_renders_shortens_and_wraps_within_its_width(words, width):
    words += "\0\u200b"
    assert fonts.text(words, FONT).size == (fonts.measure(words, FONT), FONT.height)
    assert fonts.measure(fonts.shorten(words, FONT, width), FONT) <= width
    lines = fonts.wrap(words, FONT, width)
    assert all(fonts.measure(line, FONT) <= width or len(line) == 1 for line in lines)
    assert "".join("".join(lines).split()) == "".join(words.split())


def test_text_is_cut_with_an_ellipsis_and_wrapped_at_spaces():
    width = fonts.measure("Marsh Raiders", FONT)
    assert fonts.shorten("Marsh Raiders", FONT, width) == "Marsh Raiders"
    assert fonts.shorten("Marsh Raiders of old", FONT, width) == "Marsh Raide…"
    assert fonts.wrap("Marsh Raiders of\n\nold", FONT, width) == ("Marsh Raiders", "of", "", "old")
    assert fonts.wrap("Marsh Raiders 2", FONT, width) == ("Marsh", "Raiders 2")


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_shows_as_many_pips_as_its_value(value):
    dark = pygame.mask.from_threshold(dice.face(value, 60), palette.INK, (12, 12, 12, 255))
    assert len(dark.connected_components(20)) == value


def test_other_values_are_numbered():
    assert len({look(dice.face(value, 30)) for value in (0, 7, 12, 100)}) == 4


def test_translucent_shapes_tint_only_their_inside():
    surface = pygame.Surface((300, 100))
    shapes.disc(surface, RED, (50, 50), 40, alpha=128)
    shapes.polygon(surface, RED, [(110, 10), (190, 10), (150, 90)], alpha=128)
    shapes.panel(surface, (210, 10, 80, 80), RED, None, radius=20, alpha=128)
    for left in (0, 100, 200):
        assert surface.get_at((left + 50, 50)).r == pytest.approx(128, abs=2)
        assert surface.get_at((left + 12, 88)).r == 0


@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_a_line_is_as_wide_as_asked_and_a_dashed_one_has_gaps(width):
    solid, dashed = pygame.Surface((200, 100)), pygame.Surface((200, 100))
    points = [(-5000, -460), (5000, 540)]
    shapes.polyline(solid, RED, points, width)
    shapes.polyline(dashed, RED, points, width, dash=12)
    assert pixels(solid).sum() / 255 / 200 == pytest.approx(width, abs=0.5)
    assert 0.4 < pixels(dashed).sum() / pixels(solid).sum() < 0.75


def test_a_cache_forgets_the_least_used_when_it_is_full():
    @cached(megabytes=0.1)
    def sheet(_name):
        return pygame.Surface((100, 100), depth=32)

    first, second = sheet("first"), sheet("second")
    assert sheet("first") is first
    sheet("third")
    assert sheet("first") is first
    assert sheet("second") is not second
    forget_all()
    assert sheet("first") is not first


def test_an_elastic_cache_keeps_what_is_on_the_screen_and_no_more():
    @cached(megabytes=0.1, elastic=True)
    def sheet(_name):
        return pygame.Surface((100, 100), depth=32)

    def frame(names):
        next_frame()
        return [sheet(name) for name in names]

    first = frame("abcde")
    assert frame("xabcde")[1:] == first
    frame("fg")
    frame("fgh")
    assert sheet("e") is not first[-1]


@pytest.mark.parametrize("name", sound.NAMES)
def test_sounds_are_short_and_quiet(name):
    samples = sound.samples(name)
    assert len(samples) < sound.RATE
    assert 1000 < np.abs(samples).max() <= 32768 / 4
    assert samples[0] == samples[-1] == 0


@pytest.mark.parametrize(("driver", "sounds"), [("dummy", True), ("absent", False)])
def test_the_speaker_starts_late_and_says_nothing_without_a_sound_card(driver, sounds):
    program = (
        "import pygame; from skirmish.ui.art.sound import Speaker;"
        "print(Speaker(muted=True).play('dice'), pygame.mixer.get_init(), Speaker().play('dice'))"
    )
    environment = os.environ | {"SDL_AUDIODRIVER": driver, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    run = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == (f"False None {sounds}\n", "")
