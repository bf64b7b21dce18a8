"""Turning the lines of a save in an earlier format into lines of the present one."""

from typing import Any

# Format 1 left out each option that had its default. These defaults have changed since.
_FORMAT_1_DEFAULTS = {"microbattle": {"repeat_morale": False}}


def upgrade_format_1(line: dict[str, Any]) -> None:
    """Change a line of format 1 into format 2. Raises a `ValueError` if it is not such a line."""
    try:
        if "scenario" in line:
            _fill_options(line["scenario"])
        if "settings" in line:
            _make_seats(line["settings"])
        if "action" in line:
            _upgrade_action(line["action"])
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"it is not a line of format 1: {error}") from error


def _fill_options(scenario: dict[str, Any]) -> None:
    defaults = _FORMAT_1_DEFAULTS.get(scenario.get("rules", ""), {})
    scenario["options"] = defaults | scenario.get("options", {})


def _make_seats(settings: dict[str, Any]) -> None:
    players, real_dice = settings.pop("players", ["human"] * 2), settings.pop("real_dice", [])
    settings["seats"] = [
        {"real_dice": side in real_dice} | ({} if name == "human" else {"kind": "bot", "bot": name})
        for side, name in enumerate(players)
    ]


def _upgrade_action(action: dict[str, Any]) -> None:
    action["new_figures"] = {
        name: [side, label, profile, cost, [2 * radius, 2 * radius, "oval"], wounds]
        for name, (side, label, profile, cost, radius, wounds) in action.pop("enlisted").items()
    }
    if checkpoint := action["checkpoint"]:
        checkpoint["pending_changes"] = checkpoint.pop("untold")
        checkpoint["earlier_departures"] = checkpoint.pop("still_gone")
