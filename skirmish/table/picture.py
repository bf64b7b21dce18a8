"""A player's own picture, as a figure or a map carries it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG or a JPEG that is upright, small and free of metadata. `files.pictures` makes them."""

    content: bytes = field(repr=False)
    width: int
    height: int

    @property
    def format(self) -> str:
        return "png" if self.content.startswith(b"\x89PNG") else "jpeg"
