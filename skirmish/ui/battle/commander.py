"""The way in which a tool changes the table."""

from skirmish.engine.battle import AnyBattle
from skirmish.session.session import Session
from skirmish.tabletop.commands import Command
from skirmish.tabletop.units import Figures


class Commander:
    """Gives commands in the name of a side of a free table, or else of the referee."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.side = min(self._own_sides, default=0) if session.game.is_free else None

    @property
    def _own_sides(self) -> list[int]:
        return self.session.record.settings.people

    @property
    def table(self) -> AnyBattle:
        """The table as it stands. It is a new object after an undo or a redo."""
        return self.session.battle

    @property
    def rolling_side(self) -> int:
        """The side whose dice are rolled. The referee rolls for the side that is acting."""
        return self.table.acting if self.side is None else self.side

    def apply(self, command: Command) -> None:
        """Carry out a command as one action, or raise a `Refusal`."""
        self.session.apply(command, self.side)

    def may_act_for(self, side: int) -> bool:
        """Whether a side's figures may be changed from here. The referee may change any."""
        return self.side is None or self.session.is_played_here(side)

    def may_change(self, figures: Figures) -> bool:
        return all(self.may_act_for(each.side) for each in figures)

    def act_for(self, side: int) -> None:
        """Give the next commands in a side's name, if it is played at this computer.

        The referee stays the referee.
        """
        if self.side is not None and side in self._own_sides:
            self.side = side
