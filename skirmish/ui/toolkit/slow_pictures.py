"""Pictures that take too long to make during a frame, and so are made in the background."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Surface

from skirmish.ui.art.cache import SurfaceCache

if TYPE_CHECKING:
    from skirmish.ui.toolkit.app import App

# A function that makes a picture, and its arguments. It may be called in any thread.
Request = tuple[Callable[..., Surface], tuple[Hashable, ...]]

FINISHED = SurfaceCache(megabytes=3, elastic=True)
_BATCH = 0.04  # seconds of work, after which the window shows what has been made


class PictureMaker:
    """Makes the pictures that the last frame lacked, a few at a time, in the order drawn."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._busy = False

    def start(self, requests: Sequence[Request]) -> None:
        if requests and not self._busy:
            self._busy = True
            self._app.run_in_background(partial(self._make_some, requests), self._keep)

    def make_now(self, requests: Sequence[Request]) -> None:
        self._keep({(make, arguments): make(*arguments) for make, arguments in set(requests)})

    def _make_some(self, requests: Sequence[Request]) -> dict[Request, Surface]:
        made: dict[Request, Surface] = {}
        end = time.perf_counter() + _BATCH
        for make, arguments in dict.fromkeys(requests):
            self._app.wait_for_frame()
            made[make, arguments] = make(*arguments)
            if time.perf_counter() > end:
                break
        return made

    def _keep(self, made: dict[Request, Surface]) -> None:
        self._busy = False
        for request, picture in made.items():
            FINISHED.put(request, picture)
