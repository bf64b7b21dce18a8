"""Writing a mission's name and briefing."""

from dataclasses import replace

from skirmish.engine.objectives import Escape, Hold
from skirmish.engine.scenario import Scenario
from skirmish.missions.kinds import ENEMY
from skirmish.text import capitalized, counted, figure_noun


def with_briefing(scenario: Scenario, title: str, parts: list[str], **words: str) -> Scenario:
    """The scenario with a name and a briefing, whose placeholders are filled in.

    A placeholder with a capital, such as `{Enemy}`, is for the start of a sentence.
    """
    words |= _words_of(scenario)
    words |= {capitalized(key): capitalized(word) for key, word in words.items()}
    briefing = "\n\n".join(part.format_map(words) for part in parts)
    return replace(scenario, name=title.format_map(words), briefing=briefing)


def _words_of(scenario: Scenario) -> dict[str, str]:
    words = {
        "place": scenario.map.name,
        "leader": scenario.sides[ENEMY].army.entries[0].profile.name,
        "turns": str(scenario.turn_limit),
    }
    for prize in scenario.prizes:
        words |= {"prize": prize.name, "carrier": prize.carrier or ""}
    for objective in (each for side in scenario.sides for each in side.objectives):
        if isinstance(objective, Hold):
            words["site"] = objective.name
        elif isinstance(objective, Escape):
            needed = (scenario.score_to_win or 0) // objective.score
            words["count"] = counted(needed, figure_noun(scenario.map.grid))
    return words
