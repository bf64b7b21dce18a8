"""Measures every speed and memory target, and prints it beside its target.

    python -m benchmarks [battles] [map] [lab] [thinking] [frames] [opening] [window]
                         [review] [saves] [editing] [pictures] [missions] [free] [link]

Targets in seconds are scaled by how fast this machine runs the yardstick.
"""

import os
import sys
from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple

from benchmarks import (
    battles,
    coach,
    editing,
    frames,
    free_table,
    huge_map,
    lab,
    link,
    missions,
    opening,
    pictures,
    saves,
    saves_list,
    thinking,
    window,
)
from benchmarks.yardstick import REFERENCE_SECONDS, yardstick
from skirmish.interpreter import tune_interpreter


class Row(NamedTuple):
    what: str
    value: float  # in seconds, if the unit is one of time
    target: float
    unit: str = "ms"
    least: bool = False  # the target is a floor


def battle_rows() -> Iterator[Row]:
    for player, target, games in (("recruit", 2.3, 6), ("veteran", 5.6, 2)):
        clash = battles.cost(battles.bundled("first-clash"), player, 50 * games)
        yield Row(f"`{player}`, first-clash: a battle", clash.battle, target, "yardsticks")
        usual = battles.cost(battles.generated(100), player, games)
        yield Row(f"`{player}`, generated armies: a battle", usual.battle, target, "yardsticks")
        large = battles.cost(battles.generated(2, scale=10), player, 2)
        growth = large.figure_turn / usual.figure_turn
        yield Row(f"`{player}`, a figure-turn at 150 a side, against 15", growth, 3, "times")


def map_rows() -> Iterator[Row]:
    usage = huge_map.battle()
    yield Row("A battle on a map at the limits", usage.seconds, 5000)
    yield Row("Memory in that battle", usage.megabytes, 300, "MB")


def lab_rows() -> Iterator[Row]:
    yield Row("Battles a second on two cores, against one", lab.two_core_gain(), 1.8, "times", True)
    yield Row("Memory gained from battle 1,000 to 10,000", lab.memory_growth(), 5, "MB")


def thinking_rows() -> Iterator[Row]:
    turns = thinking.turn_seconds()
    yield Row("`general`, a side's turn: mean", mean(turns), 500)
    yield Row("`general`, a side's turn: 95th percentile", turns[len(turns) * 95 // 100], 1000)
    yield Row("A hint: the slowest of a battle", thinking.hint_seconds(), 1000)


def review_rows() -> Iterator[Row]:
    review = coach.slowest_review()
    yield Row("A whole review: the slowest of the three games", review.whole, 6000)
    yield Row("A review's first card", review.first_card, 1000)


def frame_rows() -> Iterator[Row]:
    for size, target in ((frames.FULL_HD, 8), (frames.DENSE, 16)):
        what = f"A frame while dragging among 100 miniatures, {size[0]} by {size[1]}"
        yield Row(what, frames.drag_frame_seconds(size), target)
    yield Row("A frame while the view zooms", frames.zoom_frame_seconds(), 16)
    yield Row("A frame while the view glides", frames.glide_frame_seconds(), 16)
    yield Row("A frame while a fight plays", frames.fight_frame_seconds(), 16)
    yield Row("A route under the pointer, in a crowd", frames.route_seconds(), 10)
    yield Row("The reach overlay", frames.reach_overlay_seconds(), 30)
    yield Row("The threat overlay", frames.threat_overlay_seconds(), 30)


def free_rows() -> Iterator[Row]:
    for size, target in ((frames.FULL_HD, 8), (frames.DENSE, 16)):
        what = f"A free table of 200 pieces: a frame while dragging ten, {size[0]} by {size[1]}"
        yield Row(what, free_table.drag_frame_seconds(size), target)
    zoom = frames.zoom_frame_seconds(free_table.window())
    yield Row("A free table of 200 pieces: a frame while the view zooms", zoom, 16)
    yield Row("A free table of 200 pieces: putting a unit down", free_table.drop_seconds(), 50)


def opening_rows() -> Iterator[Row]:
    first, later = opening.openings(("first-clash", "bug-hunt", "pitched-battle"))
    for when, times, target in (("the first time", first, 2000), ("later", later, 300)):
        yield Row(f"A battle opens with all its miniatures drawn: {when}", times.miniatures, target)
        yield Row(f"A battle opens with its terrain sharp too: {when}", times.everything, target)


def window_rows() -> Iterator[Row]:
    yield Row("Launch to the first frame", window.launch_seconds(), 700)
    yield Row("`skirmish army`", battles.command_seconds("army", "border-levy"), 400)
    yield Row("An idle window", window.idle_share() * 100, 1, "% of a core")
    yield Row("Memory in a battle", window.battle_megabytes(), 110, "MB")


def save_rows() -> Iterator[Row]:
    yield Row("Autosave of one action", saves.autosave(), 2)
    yield Row("Undo", saves.undo(), 30)
    yield Row("A jump in a replay", saves.jump(), 30)
    yield Row("Opening a 20-turn save", saves.opening(), 200)
    yield Row(
        "The longest stall, listing 2,000 saves with no index", saves_list.longest_stall(), 100
    )


def editing_rows() -> Iterator[Row]:
    lift, frame, drop = editing.drag_seconds(90)
    yield Row("Picking up an area, among 90", lift, 50)
    yield Row("A frame while dragging it", frame, 16)
    yield Row("Putting it down", drop, 50)
    yield Row("Saving that scenario again", editing.save_seconds(90), 100)


def picture_rows() -> Iterator[Row]:
    for name, cost in pictures.costs():
        yield Row(f"{name}, laid under a map", cost.seconds, 3000)
        yield Row(f"{name}: the longest frame", cost.longest_frame, 100)
        yield Row(f"{name}: memory", cost.megabytes, 400, "MB")


def mission_rows() -> Iterator[Row]:
    times = missions.mission_seconds()
    yield Row("A new mission, checked for fairness: median", median(times), 3000)
    yield Row("A new mission, checked for fairness: the slowest of nine", max(times), 3000)


def link_rows() -> Iterator[Row]:
    yield Row("A guest's move over loopback, saved at both ends", link.move_seconds(), 50)


GROUPS = {
    "battles": battle_rows,
    "map": map_rows,
    "lab": lab_rows,
    "thinking": thinking_rows,
    "review": review_rows,
    "frames": frame_rows,
    "free": free_rows,
    "link": link_rows,
    "opening": opening_rows,
    "window": window_rows,
    "saves": save_rows,
    "editing": editing_rows,
    "pictures": picture_rows,
    "missions": mission_rows,
}


def show(row: Row) -> str:
    what, value, target, unit, least = row
    if unit == "yardsticks":
        value /= yardstick()
    elif unit == "ms":
        value, target = value * 1000, target * yardstick() / REFERENCE_SECONDS
    figures = (f"{number:.0f}" if number >= 100 else f"{number:.3g}" for number in (value, target))
    met = value >= target if least else value <= target
    return f"| {what} | {' | '.join(figures)} | {unit} | {'yes' if met else 'no'} |"


def main() -> None:
    wanted = sys.argv[1:] or list(GROUPS)
    if not set(wanted) <= set(GROUPS):
        sys.exit(__doc__)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles its libraries anew
    print(f"One yardstick is {yardstick() * 1000:.1f} ms here.\n")
    print("| What | Measured | Target | Unit | Met |\n|---|---|---|---|---|")
    for group in wanted:
        for row in GROUPS[group]():
            print(show(row), flush=True)


if __name__ == "__main__":
    tune_interpreter()  # as every command does
    main()
