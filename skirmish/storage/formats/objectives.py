"""A side's objectives (T8), to and from the tables of a file."""

from collections import Counter
from typing import Annotated, Any

from annotated_types import Ge, Interval

from skirmish.engine.objectives import OBJECTIVES, Carry, Kill, Objective
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Edge, Map
from skirmish.storage.formats.shapes import Points, zone_data, zone_from
from skirmish.storage.validation import FileModel
from skirmish.storage.where import Where, one_of
from skirmish.tabletop.armies import Army

MAX_SCORE = 1000


class ObjectiveFile(FileModel):
    """The keys of all kinds of objective. Each kind takes only those that its `keys` name."""

    kind: str
    name: str = ""
    points: Points = ()
    squares: Points = ()
    turn: Annotated[int, Ge(1)] | None = None
    edge: Edge | None = None
    count: Annotated[int, Ge(1)] = 1
    figure: str | None = None
    prize: str | None = None
    score: Annotated[int, Interval(ge=0, le=MAX_SCORE)] = 0


def objective_from(file: ObjectiveFile, table_map: Map, where: Where) -> Objective:
    kind = OBJECTIVES[one_of(file.kind, OBJECTIVES, "kind", where)]
    area_key = _area_key(table_map)
    keys = [area_key if key == "points" else key for key in kind.keys]
    if others := file.model_fields_set - {"kind", "name", "score", *keys}:
        raise where.refusal(f"{file.kind!r} takes no {min(others)!r} here, only {', '.join(keys)}")
    is_optional = keys[0] == "turn" or (kind is Kill and file.score)
    if not (is_optional or getattr(file, keys[0])):
        raise where.refusal(f"{file.kind!r} needs {keys[0]!r}")
    if kind is Carry and bool(file.edge) == bool(getattr(file, area_key)):
        raise where.refusal(f"'carry' needs either an 'edge' or {area_key!r}")
    if file.score and file.count > 1:
        raise where.refusal("with a 'score' each one earns it, so there is no 'count'")
    return file.to_dataclass(
        kind, points=zone_from(getattr(file, area_key), table_map, where.at(area_key))
    )


def objective_data(objective: Objective, table_map: Map) -> dict[str, Any]:
    """The inverse of `objective_from`."""
    area = {"points": (), _area_key(table_map): zone_data(objective.points, table_map)}
    return ObjectiveFile.data_of(objective, **area)


def check_objective(scenario: Scenario, side: int, objective: Objective, where: Where) -> None:
    """Refuse an objective that could never be met."""
    limit = scenario.turn_limit
    if objective.must_have_turn and not scenario.due_turn(objective):
        raise where.refusal(
            f"{objective.kind!r} needs a 'turn', or a 'turn_limit' for the scenario"
        )
    if objective.turn and limit and objective.turn > limit:
        raise where.refusal(f"turn {objective.turn} comes after the turn limit of {limit}")
    if objective.prize:
        _check_prizes(scenario, side, objective, where)
        return
    for army in scenario.deck or (scenario.sides[objective.subject_side(side)].army,):
        _check_figures(army, objective, where)


def _area_key(table_map: Map) -> str:
    return "squares" if table_map.grid else "points"


def _check_prizes(scenario: Scenario, side: int, objective: Objective, where: Where) -> None:
    if not scenario.prizes:
        raise where.refusal(f"{objective.kind!r} needs a prize, and there are no [[prizes]]")
    name = one_of(objective.prize or "", [each.name for each in scenario.prizes], "prize", where)
    available = sum(each.name == name and each.side in (None, side) for each in scenario.prizes)
    if objective.count > available:
        raise where.refusal(f"this side may pick up only {available} × {name}")


def _check_figures(army: Army, objective: Objective, where: Where) -> None:
    names = Counter(profile.name for profile in army.profiles)
    available = names.total()
    if objective.figure is not None:
        available = names[one_of(objective.figure, names, "figure", where.at(f"in {army.name}"))]
    if objective.count > available:
        raise where.at("count").refusal(f"{army.name} has only {available} that could escape")
