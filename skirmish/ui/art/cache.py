"""A cache of surfaces that is bounded by memory, since zooming asks for every size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_OVERHEAD = 500  # bytes that even an empty surface and its key take
_CLEARERS: list[Callable[[], None]] = []
_frame = 0


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD


@dataclass(slots=True)
class _Kept:
    surface: Surface
    frame: int  # the last in which it was used


def cached(
    megabytes: float, *, elastic: bool = False
) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Keep the most recently used surfaces that fit in `megabytes`, and always the last.

    An `elastic` cache also keeps all that is on the screen, which grows with the window.
    """

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        kept: OrderedDict[Hashable, _Kept] = OrderedDict()
        room = megabytes * 1e6

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal room
            key = (args, *kwargs.items())
            if (entry := kept.get(key)) is not None:
                kept.move_to_end(key)
                entry.frame = _frame
                return entry.surface
            entry = kept[key] = _Kept(make(*args, **kwargs), _frame)
            room -= _weight(entry.surface)
            while room < 0 and len(kept) > 1:
                if elastic and next(iter(kept.values())).frame >= _frame - 1:
                    break
                room += _weight(kept.popitem(last=False)[1].surface)
            return entry.surface

        def clear() -> None:
            nonlocal room
            kept.clear()
            room = megabytes * 1e6

        _CLEARERS.append(clear)
        return fetch

    return decorate


def next_frame() -> None:
    global _frame
    _frame += 1


def forget_all() -> None:
    for clear in _CLEARERS:
        clear()
