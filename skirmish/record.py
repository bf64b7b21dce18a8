"""Frozen data that a battle makes by the hundred."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A slotted dataclass that mypy holds to be frozen.

    One that Python itself holds to be frozen takes four times as long to make.
    """
    return dataclass(slots=True, unsafe_hash="__hash__" not in vars(cls))(cls)
