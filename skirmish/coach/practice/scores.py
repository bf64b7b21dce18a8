"""The player's best score in each drill, and the lessons that they have finished."""

import json
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from skirmish.folders import home
from skirmish.storage.files.writing import write_bytes

_FILE = "practice.json"


def best_scores() -> dict[str, int]:
    """The scores by exercise name, with 100 for a lesson. A damaged file counts as empty."""
    with suppress(OSError, ValidationError):
        return TypeAdapter(dict[str, int]).validate_json((home() / _FILE).read_bytes())
    return {}


def save_score(name: str, score: int) -> bool:
    """Save a score if it is a new best, and say whether it is. A failure raises a `Refusal`."""
    scores = best_scores()
    if name in scores and score <= scores[name]:
        return False
    write_bytes(home() / _FILE, json.dumps(scores | {name: score}, indent=1).encode())
    return True
