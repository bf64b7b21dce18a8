"""How long the coach takes, in CPU seconds on one core: `python -m benchmarks.coach`."""

import math
import time
from statistics import fmean
from typing import NamedTuple

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import hint_for
from skirmish.coach.practice.drill import drills, losses_of
from skirmish.coach.review.review import Review
from skirmish.games import game_named, game_names
from skirmish.interpreter import tune_interpreter
from skirmish.session.session import Session
from skirmish.storage import catalog

_PLAYERS = ("recruit", "veteran")


def hint_seconds(scenario: str) -> list[float]:
    """The time of a hint at each of a recruit's decisions, in a battle against a veteran."""
    session, seconds = (
        Session.begin(catalog.load_scenario(scenario), _PLAYERS, 1, autosave=False),
        [],
    )
    while prompt := session.prompt:
        if prompt.side == 0:
            start = time.process_time()
            hint_for(session)()
            seconds.append(time.process_time() - start)
        session.play_bot()
    return seconds


class ReviewSeconds(NamedTuple):
    first_card: float  # or, if no mistake is likely, until the first ones have been tried
    whole: float


def finished_battle(scenario: str) -> Session:
    """A recruit's battle against a veteran."""
    session = Session.begin(catalog.load_scenario(scenario), _PLAYERS, 1, autosave=False)
    while session.prompt:
        session.play_bot()
    return session


def review_seconds(scenario: str) -> ReviewSeconds:
    record, first_card = finished_battle(scenario).record, math.inf
    start = time.process_time()
    for found in Review(record, 0).run(WorkerPool(jobs=1)):
        if found.mistakes or len(found.chances) > 1:
            first_card = min(first_card, time.process_time() - start)
    return ReviewSeconds(first_card, time.process_time() - start)


def slowest_review() -> ReviewSeconds:
    """The longest times among the reviews of each game's first scenario."""
    reviews = [review_seconds(game_named(name).first_scenario) for name in game_names()]
    return ReviewSeconds(*map(max, zip(*reviews, strict=True)))


def main() -> None:
    for name in game_names():
        scenario = game_named(name).first_scenario
        seconds, review = hint_seconds(scenario), review_seconds(scenario)
        print(f"{name}: a hint {fmean(seconds):.2f}, at most {max(seconds):.2f}")
        print(f"  a review {review.whole:.1f}, its first card {review.first_card:.1f}", flush=True)
    start, course = time.process_time(), drills()
    for drill in course:
        losses_of(drill, drill.best)
    print(f"a drill's score: {(time.process_time() - start) / len(course):.2f}")


if __name__ == "__main__":
    tune_interpreter()  # as every command does
    main()
