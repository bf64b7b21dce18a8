"""A cache of surfaces that is bounded by memory, since zooming asks for every size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_OVERHEAD = 500  # bytes that even an empty surface and its key take
_CACHES: list["SurfaceCache"] = []
_frame = 0


def _bytes_of(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD


@dataclass(slots=True)
class _Item:
    surface: Surface
    frame: int  # the last frame in which it was used


class SurfaceCache:
    """The most recently used surfaces that fit in `megabytes`, and always the latest.

    An `elastic` cache also keeps all that the last frame used, which grows with the window.
    """

    def __init__(self, megabytes: float, *, elastic: bool = False) -> None:
        self._limit, self._elastic = megabytes * 1e6, elastic
        self._items: OrderedDict[Hashable, _Item] = OrderedDict()
        self._used = 0
        _CACHES.append(self)

    def get(self, key: Hashable) -> Surface | None:
        if (item := self._items.get(key)) is None:
            return None
        self._items.move_to_end(key)
        item.frame = _frame
        return item.surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        items = self._items
        if old := items.pop(key, None):
            self._used -= _bytes_of(old.surface)
        items[key] = _Item(surface, _frame)
        self._used += _bytes_of(surface)
        while self._used > self._limit and len(items) > 1:
            if self._elastic and next(iter(items.values())).frame >= _frame - 1:
                break
            self._used -= _bytes_of(items.popitem(last=False)[1].surface)
        return surface

    def clear(self) -> None:
        self._items.clear()
        self._used = 0


def cached(
    megabytes: float, *, elastic: bool = False
) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Keep the surfaces that a function makes in a `SurfaceCache`."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        cache = SurfaceCache(megabytes, elastic=elastic)

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (args, *kwargs.items())
            surface = cache.get(key)
            return cache.put(key, make(*args, **kwargs)) if surface is None else surface

        return fetch

    return decorate


def next_frame() -> None:
    global _frame
    _frame += 1


def forget_all() -> None:
    for cache in _CACHES:
        cache.clear()
