"""How long the coach takes, in CPU seconds on one core: `python -m benchmarks.coach`."""

import time
from statistics import fmean

from skirmish.coach.drill import drills, rehearse
from skirmish.coach.hint import hint_for
from skirmish.coach.review import Review
from skirmish.files import catalog
from skirmish.games import game_named, game_names
from skirmish.lab.crew import Crew
from skirmish.play.sitting import Sitting


def hints(scenario: str) -> tuple[Sitting, list[float]]:
    """A recruit's battle against a veteran, and the time of a hint at each of its decisions."""
    players, seconds = ("recruit", "veteran"), []
    sitting = Sitting.begin(catalog.load_scenario(scenario), players, 1, autosave=False)
    while prompt := sitting.prompt:
        if prompt.side == 0:
            start = time.process_time()
            hint_for(sitting)()
            seconds.append(time.process_time() - start)
        sitting.play_bot()
    return sitting, seconds


def review(sitting: Sitting) -> dict[str, float]:
    """When each part first shows."""
    start, shown = time.process_time(), dict[str, float]()
    for found in Review(sitting.record, 0).run(Crew(jobs=1)):
        parts = {
            "chart": len(found.chances) > 1,
            "dice": found.dice is not None,
            "decisions": found.suspects is not None,
            "all": not found.task,
        }
        for part in filter(parts.get, parts):
            shown.setdefault(part, time.process_time() - start)
    return shown


def main() -> None:
    for name in game_names():
        sitting, seconds = hints(game_named(name).first_scenario)
        parts = ", ".join(f"{part} {took:.1f}" for part, took in review(sitting).items())
        print(f"{name}: a hint {fmean(seconds):.2f}, at most {max(seconds):.2f}")
        print(f"  the review of {sitting.battle.turn} turns: {parts}")
    start, course = time.process_time(), drills()
    for drill in course:
        rehearse(drill, drill.best)
    print(f"a drill's score: {(time.process_time() - start) / len(course):.2f}")


if __name__ == "__main__":
    main()
