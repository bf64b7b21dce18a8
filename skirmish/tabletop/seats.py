"""Who plays a side."""

from dataclasses import dataclass
from typing import Literal

HUMAN = "human"  # the name of a person in `--players`
BY_POST = "post"  # and of a friend who is sent the save for their moves


@dataclass(frozen=True, slots=True)
class Seat:
    """A person at this computer, a bot, a guest at a linked computer, or a friend by post."""

    kind: Literal["person", "bot", "guest", "post"] = "person"
    bot: str = ""  # such as "veteran" or "module:Class"; a guest may be a bot too
    real_dice: bool = False  # whether somebody rolls the side's dice by hand

    @classmethod
    def of(cls, player: str, *, real_dice: bool = False) -> "Seat":
        """The seat of a player as `--players` names it."""
        if player == BY_POST:
            return cls("post", "", real_dice)
        return cls("person", "", real_dice) if player == HUMAN else cls("bot", player, real_dice)

    @property
    def player(self) -> str:
        """The seat's player as `--players` names it."""
        names = {"bot": self.bot, "guest": self.bot or HUMAN, "post": BY_POST}
        return names.get(self.kind, HUMAN)
