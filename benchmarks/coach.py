"""How long the coach takes, in CPU seconds on one core: `python -m benchmarks.coach`."""

import time
from statistics import fmean

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import hint_for
from skirmish.coach.practice.drill import drills, losses_of
from skirmish.coach.review.review import Review
from skirmish.games import game_named, game_names
from skirmish.session.session import Session
from skirmish.storage import catalog


def hints(scenario: str) -> tuple[Session, list[float]]:
    """A recruit's battle against a veteran, and the time of a hint at each of its decisions."""
    players, seconds = ("recruit", "veteran"), []
    session = Session.begin(catalog.load_scenario(scenario), players, 1, autosave=False)
    while prompt := session.prompt:
        if prompt.side == 0:
            start = time.process_time()
            hint_for(session)()
            seconds.append(time.process_time() - start)
        session.play_bot()
    return session, seconds


def review(session: Session) -> dict[str, float]:
    """When each part first shows."""
    start, shown = time.process_time(), dict[str, float]()
    for found in Review(session.record, 0).run(WorkerPool(jobs=1)):
        parts = {
            "chart": len(found.chances) > 1,
            "dice": found.dice is not None,
            "decisions": found.mistakes is not None,
            "all": not found.task,
        }
        for part in filter(parts.get, parts):
            shown.setdefault(part, time.process_time() - start)
    return shown


def main() -> None:
    for name in game_names():
        session, seconds = hints(game_named(name).first_scenario)
        parts = ", ".join(f"{part} {took:.1f}" for part, took in review(session).items())
        print(f"{name}: a hint {fmean(seconds):.2f}, at most {max(seconds):.2f}")
        print(f"  the review of {session.battle.turn} turns: {parts}")
    start, course = time.process_time(), drills()
    for drill in course:
        losses_of(drill, drill.best)
    print(f"a drill's score: {(time.process_time() - start) / len(course):.2f}")


if __name__ == "__main__":
    main()
