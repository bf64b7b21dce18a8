"""The longest stall of the window while it lists many saves that have no index."""

import os
import shutil
import time
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pygame import Event

from skirmish.storage.saves import library
from skirmish.storage.settings import Settings
from skirmish.ui.menus.saved import SavedScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.display import open_window


class _TimedApp(App):
    """Opens Saved battles in its first frame, and quits when the index is complete."""

    longest = 0.0

    def step(self, events: list[Event], seconds: float, *, animating: bool = True) -> None:
        start = time.perf_counter()
        if len(self.screens) == 1:
            self.push(SavedScreen())
        super().step(events, seconds, animating=animating)
        self.longest = max(self.longest, time.perf_counter() - start)
        if self.timeout is None and not any(worker.is_alive() for worker in self.workers):
            self.quit()
        self.wake()


def longest_stall(saves: int = 2000) -> float:
    """In seconds of the clock, since a frame may have to wait for the thread that reads."""
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, SKIRMISH_HOME=home, SDL_VIDEODRIVER="dummy"),
    ):
        library.folder().mkdir()
        example = library.find_save("first-clash-example")
        for number in range(saves):
            shutil.copy(example, library.folder() / f"battle-{number}{library.SUFFIX}")
        settings = Settings(window=(1440, 900), mute=True)
        app = _TimedApp(open_window(settings), settings)
        app.push(TitleScreen())
        app.draw()
        app.run()
        return app.longest


if __name__ == "__main__":
    print(f"longest stall: {longest_stall() * 1000:.0f} ms")
