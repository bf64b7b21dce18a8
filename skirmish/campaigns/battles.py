"""The scenario of a campaign's next battle, whether it was written or is generated."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from skirmish.campaigns.fitting import with_army, with_warband
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import Choice
from skirmish.campaigns.spending import spend_experience, without_purchases
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.missions import KINDS, Difficulty, generate_mission
from skirmish.tabletop.armies import Army

MISSION_EFFORT = 0.5  # the share of the generator's usual test battles, since a player waits
# The share of the warband's gains and losses that a written enemy matches. With all of them,
# neither would matter; with none, the first battles would decide the rest.
_ENEMY_SHARE = 0.75


class MissionRequest(NamedTuple):
    """The arguments of the mission generator. The same ones always make the same mission."""

    army: Army
    difficulty: Difficulty
    seed: int
    kind: str
    effort: float


def mission_kind(run: Playthrough, choice: Choice) -> str:
    """The kind of a generated choice. No kind is offered again until all have been."""
    kinds = Random(f"kinds {run.progress.seed}").sample(list(KINDS), len(KINDS))
    offered = sum(len(run.campaign.chapter(each).difficulties) for each in run.verdicts)
    return kinds[(offered + run.choices.index(choice)) % len(kinds)]


def mission_request(run: Playthrough, choice: Choice) -> MissionRequest:
    """What to generate for a choice. Nothing that the player buys changes it (C2)."""
    army = spend_experience(without_purchases(run)).army
    seed = int(run.random(f"mission {choice.chapter} {choice.difficulty}").random() * 10**9)
    kind = mission_kind(run, choice)
    return MissionRequest(army, choice.difficulty or "even", seed, kind, MISSION_EFFORT)


def scenario_for(run: Playthrough, choice: Choice) -> Scenario:
    """The scenario that a choice leads to. Generating one takes a few seconds."""
    campaign, game = run.campaign, run.game
    chapter = campaign.chapter(choice.chapter)
    if chapter.scenario is None:
        return from_mission(run, generate_mission(*mission_request(run, choice)).scenario)
    start = game.army_cost(campaign.army)
    strength = start + _ENEMY_SHARE * (game.army_cost(run.army) - start)
    conditional = {name for each in chapter.consequences for name in each.reserves}
    due = (each for each in chapter.consequences if each.applies(run.verdicts))
    absent = conditional - {name for each in due for name in each.reserves}
    scenario = with_warband(chapter.scenario, run.army, strength / campaign.points, absent)
    return replace(scenario, name=chapter.name)


def enemy_size_text(run: Playthrough, choice: Choice) -> str:
    """A sentence that says what sets the size of a choice's enemy (C2)."""
    if run.campaign.chapter(choice.chapter).scenario is None:
        return "The enemy is chosen to suit your warband. What you spend now does not change it."
    return (
        f"The enemy grows by {_ENEMY_SHARE:.0%} of what your warband gains, "
        "so spending still puts you ahead."
    )


def from_mission(run: Playthrough, mission: Scenario) -> Scenario:
    """A generated mission, with the warband as the player has upgraded and recruited it."""
    members = {each.id for each in run.progress.members}
    allies = tuple(each for each in mission.sides[0].army.entries if each.id not in members)
    return with_army(mission, replace(run.army, entries=run.army.entries + allies))


def check_playable(run: Playthrough) -> None:
    """Refuse a warband that cannot be set up in one of the campaign's written battles."""
    for chapter in run.campaign.chapters:
        if chapter.scenario:
            try:
                scenario_for(run, Choice(chapter.id))
            except Refusal as refusal:
                raise Refusal(f"{chapter.name}: {refusal}") from refusal


def seed_for(run: Playthrough) -> int:
    """The seed of the next battle's dice. Beginning the battle again gives the same ones."""
    return int(run.random("dice").random() * 10**9)
