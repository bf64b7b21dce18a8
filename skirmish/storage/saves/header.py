"""The scenario in a save's first line, with the options that the battle began with."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from skirmish.engine.scenario import Scenario
from skirmish.storage.scenarios import scenario_data, scenario_from
from skirmish.storage.validation import Where, fields_of, plain

# The first release left out each option that had its default. These defaults have changed since.
_FIRST_DEFAULTS = {"microbattle": {"repeat_morale": False}}


def header_data(scenario: Scenario) -> dict[str, Any]:
    """A scenario as a save holds it. Every option is written, since a default may change."""
    options = scenario.options
    fields = fields_of(type(options)).items()
    values = {key: plain(getattr(options, field.name)) for key, field in fields}
    return scenario_data(scenario) | {"options": values}


def header_scenario(data: dict[str, Any], path: Path) -> Scenario:
    """The scenario that a save holds. An option left out has the first release's default."""
    scenario = scenario_from(data, Where(str(path)).at("line 1"))
    defaults = _FIRST_DEFAULTS.get(scenario.rules, {}).items()
    left_out = {key: value for key, value in defaults if key not in data.get("options", {})}
    return replace(scenario, options=replace(scenario.options, **left_out))
