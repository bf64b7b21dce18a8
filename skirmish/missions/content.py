"""The enemies, twists and words that missions are made of, as read from the files in `data/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from skirmish.engine.game import Game
from skirmish.engine.prizes import PrizeModel
from skirmish.engine.weather import WeatherKind
from skirmish.errors import Refusal
from skirmish.geometry.map import MATS, Mat


@dataclass(frozen=True)
class Faction:
    """One kind of enemy, whose figures come from a bundled army."""

    army: str
    called: str  # a plural for the briefing, such as "the raiders"
    names: tuple[str, ...]  # for its army
    leaders: tuple[str, ...]  # the entries that may lead it, from the best to the cheapest
    leader_names: tuple[str, ...]
    themes: tuple[str, ...]  # of the tables that it is met on


@dataclass(frozen=True)
class Story:
    """The ways to tell one kind of mission in one game. Their placeholders are in `briefing.py`."""

    titles: tuple[str, ...]
    openings: tuple[str, ...]
    prizes: tuple[tuple[str, PrizeModel], ...] = (("the prize", "chest"),)  # names and looks


@dataclass(frozen=True)
class GameContent:
    """All that one game adds to missions."""

    factions: tuple[Faction, ...]
    places: dict[str, tuple[str, ...]]  # the names of tables, by theme
    landmarks: dict[str, str]  # the names of areas, by their kind of terrain, from the most notable
    stories: dict[str, Story]  # by the kind of mission


@dataclass(frozen=True)
class TwistEvent:
    """What a twist does as one turn begins."""

    turn: int
    name: str
    message: str
    weather: tuple[WeatherKind, ...] | None = None
    removes: str = ""  # a kind of terrain, of which one area goes


@dataclass(frozen=True)
class LateArrival:
    """A third of one side that a twist holds in reserve."""

    side: int
    name: str
    turn: int
    roll: int | None = None
    on_flank: bool = False


@dataclass(frozen=True)
class Twist:
    """Something that complicates any kind of mission."""

    title: str
    text: str  # its part of the briefing
    mats: tuple[Mat, ...] = MATS  # the ground that it makes sense on
    weather: tuple[WeatherKind, ...] = ()  # as the battle begins
    weather_name: str = ""
    change: TwistEvent | None = None
    late: LateArrival | None = None


@cache
def content_of(game: Game) -> GameContent:
    try:
        return TypeAdapter(GameContent).validate_python(_read(game.name))
    except FileNotFoundError:
        raise Refusal(f"{game.title} has no missions") from None


@cache
def all_twists() -> tuple[Twist, ...]:
    return TypeAdapter(tuple[Twist, ...]).validate_python(_read("twists")["twists"])


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))
