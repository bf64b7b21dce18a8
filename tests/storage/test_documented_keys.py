"""docs/files.md gives every key that a file may have."""

import re
from dataclasses import fields
from pathlib import Path

from skirmish.engine.objectives import OBJECTIVES
from skirmish.engine.scenario import StartingCondition
from skirmish.engine.weather import Weather
from skirmish.games import game_named, game_names
from skirmish.storage.validation import FileModel
from skirmish.tabletop.figures import Profile

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("files.md", "free.md"))


def models_under(base):
    for model in base.__subclasses__():
        yield model
        yield from models_under(model)


def test_every_key_mark_and_kind_is_in_the_manual():
    import skirmish.storage.catalog  # noqa: F401 (it defines every format)

    formats = [each for each in models_under(FileModel) if ".formats." in each.__module__]
    words = {key for model in formats for key in model.model_fields} | set(OBJECTIVES)
    words |= {
        field.name for kind in (Profile, StartingCondition, Weather) for field in fields(kind)
    }
    for game in map(game_named, game_names()):
        words |= {*game.prices, *game.marks, *game.kinds}
    assert "turn_limit" in words
    assert words - set(re.findall(r"`\[*(?:sides\.)?(\w+)(?:\.NAME)?\]*`", PAGE)) == set()
