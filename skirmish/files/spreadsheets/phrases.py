"""Reading a card's words, such as `Fly 12"` and `Long reach`, back into a figure's values.

No game lists its words. They are learned by drawing the cards of figures that differ a little
from the plain one, so they are always those that the player sees.
"""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from skirmish.engine.answers import Refusal
from skirmish.engine.display import Card
from skirmish.engine.game import Game
from skirmish.engine.muster import sample_card
from skirmish.engine.scenario import Profile
from skirmish.files.cells import is_blank, options_of
from skirmish.files.checks import Table, Where, fields_of, hints_of, plain, shown
from skirmish.files.spreadsheets.titles import vocabulary

_WORD = re.compile(r"(?<![a-z])(?:and|in|inch|inches)\b|([^\W\d_]+|[+−-]?\d+\+?)", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;·/]")
_LONGEST = 10  # words in a phrase


class Phrase(NamedTuple):
    """Something that a row says of its figure."""

    text: str
    where: Where


class Phrasebook:
    def __init__(self, game: Game) -> None:
        self._game, self._fields = game, fields_of(game.profile_type)
        self._titles = {word: key for word, key in vocabulary(game).items() if key in self._fields}
        self._spellings: dict[str, str] = {}
        self._ways: dict[str, list[Table]] = {}  # the changes that bring each about, simplest first
        self._stats: set[str] = set()
        # Of two changes with the same words, the better is the one that adds no others.
        for change in sorted(self._changes(), key=lambda each: len(self._card(each).traits)):
            self._stats.update(map(_bare, _stats_on(self._card(change))))
            for bare, text in self._said_of(self._figure(change)).items():
                self._spellings.setdefault(bare, text)
                self._ways.setdefault(bare, []).append(change)

    def knows(self, text: str) -> bool:
        return _bare(text) in self._ways

    def is_stat(self, text: str) -> bool:
        """Whether it is one of the numbers at the head of some card."""
        return _bare(text) in self._stats

    def gives(self, key: str, cell: str) -> bool:
        """Whether a cell is a card's number for that key, as `Fly 12"` is for the move."""
        named = self.is_stat(cell) and key in self._ways[_bare(cell)][0]
        return named or self.is_stat(f"{key} {cell}")

    def is_in(self, cell: str) -> bool:
        """Whether a cell lists any of its phrases."""
        return any(map(self.knows, _BETWEEN.split(cell)))

    def listed(self, cell: str, where: Where) -> Iterator[Phrase]:
        """The longest that fit, since a cell may part them by any mark, or by none."""
        words, first = [each for each in _WORD.finditer(cell) if each[1]], 0
        if not words:
            raise self._unknown(cell, where)
        while first < len(words):
            start = words[first].start()
            ends = range(min(first + _LONGEST, len(words)), first, -1)
            end = next((n for n in ends if self.knows(cell[start : words[n - 1].end()])), None)
            if end is None:
                parts = _BETWEEN.split(cell[:start])[-1], _BETWEEN.split(cell[start:])[0]
                raise self._unknown("".join(parts).strip(), where)
            yield Phrase(cell[start : words[end - 1].end()], where)
            first = end

    def completed(
        self, values: Table, phrases: list[Phrase], figure: Callable[[Table], Profile]
    ) -> Table:
        """The values, and the fewest others that make every phrase true of their figure."""
        wanted: set[str] = set()
        # The rarest goes first, since its cause may explain the others too.
        distinct = {_bare(each.text): each for each in phrases}
        for bare in sorted(distinct, key=lambda bare: len(self._ways[bare])):
            wanted.add(bare)
            trials = ({**change, **values} for change in ({}, *self._ways[bare]))
            found = next((t for t in trials if wanted <= self._said_of(figure(t)).keys()), None)
            if found is None:
                text, where = distinct[bare]
                raise where.refusal(f"{shown(text)} disagrees with the rest of its row")
            values = found
        return values

    def _unknown(self, text: str, where: Where) -> Refusal:
        advice = "move it to a column of notes"
        if near := get_close_matches(_bare(text[:60]), self._ways, 1, 0.75):
            advice = f"did you mean {shown(self._spellings[near[0]])}? If not, {advice}"
        return where.refusal(f"{self._game.title} has no {shown(text)}; {advice}")

    def _changes(self) -> list[Table]:
        """None, each one value, and each with a tick, as flight and a move make `Fly 12"`."""
        hints = hints_of(self._game.profile_type)
        values = [(key, value) for key, hint in hints.items() for value in options_of(hint)]
        ticks = [key for key, value in values if value is True]
        pairs = [{key: value, tick: True} for tick in ticks for key, value in values if key != tick]
        return [{}, *({key: value} for key, value in values), *pairs]

    def _figure(self, change: Table) -> Profile:
        values = {self._fields[key].name: value for key, value in change.items()}
        return self._game.profile_type(name="", **values)

    def _card(self, change: Table) -> Card:
        return sample_card(self._game, self._figure(change))

    def _said_of(self, profile: Profile) -> dict[str, str]:
        """What its card says, and what the army builder does, by the bare form of each."""
        card = sample_card(self._game, profile)
        texts = _stats_on(card)
        texts += [text for trait in card.traits for text in (trait, trait.partition(":")[0])]
        for word, key in self._titles.items():
            field = self._fields[key]
            value, spelled = getattr(profile, field.name), field.metadata.get("spelled")
            title = key.replace("_", " ") if word == _bare(key) else word
            if value is True:
                texts.append(title)
            elif spelled and value is not False and value is not None:
                signed = [f"{value:+}"] if field.default == 0 else []
                texts += [f"{title} {n}" for n in (spelled.format(value), plain(value), *signed)]
        return {_bare(text): text for text in reversed(texts)}


@cache
def phrasebook(game: Game) -> Phrasebook:
    return Phrasebook(game)


def stat_names(game: Game) -> set[str]:
    """The words under the numbers on a card."""
    return {name.lower() for _, name in sample_card(game, game.profile_type(name="")).stats}


def _stats_on(card: Card) -> list[str]:
    return [f"{name} {value}" for value, name in card.stats if not is_blank(value)]


@lru_cache(4096)
def _bare(text: str) -> str:
    """Without its case, spacing, marks and unit. A number keeps its signs."""
    return "".join(_WORD.findall(text)).lower().replace("−", "-")
