"""Pictures that take too long to make during a frame, and so are made in the background."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from skirmish import system
from skirmish.ui.art.cache import SurfaceCache

if TYPE_CHECKING:
    from skirmish.ui.toolkit.app import App

FINISHED = SurfaceCache(megabytes=3, elastic=True)
_BATCH = 0.04  # seconds of work, after which the window shows what has been made


class Request(NamedTuple):
    """A picture that a frame lacks. Every frame that still lacks it must ask again."""

    key: Hashable  # equal for requests of the same picture
    make: Callable[[], Any]  # called in any thread
    keep: Callable[[Any], object]  # given the picture, in the window's thread
    delay: float = 0  # the seconds for which frames must have asked before it is made
    priority: int = 0  # of the requests that are due, the highest are made first


class PictureMaker:
    """Makes the pictures that the last frame lacked, a few at a time."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._busy = False
        self._due: dict[Hashable, float] = {}  # when each request's delay ends

    @property
    def timeout(self) -> float | None:
        """The seconds until a delayed request is due, if the loop must wake for one."""
        if self._busy or not self._due:
            return None
        return max(0, min(self._due.values()) - time.perf_counter())

    def start(self, requests: Sequence[Request]) -> None:
        now, wanted = time.perf_counter(), {each.key: each for each in requests}
        self._due = {key: self._due.get(key, now + each.delay) for key, each in wanted.items()}
        due = [each for key, each in wanted.items() if self._due[key] <= now]
        if due and not self._busy:
            self._busy = True
            due.sort(key=lambda each: (-each.priority, each.delay))
            self._app.run_in_background(partial(self._make_some, due), self._keep)

    def _make_some(self, requests: Sequence[Request]) -> list[tuple[Request, Any]]:
        made, end = [], time.perf_counter() + _BATCH
        for request in requests:
            self._app.wait_for_frame()
            made.append((request, request.make()))
            if time.perf_counter() > end:
                break
        system.release_free_memory()
        return made

    def _keep(self, made: Sequence[tuple[Request, Any]]) -> None:
        self._busy = False
        for request, picture in made:
            request.keep(picture)
