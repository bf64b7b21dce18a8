"""A cache of surfaces that is bounded by memory, since zooming asks for every size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_OVERHEAD = 500  # bytes that even an empty surface and its key take


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD


def cached(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Keep the most recently used surfaces that fit in `megabytes`, and always the last."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        kept: OrderedDict[Hashable, Surface] = OrderedDict()
        room = megabytes * 1e6

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal room
            key = (args, *kwargs.items())
            if (surface := kept.get(key)) is not None:
                kept.move_to_end(key)
                return surface
            surface = kept[key] = make(*args, **kwargs)
            room -= _weight(surface)
            while room < 0 and len(kept) > 1:
                room += _weight(kept.popitem(last=False)[1])
            return surface

        return fetch

    return decorate
