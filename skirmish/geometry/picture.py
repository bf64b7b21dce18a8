"""A player's own picture, as a figure or a map carries it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is upright, small and free of metadata. `storage.images` makes them.

    It is a PNG or a JPEG, or a WebP if it has clear parts and would be too large as a PNG.
    """

    content: bytes = field(repr=False)
    width: int
    height: int

    @property
    def format(self) -> str:
        return {b"\x89PNG": "png", b"RIFF": "webp"}.get(self.content[:4], "jpeg")
