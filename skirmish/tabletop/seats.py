"""Who plays a side."""

from dataclasses import dataclass
from typing import Literal

HUMAN = "human"  # the name of a person in `--players`


@dataclass(frozen=True, slots=True)
class Seat:
    """A person at this computer, a bot, or a guest, who is a person at another computer."""

    kind: Literal["person", "bot", "guest"] = "person"
    bot: str = ""  # such as "veteran" or "module:Class"
    real_dice: bool = False  # whether somebody rolls the side's dice by hand

    @classmethod
    def of(cls, player: str, *, real_dice: bool = False) -> "Seat":
        """The seat of a player as `--players` names it."""
        return cls("person", "", real_dice) if player == HUMAN else cls("bot", player, real_dice)

    @property
    def player(self) -> str:
        """The seat's player as `--players` names it."""
        return self.bot if self.kind == "bot" else HUMAN
