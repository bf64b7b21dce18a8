"""An army list: the kinds of figure that a side brings, and how many of each."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from string import ascii_lowercase

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Profile

MAX_FIGURES = 500  # on one side


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of an army list. With an `id`, its figures keep their ids in every battle."""

    profile: Profile
    count: int = 1
    id: str = ""

    @property
    def lasting_ids(self) -> list[str]:
        """The id of each of the entry's figures, or "" for each if the entry has no id."""
        if self.id and self.count > 1:
            return [f"{self.id}-{number}" for number in range(1, self.count + 1)]
        return [self.id] * self.count


@dataclass(frozen=True, slots=True)
class Army:
    name: str
    rules: str
    entries: tuple[Entry, ...]
    colors: ArmyColors | None = None  # with none, it takes those of the side that it plays
    other_points: int = 0  # what a free army has spent on anything but its figures

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.entries)

    @property
    def profiles(self) -> list[Profile]:
        """The profile of each figure, in the army's order."""
        return [entry.profile for entry in self.entries for _ in range(entry.count)]

    @property
    def labels(self) -> list[str]:
        """The name of each figure, numbered if the army has several of that name."""
        names = [profile.name for profile in self.profiles]
        numbers = {name: count(1) for name, many in Counter(names).items() if many > 1}
        return [f"{name} {next(numbers[name])}" if name in numbers else name for name in names]

    @property
    def numbered(self) -> list[tuple[Profile, str]]:
        """The profile of each figure, with the number in its label, or "" if that has none."""
        pairs = zip(self.profiles, self.labels, strict=True)
        return [(each, label.removeprefix(each.name).strip()) for each, label in pairs]

    @property
    def profiles_by_name(self) -> dict[str, Profile]:
        """The profile of each figure, under its label and under any lasting id."""
        ids = {name: each.profile for each in self.entries for name in each.lasting_ids if name}
        return ids | dict(zip(self.labels, self.profiles, strict=True))


def figure_ids(armies: Sequence[Army]) -> list[list[str]]:
    """The id of every figure, for each side. A lasting id goes to the first figure that has it."""
    wanted = [[name for entry in army.entries for name in entry.lasting_ids] for army in armies]
    reserved = {name for names in wanted for name in names}
    unclaimed, ids = reserved - {""}, []
    for side, names in enumerate(wanted):
        spare = free_ids(side, reserved)
        for place, name in enumerate(names):
            names[place] = name if name in unclaimed else next(spare)
            unclaimed.discard(name)
        ids.append(names)
    return ids


def free_ids(side: int, taken: Container[str]) -> Iterator[str]:
    """The ids that a side can give out: "a1", "a2" and so on for the first, "b1" for the next."""
    names = (f"{ascii_lowercase[side]}{number}" for number in count(1))
    return (name for name in names if name not in taken)
