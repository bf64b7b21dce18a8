"""Takes the README's pictures and animation from the program: `python -m tools.screenshots`."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image, ImageDraw

from skirmish.engine.display import Drag
from skirmish.engine.prompts import Moving
from skirmish.geometry.points import Point
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui import navigation
from tests.ui.driver import Driver

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEED = 2
SIZE = (1280, 720)
PICTURE_WIDTH, ANIMATION_WIDTH = 720, 1024
FRAME = 1 / 12  # seconds
# Each scenario, with the turn from which to look for a good moment.
PICTURES = {"first-clash": 2, "bug-hunt": 3, "pitched-battle": 2}
POINTER = [(0, 0), (0, 26), (7, 20), (12, 30), (16, 28), (11, 18), (19, 18)]


def boldest_drag(session: Session) -> tuple[str, Point] | None:
    """The first side's longest move that comes with odds, if it is that side's move."""
    prompt, battle = session.prompt, session.battle
    if not (isinstance(prompt, Moving) and prompt.restartable and prompt.side == 0):
        return None
    drags = [
        (battle.figures[name].gap(enemy), name, enemy.at)
        for name in prompt.movable()
        for enemy in battle.armies[1].values()
        if prompt.preview(Drag((name,), enemy.at)).tip
    ]
    return max(drags)[1:] if drags else None


def show_moment(window: Driver, name: str) -> tuple[str, Point]:
    """Show a battle in which the player can attack. Returns the figure to drag, and where to."""
    session = Session.begin(catalog.load_scenario(name), ["recruit"] * 2, SEED, autosave=False)
    while not (move := session.battle.turn >= PICTURES[name] and boldest_drag(session)):
        session.play_bot()
    session.set_players(("human", "recruit"))
    navigation.show_battle(window.app, session)
    window.settle()
    return move


def picture_of(window: Driver, width: int, pointer: pygame.Vector2 | None = None) -> Image.Image:
    picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(window.screenshot(), "RGB"))
    if pointer:
        corners = [tuple(pointer + corner) for corner in POINTER]
        ImageDraw.Draw(picture).polygon(corners, "white", "black", 2)
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    return picture


def drag(window: Driver, figure: str, to: Point) -> Iterator[pygame.Vector2]:
    """Drag a figure, and hold it until its odds can be read. Gives the pointer in each frame."""
    pixel = window.screen.view.camera.pixel
    start = pygame.Vector2(pixel(window.screen.session.battle.figures[figure].at))
    window.press(start)
    for step in range(44):
        pointer = start.smoothstep(pixel(to), min(1, step / 20))
        window.move(pointer, held=True)
        window.settle()
        yield pointer


def fight_frames(window: Driver, figure: str) -> Iterator[Image.Image]:
    """Let the turn go on, and give the frames from the figure's first fight on."""
    screen, has_begun = window.screen, False
    while True:
        for worker in list(window.app.workers):
            worker.join()
        window.step(FRAME)
        fight = screen.playback.fight
        has_begun |= bool(fight and figure in fight.figures)
        if has_begun:
            yield picture_of(window, ANIMATION_WIDTH)
        elif screen.session.person_to_play and not screen.playback.animation:
            screen.session.answer(screen.session.proposal())


def write_animation(window: Driver) -> None:
    figure, to = show_moment(window, "first-clash")
    frames = [picture_of(window, ANIMATION_WIDTH, each) for each in drag(window, figure, to)]
    window.release(window.screen.view.camera.pixel(to))
    frames += islice(fight_frames(window, figure), 60)
    timing = {"duration": round(1000 * FRAME), "minimize_size": True}
    frames[0].save(FOLDER / "charge.webp", save_all=True, append_images=frames[1:], **timing)


def write_picture(window: Driver, name: str) -> None:
    *_, pointer = drag(window, *show_moment(window, name))
    picture = picture_of(window, PICTURE_WIDTH, pointer)
    picture.save(FOLDER / f"{name}.jpg", quality=88, subsampling=0)


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SKIRMISH_HOME=home, SDL_VIDEODRIVER="dummy")
        with Driver(SIZE, mute=True) as window:
            write_animation(window)
        for name in PICTURES:
            with Driver(SIZE, mute=True) as window:
                write_picture(window, name)


if __name__ == "__main__":
    main()
