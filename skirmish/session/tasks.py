"""Long work in short parts, so that a window can show its progress and stop it."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# A generator that yields the share of its work that is done, and returns its result.
Task = Generator[float, None, T]


def complete(task: Task[T]) -> T:
    """Run a task to its end, and return its result."""
    try:
        while True:
            next(task)
    except StopIteration as end:
        result: T = end.value
        return result


def as_part(task: Task[T], start: float, end: float) -> Task[T]:
    """A task whose progress counts as that part of a larger task's."""
    try:
        while True:
            yield start + (end - start) * next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result
