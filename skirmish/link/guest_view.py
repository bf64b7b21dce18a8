"""What a guest may know of the host's record. Nothing else is ever sent.

It lacks the seed, the undone actions, the commands, the other sides' hands, and all about their
face-down pieces but where they stand and how large their bases are.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from hashlib import sha256
from typing import Any, TypeVar

from skirmish.engine.free_table import FREE
from skirmish.engine.match import Checkpoint
from skirmish.engine.scenario import Scenario
from skirmish.games import bots_for, ruleset_named
from skirmish.storage.saves.record import Action, Changes, Record
from skirmish.storage.saves.writing import SaveWriter
from skirmish.tabletop.aids.cards import UNKNOWN_CARD, Hand
from skirmish.tabletop.aids.chance import TextResult
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.templates import Coverage
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.events import JournalLine, Report
from skirmish.tabletop.figures import FACE_DOWN, Figure
from skirmish.tabletop.free_commands import SetUnit
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.tabletop.items import Item
from skirmish.tabletop.seats import HUMAN
from skirmish.text import counted

GUEST_ID_PREFIX = "guest-"  # of the id of a guest's save
_HIDDEN_NAME = "Hidden piece"
_OWN_BOT = "bot"  # stands for a player's own bot, whose module is private
_ID_FIELDS = ("figure", "figures", "start", "end")  # the fields of items that name figures

Aliases = Mapping[str, str]  # the ids that the guest knows some figures by, by their own ids
ItemT = TypeVar("ItemT", bound=Item)


class GuestView:
    """The guest's copy of a record, as the lines of a save. Each connection has a view of its own.

    A piece that is face down when the view is made is hidden throughout the earlier history too.
    While it is hidden it has an alias, since an id may tell which entry of an army it is.
    """

    def __init__(self, record: Record, sides: Collection[int]) -> None:
        self._record, self._sides, self._start = record, sides, record.done
        last = {
            name: each for line in record.lines() for name, each in line.changes.items() if each
        }
        last |= self._figures_after(record.done - 1)
        hidden = sorted(filter(self._is_hidden, last.values()), key=lambda each: each.at)
        self._aliases = {each.id: f"hidden-{number}" for number, each in enumerate(hidden, 1)}
        copy_id = GUEST_ID_PREFIX + sha256(record.id.encode()).hexdigest()[:16]
        self._copy = Record(self._scenario(), (), record.settings, copy_id)
        self._writer = SaveWriter(self._copy)
        self.aliases: Aliases = self._aliases  # those that are in use now

    @property
    def is_outdated(self) -> bool:
        """Whether an undo has gone back to where its hidden pieces may have been face up."""
        return bool(self._aliases) and self._record.done < self._start

    def missing_lines(self) -> list[str]:
        """The lines that have not been given yet."""
        record, copy = self._record, self._copy
        kept = min(copy.done, record.done)
        while kept and copy.actions[kept - 1].time != record.actions[kept - 1].time:
            kept -= 1
        copy.actions[kept:] = map(self._action, range(kept, record.done))
        copy.done, self.aliases = record.done, self._aliases_after(record.done - 1)
        seats = (replace(s, bot=s.bot and self._player(s.bot)) for s in record.settings.seats)
        copy.settings = replace(record.settings, seats=tuple(seats))
        return [line.decode() for line in self._writer.missing_lines(copy)]

    def with_own_ids(self, item: ItemT) -> ItemT:
        """An item of the guest's, with the host's ids in place of the aliases."""
        return _renamed(item, {alias: name for name, alias in self.aliases.items()})

    def _is_hidden(self, figure: Figure[Any]) -> bool:
        return figure.is_face_down and figure.side not in self._sides

    def _figures_after(self, number: int) -> dict[str, Figure[Any]]:
        """The figures on the table and off it after an action, by id."""
        checkpoint = self._record.checkpoint_before(max(0, number) + 1)
        assert checkpoint, "the opening has one"
        state = checkpoint.state
        return {each.id: each for each in (*(g.figure for g in state.departures), *state.figures)}

    def _aliases_after(self, number: int) -> Aliases:
        if number < self._start or not self._aliases:
            return self._aliases
        shown = {name for name, f in self._figures_after(number).items() if not f.is_face_down}
        return {name: alias for name, alias in self._aliases.items() if name not in shown}

    def _player(self, name: str) -> str:
        is_known = name in ("", HUMAN, *bots_for(ruleset_named(self._record.scenario.rules)))
        return name if is_known else _OWN_BOT

    def _scenario(self) -> Scenario:
        """The scenario, with no hidden piece in its armies."""
        scenario, opening = self._record.scenario, self._figures_after(0).values()
        for side in {each.side for each in opening if each.id in self._aliases}:
            shown = (f for f in opening if f.side == side and f.id not in self._aliases)
            entries = tuple(Entry(*each) for each in Counter(f.profile for f in shown).items())
            army = replace(scenario.sides[side].army, entries=entries)
            scenario = scenario.with_side(side, army=army, places=(), conditions=())
        return replace(scenario, items=tuple(self._item(i, self._aliases) for i in scenario.items))

    def _action(self, number: int) -> Action:
        action, aliases = self._record.actions[number], self._aliases_after(number)
        return replace(
            action,
            player=self._player(action.player),
            lines=tuple(self._line(line, number, aliases) for line in action.lines),
            checkpoint=action.checkpoint and self._checkpoint(action.checkpoint, aliases),
            command=None,
        )

    def _checkpoint(self, checkpoint: Checkpoint, aliases: Aliases) -> Checkpoint:
        """The parts of a checkpoint that a save holds. The lines give its figures."""
        departures = tuple(
            replace(gone, figure=self._figure(gone.figure, aliases))
            for gone in checkpoint.state.departures
        )
        state = replace(checkpoint.state, figures=(), items=None, departures=departures)
        changes = self._changes(checkpoint.pending_changes or {}, aliases, aliases)
        return checkpoint._replace(state=state, pending_changes=changes)

    def _line(self, line: JournalLine, number: int, aliases: Aliases) -> JournalLine:
        before, items = self._aliases_after(number - 1), dict(line.items or {})
        if before != aliases and (checkpoint := self._record.actions[number].checkpoint):
            # A ruler or a ring stays with its piece when that changes its id.
            on_table = (checkpoint.state.items or {}).items()
            items |= {k: i for k, i in on_table if _renamed(i, before) != _renamed(i, aliases)}
        return line._replace(
            event=self._report(line, number, aliases),
            changes=self._changes(line.changes, before, aliases),
            items={key: item and self._item(item, aliases) for key, item in items.items()} or None,
        )

    def _changes(self, changes: Changes, before: Aliases, aliases: Aliases) -> Changes:
        shown: dict[str, Figure[Any] | None] = {}
        # Aliases come last and in their own order, since the army's order would tell them apart.
        for name in sorted(changes, key=lambda name: aliases.get(name, "")):
            shown[before.get(name, name)] = None
            if figure := changes[name]:
                shown[aliases.get(name, name)] = self._figure(figure, aliases)
        return shown

    def _figure(self, figure: Figure[Any], aliases: Aliases) -> Figure[Any]:
        if not (figure.id in aliases or self._is_hidden(figure)):
            return figure
        base = figure.base
        card = FreeProfile(name=_HIDDEN_NAME, base=base.length, width=base.width, shape=base.shape)
        hidden = replace(figure, label=_HIDDEN_NAME, profile=card, cost=0, max_wounds=1, wounds=1)
        return replace(hidden, id=aliases.get(figure.id, figure.id)).marked(FACE_DOWN)

    def _item(self, item: Item, aliases: Aliases) -> Item:
        if isinstance(item, Hand) and item.side not in self._sides:
            return replace(item, cards=(UNKNOWN_CARD,) * len(item.cards))
        if isinstance(item, TextResult) and aliases.keys() & item.figures:
            item = replace(item, text=_HIDDEN_NAME)
        return _renamed(item, aliases)

    def _report(self, line: JournalLine, number: int, aliases: Aliases) -> Report:
        """A line's report. The log never names a face-down piece, but may have done so before."""
        report, command = line.event.report(), self._record.actions[number].command
        if self._record.scenario.rules != FREE.name:
            return report
        figures = self._figures_after(number) if report.figures else {}
        about = [figures[name] for name in report.figures if name in figures]
        is_early = number < self._start and bool(self._aliases)
        named = [name for name in report.figures if name in aliases]
        if is_early and any(
            name not in figures or not figures[name].is_face_down for name in named
        ):
            report = replace(report, title=counted(len(named), "hidden piece"), detail="")
        if (is_early and _lists_figures((line.items or {}).values())) or (
            isinstance(command, SetUnit) and any(map(self._is_hidden, about))
        ):
            report = replace(report, detail="")
        if not named:
            return report
        moves = (replace(m, figure=aliases.get(m.figure, m.figure)) for m in report.moves)
        return replace(
            report,
            figures=tuple(sorted(aliases.get(name, name) for name in report.figures)),
            moves=tuple(sorted(moves, key=lambda each: each.figure)),
        )


def _lists_figures(items: Iterable[Item | None]) -> bool:
    """Whether the log says of any of these items which figures it covers or crosses."""
    return any(isinstance(each, Coverage | Ruler) for each in items)


def _renamed(item: ItemT, ids: Aliases) -> ItemT:
    """An item with other ids for the figures that it names."""
    changes: dict[str, Any] = {}
    for field in (each.name for each in fields(item) if ids and each.name in _ID_FIELDS):
        value = getattr(item, field)
        many = isinstance(value, tuple)
        changes[field] = tuple(ids.get(v, v) for v in value) if many else ids.get(value, value)
    return replace(item, **changes) if changes else item
