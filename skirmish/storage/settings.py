"""What the window remembers from one run to the next."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import TypeAdapter, ValidationError

from skirmish.fields import setting
from skirmish.folders import home
from skirmish.games import MAIN_GAME
from skirmish.system import key_names

Pixels = Annotated[int, Interval(ge=1, le=16384)]
_PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.5, "instant": 0.0}


@dataclass(frozen=True, slots=True)
class Settings:
    scale: Literal["auto", "100%", "125%", "150%", "200%", "300%"] = setting(
        "auto", "Interface scale", "The size of text and panels"
    )
    full_screen: bool = setting(False, "Full screen", key_names("F11 switches at any time"))
    animation: Literal["slow", "normal", "fast", "instant"] = setting(
        "normal", "Animation speed", "Of moves, shots and dice. A click always skips one."
    )
    mute: bool = setting(False, "Mute", "No sound of dice or blows")
    window: tuple[Pixels, Pixels] = (1440, 900)
    game: str = MAIN_GAME  # the last that was played
    opponent: str = "recruit"
    prices: str = ""  # the name or path of the workshop's price list

    @property
    def magnified(self) -> float | None:
        """The scale that was asked for, as a number."""
        return None if self.scale == "auto" else int(self.scale.removesuffix("%")) / 100

    @property
    def pace(self) -> float:
        """What an animation's usual length is multiplied by."""
        return _PACES[self.animation]


def _file() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    """The remembered settings. A missing or damaged file must not keep the window shut."""
    try:
        return TypeAdapter(Settings).validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        return Settings()


def save_settings(settings: Settings) -> None:
    from skirmish.storage.files.writing import (
        write_bytes,  # slow to load, and reading needs none of it
    )

    write_bytes(_file(), TypeAdapter(Settings).dump_json(settings, indent=2))
