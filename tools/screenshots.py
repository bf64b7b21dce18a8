"""Takes the README's pictures from the real program: `python -m tools.screenshots`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from skirmish.engine.display import Drag
from skirmish.engine.prompts import Moving
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui import navigation
from tests.ui.driver import Driver

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEED = 2
SIZE = (1440, 900)
# Each scenario, with the turn from which to look for a good moment, and the picture's width.
PICTURES = {"first-clash": (2, 1440), "bug-hunt": (3, 720), "pitched-battle": (2, 720)}


def boldest_drag(session: Session) -> tuple[str, tuple[float, float]] | None:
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


def take(name: str, turn: int) -> pygame.Surface:
    session = Session.begin(
        catalog.load_scenario(name), ("recruit", "recruit"), SEED, autosave=False
    )
    while not (drag := session.battle.turn >= turn and boldest_drag(session)):
        session.play_bot()
    session.set_players(("human", "veteran"))
    with Driver(SIZE, mute=True, animation="instant") as window:
        navigation.show_battle(window.app, session)
        window.settle()
        pixel = window.screen.view.camera.pixel
        window.press(pixel(session.battle.figures[drag[0]].at))
        window.move(pixel(drag[1]), held=True)
        window.settle()
        return window.screenshot()


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ.update(SKIRMISH_HOME=home, SDL_VIDEODRIVER="dummy")
        for name, (turn, width) in PICTURES.items():
            picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(take(name, turn), "RGB"))
            picture.thumbnail((width, width), Image.Resampling.LANCZOS)
            picture.save(FOLDER / f"{name}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
