"""The units and models in a BattleScribe or New Recruit roster, whose types cannot be trusted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from skirmish.storage.rosters.battlescribe_cards import card, describes_model
from skirmish.storage.rosters.battlescribe_tree import Cost, Force, Profile, Selection
from skirmish.storage.rosters.roster import Roster, RosterLine, check_length
from skirmish.storage.spreadsheets.interpretation import lettered
from skirmish.storage.spreadsheets.words import FREE_WORDS, plain_title, words_in
from skirmish.storage.where import Where, quoted

_MAX_COMPANIONS = 2  # the most models that come with a lone figure, such as its hounds
_MAX_SELECTIONS = 2000  # in one unit


def read_battlescribe(data: object, where: Where) -> Roster:
    roster = Force.checked(data, where)
    forces = [force for force in roster.walk() if force is not roster]
    selections = [each for force in forces for each in force.selections if each.number]
    check_length(len(selections), where)
    units = [_Unit(selection, where) for selection in selections]
    check_length(sum(len(unit.models) for unit in units), where)
    names = lettered([each.custom_name or each.name for each in selections])
    lines = [
        line
        for number, (unit, name) in enumerate(zip(units, names, strict=True), start=1)
        for line in unit.lines(f"entry {number}", name)
    ]
    lines += [
        RosterLine(place="force", name=force.name, points=points, left_out="a setting")
        for force in forces
        if (points := _points(force.costs))
    ]
    factions = dict.fromkeys(force.catalogue_name for force in forces if force.selections)
    faction, is_unnamed = ", ".join(factions), roster.name.lower() in ("", "new roster")
    return Roster(
        name=faction if is_unnamed else roster.name,
        lines=lines,
        faction=faction,
        points=_points(roster.costs) or None,
        remarks=[remark for unit in units for remark in unit.remarks],
    )


class _Unit:
    """A selection at the top of a force, with the models that it holds."""

    def __init__(self, top: Selection, where: Where) -> None:
        self._top = top
        if sum(1 for _ in top.walk()) > _MAX_SELECTIONS:
            cause = f"it is over the limit of {_MAX_SELECTIONS:,} selections"
            raise where.at(quoted(top.name)).refusal(cause)
        # The profiles that a unit has for models which have none of their own.
        self._profiles = {each.name: each for each in _model_profiles([top])}
        self.remarks: list[str] = []
        self.models = list(self._models_in(top))
        if self._is_a_model_itself():
            self.models = [top, *(each for each in self.models if each.type == "model")]
        self._model_ids = set(map(id, self.models))

    def lines(self, place: str, unit: str) -> list[RosterLine]:
        top = self._top
        if not self.models:
            points = _points_in(top.walk())
            return [RosterLine(place=place, name=top.name, points=points, left_out="a setting")]
        shared = [] if self.models[0] is top else list(self._parts_of(top))
        lines = [
            replace(self._line(place, model, shared, name, points), unit=unit)
            for model, name, points in zip(
                self.models, self._names(), self._shares(shared), strict=True
            )
        ]
        kind = " ".join(each.name for each in top.categories if each.primary)
        reason = "terrain" * (not FREE_WORDS["terrain"].isdisjoint(words_in(kind)))
        return [replace(line, left_out=reason) for line in _merged(lines)]

    def _models_in(self, parent: Selection) -> Iterator[Selection]:
        for each in (child for child in parent.selections if child.number):
            within = list(self._models_in(each))
            typed = [model for model in within if model.type == "model"]
            has_numbers = any(_model_profiles([each]))
            if each.type == "model" and (has_numbers or not typed):
                yield from (each, *typed)
            elif not typed and (has_numbers or (not within and self._is_named_as_model(each))):
                yield each
            else:
                yield from within

    def _is_named_as_model(self, selection: Selection) -> bool:
        """Whether a selection has the name of one of its unit's profiles, before any "with"."""
        name = selection.name.replace(" with ", " w/").partition(" w/")[0]
        return name in self._profiles and name != self._top.name

    def _is_a_model_itself(self) -> bool:
        top = self._top
        if not self.models:
            return bool(self._profiles) or top.type in ("unit", "model")
        if top.type == "model" and all(each.type != "model" for each in self.models):
            return True
        # A lone figure with companions has a profile of its own name, which none of them needs.
        if top.name not in self._profiles or sum(m.number for m in self.models) > _MAX_COMPANIONS:
            return False
        return all(
            any(_model_profiles([each])) and not get_close_matches(each.name, [top.name], 1, 0.7)
            for each in self.models
        )

    def _parts_of(self, parent: Selection) -> Iterator[Selection]:
        """A selection and those within it, without any other model and what that holds."""
        yield parent
        for each in parent.selections:
            if each.number and id(each) not in self._model_ids:
                yield from self._parts_of(each)

    def _line(
        self, place: str, model: Selection, shared: list[Selection], name: str, points: float
    ) -> RosterLine:
        parts = list(self._parts_of(model))
        own = self._profile_of(model, parts, shared)
        self.remarks += [
            f"{quoted(part.name)} is taken for a mount or weapon of {quoted(name)}, not a model"
            for part in parts[1:]
            if any(profile is not own for profile in _model_profiles([part]))
        ]
        stats, notes = card(own, parts, shared, model.number)
        return RosterLine(
            place=place, name=name, count=model.number, points=points, stats=stats, notes=notes
        )

    def _profile_of(
        self, model: Selection, parts: list[Selection], shared: list[Selection]
    ) -> Profile | None:
        """The profile whose name is most like a model's: one of its own, or else its unit's."""
        for holders in ([model], parts, [self._top], shared):
            if profiles := {each.name: each for each in reversed([*_model_profiles(holders)])}:
                return profiles[get_close_matches(model.name, profiles, 1, 0)[0]]
        return None

    def _names(self) -> Iterator[str]:
        """The name of each model, with any equipment that sets it apart from others so named."""
        common: dict[str, set[str]] = {}
        for model in self.models:
            equipment = {each.name for each in model.selections}
            common[model.name] = common.get(model.name, equipment) & equipment
        for model in self.models:
            own = [each.name for each in model.selections if each.name not in common[model.name]]
            yield model.custom_name or model.name + f" ({', '.join(own)})" * bool(own)

    def _shares(self, shared: list[Selection]) -> list[float]:
        """The points of each model, with an even share of those of the unit as a whole."""
        own = [_points_in(self._parts_of(model)) for model in self.models]
        rest, counts = _points_in(shared), [model.number for model in self.models]
        if (
            min(*own, rest) < 0
        ):  # a discount is spread too, so that no model costs less than nothing
            own, rest = [0] * len(own), rest + sum(own)
        return [points + rest * n / sum(counts) for points, n in zip(own, counts, strict=True)]


def _model_profiles(selections: Iterable[Selection]) -> Iterator[Profile]:
    return (
        each for selection in selections for each in selection.profiles if describes_model(each)
    )


def _merged(lines: Sequence[RosterLine]) -> Iterable[RosterLine]:
    """The lines, with those that describe the same model made one."""
    merged: dict[object, RosterLine] = {}
    for line in lines:
        key = line.name, line.notes, tuple(line.stats.items())
        if same := merged.get(key):
            line = replace(same, count=same.count + line.count, points=same.points + line.points)
        merged[key] = line
    return merged.values()


def _points(costs: Iterable[Cost]) -> float:
    """The first of the costs that is in points, or in a game's own money."""
    return next((c.value for c in costs if plain_title(c.name) in FREE_WORDS["points"]), 0)


def _points_in(selections: Iterable[Selection]) -> float:
    return sum(_points(each.costs) for each in selections)
