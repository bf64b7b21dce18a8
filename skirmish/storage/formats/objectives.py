"""A side's objectives (T8), to and from the tables of a file."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Ge

from skirmish.engine.objectives import OBJECTIVES, Objective
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Edge, Map
from skirmish.storage.formats.shapes import Points, outline, outline_of_squares, squares_within
from skirmish.storage.validation import build, changed_values, hints_of, table_of, toml_value
from skirmish.storage.where import Where, one_of
from skirmish.tabletop.armies import Army


@dataclass(frozen=True, slots=True)
class _ObjectiveFile:
    kind: str
    name: str = ""
    points: Points = ()
    squares: Points = ()
    turn: Annotated[int, Ge(1)] | None = None
    edge: Edge | None = None
    count: Annotated[int, Ge(1)] = 1
    figure: str | None = None


def objective_from(data: object, table: Map, where: Where) -> Objective:
    file = build(_ObjectiveFile, data, where)
    kind = OBJECTIVES[one_of(file.kind, OBJECTIVES, "kind", where)]
    keys = ["squares" if key == "points" and table.grid else key for key in kind.keys]
    for key in table_of(data, hints_of(_ObjectiveFile), where):
        if key not in ("kind", "name", *keys):
            raise where.refusal(f"{file.kind!r} takes no {key!r} here, only {', '.join(keys)}")
    if keys[0] != "turn" and not getattr(file, keys[0]):
        raise where.refusal(f"{file.kind!r} needs {keys[0]!r}")
    points = file.squares or file.points
    if points:
        read = outline_of_squares if table.grid else outline
        points = read(points, table, where.at("squares" if table.grid else "points"))
    values = {key: getattr(file, key) for key in ("name", *kind.keys) if key != "points"}
    return kind(points=points, **values)


def check_objective(scenario: Scenario, side: int, objective: Objective, where: Where) -> None:
    """Refuse an objective that could never be met."""
    limit = scenario.turn_limit
    if objective.needs_turn and not scenario.due_turn(objective):
        raise where.refusal(
            f"{objective.kind!r} needs a 'turn', or a 'turn_limit' for the scenario"
        )
    if objective.turn and limit and objective.turn > limit:
        raise where.refusal(f"turn {objective.turn} comes after the turn limit of {limit}")
    for army in scenario.deck or (scenario.sides[objective.subject_side(side)].army,):
        _check_figures(army, objective, where)


def objective_data(objective: Objective, table: Map) -> dict[str, Any]:
    data = {"kind": objective.kind} | changed_values(objective)
    if table.grid and data.pop("points", None):
        data["squares"] = toml_value(squares_within(objective.points, table))
    return data


def _check_figures(army: Army, objective: Objective, where: Where) -> None:
    names = Counter(profile.name for profile in army.profiles)
    fielded = names.total()
    if objective.figure is not None:
        fielded = names[one_of(objective.figure, names, "figure", where.at(f"in {army.name}"))]
    if objective.count > fielded:
        raise where.at("count").refusal(f"{army.name} has only {fielded} that could escape")
