"""The player's best score in each drill, and the lessons that they have finished."""

from skirmish.storage.files.data_folder import read_json, write_json

_FILE = "practice.json"


def best_scores() -> dict[str, int]:
    """The scores by exercise name, with 100 for a lesson. A damaged file counts as empty."""
    return read_json(_FILE, dict[str, int])


def save_score(name: str, score: int) -> bool:
    """Save a score if it is a new best, and say whether it is. A failure raises a `Refusal`."""
    scores = best_scores()
    if name in scores and score <= scores[name]:
        return False
    write_json(_FILE, dict[str, int], scores | {name: score})
    return True
