"""What the window remembers from one run to the next."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.games import MAIN_GAME
from skirmish.storage.files.data_folder import read_json, write_json
from skirmish.system import key_names

Pixels = Annotated[int, Interval(ge=1, le=16384)]
_FILE = "settings.json"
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
    fights: Literal["play", "step", "skip"] = setting(
        "play", "Fights", "Play them by themselves, step through them with Space, or skip them"
    )
    flat_tokens: bool = setting(
        False, "Flat tokens", "In place of miniatures. O switches in a battle."
    )
    mute: bool = setting(False, "Mute", "No sound of dice or blows")
    window: tuple[Pixels, Pixels] = (1440, 900)
    game: str = MAIN_GAME  # the last that was played
    opponent: str = "recruit"
    army: str = ""  # the name of the last that was picked for a quick battle
    difficulty: Literal["easy", "even", "hard"] = "even"  # of quick battles
    prices: str = ""  # the name or path of the workshop's price list
    panels: tuple[str, ...] = ()  # the battle screen's side panels that are open
    used_gestures: tuple[str, ...] = ()  # those that the battle screen no longer explains

    @property
    def magnified(self) -> float | None:
        """The chosen interface scale as a factor, or None if it is automatic."""
        return None if self.scale == "auto" else int(self.scale.removesuffix("%")) / 100

    @property
    def pace(self) -> float:
        """The factor by which an animation's usual length is multiplied."""
        return _PACES[self.animation]


def load_settings() -> Settings:
    return read_json(_FILE, Settings)


def save_settings(settings: Settings) -> None:
    write_json(_FILE, Settings, settings)
