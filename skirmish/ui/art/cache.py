"""A cache of surfaces that is bounded by memory, since zooming asks for every size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_OVERHEAD = 500  # bytes that even an empty surface and its key take
_CLEAR_FUNCTIONS: list[Callable[[], None]] = []
_frame = 0


def _bytes_of(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD


@dataclass(slots=True)
class _Item:
    surface: Surface
    frame: int  # the last frame in which it was used


def cached(
    megabytes: float, *, elastic: bool = False
) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Cache the most recently used surfaces that fit in `megabytes`, and always the latest.

    An `elastic` cache also keeps all that the last frame used, which grows with the window.
    """

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        items: OrderedDict[Hashable, _Item] = OrderedDict()
        free = megabytes * 1e6

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal free
            key = (args, *kwargs.items())
            if (item := items.get(key)) is not None:
                items.move_to_end(key)
                item.frame = _frame
                return item.surface
            item = items[key] = _Item(make(*args, **kwargs), _frame)
            free -= _bytes_of(item.surface)
            while free < 0 and len(items) > 1:
                if elastic and next(iter(items.values())).frame >= _frame - 1:
                    break
                free += _bytes_of(items.popitem(last=False)[1].surface)
            return item.surface

        def clear() -> None:
            nonlocal free
            items.clear()
            free = megabytes * 1e6

        _CLEAR_FUNCTIONS.append(clear)
        return fetch

    return decorate


def next_frame() -> None:
    global _frame
    _frame += 1


def forget_all() -> None:
    for clear in _CLEAR_FUNCTIONS:
        clear()
