"""Caching what was read from files, until one of those files changes."""

import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Stamp = tuple[int, int] | None  # a file's time and size, if it exists

# In nanoseconds. Some disks keep times this coarsely, so a younger file could change unnoticed.
_MIN_AGE = 2 * 10**9

_sources: ContextVar[dict[Path, Stamp] | None] = ContextVar("sources", default=None)


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def depend_on(path: Path) -> None:
    """Record that the value being cached depends on a file or folder, or on its absence."""
    if (sources := _sources.get()) is not None:
        sources[path] = stamp_of(path)


def cached_until_changed(read: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, for a function that reads files. Callers share what it returns."""
    known: dict[Hashable, tuple[T, dict[Path, Stamp]]] = {}

    @wraps(read)
    def cached(*arguments: P.args, **options: P.kwargs) -> T:
        key = (*arguments, *options.items())
        found = known.get(key)
        if found and all(stamp_of(path) == stamp for path, stamp in found[1].items()):
            value, sources = found
        else:
            began, outer = time.time_ns(), _sources.set(sources := {})
            try:
                value = read(*arguments, **options)
            finally:
                _sources.reset(outer)
            if all(abs(began - stamp[0]) > _MIN_AGE for stamp in sources.values() if stamp):
                known[key] = value, sources
        if (callers := _sources.get()) is not None:
            callers.update(sources)
        return value

    return cached
