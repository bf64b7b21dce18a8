"""Counting a finished battle: the fallen, experience, deeds and rewards (C3 to C6)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from skirmish.analysis.figure_stats import FigureStats, StatsCounter
from skirmish.campaigns.campaign import Branch, Verdict
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import (
    BattleResult,
    Choice,
    Member,
    MemberResult,
    Recovery,
    Status,
)
from skirmish.engine.prizes import Prize, prizes_among
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.missions import Difficulty
from skirmish.storage.saves.record import Record
from skirmish.tabletop.figures import Figure
from skirmish.text import capitalized, joined_with_and, with_article

RECOVERY: dict[int, Recovery] = {1: "dead", 2: "injured", 6: "scarred"}  # by a fallen figure's roll
MAX_EXPERIENCE_FOR_KILLS = 2  # in one battle
REWARD_FACTORS: dict[Difficulty | None, float] = {"easy": 0.5, "even": 1, "hard": 1.5, None: 1}

_STATUS_AFTER: dict[Recovery | None, Status] = {"dead": "dead", "injured": "injured"}
_VERDICTS: dict[int | None, Verdict] = {0: "won", 1: "lost", None: "drawn"}


class Reward(NamedTuple):
    loot: int
    replacements: int


def reward_for(run: Playthrough, choice: Choice, verdict: Verdict) -> Reward:
    """What a result brings. Loot is in proportion to the warband that set out."""
    campaign = run.campaign
    branch = campaign.chapter(choice.chapter).branch(verdict)
    factor = REWARD_FACTORS[choice.difficulty] if verdict == "won" else 1
    size = run.game.army_cost(campaign.army) / campaign.points
    return Reward(round(branch.loot * factor * size), round(branch.replacements * factor))


def count_battle(run: Playthrough, record: Record) -> Playthrough:
    """The campaign after the battle that it has chosen, given that battle's finished record."""
    choice, outcome, scenario = run.progress.chosen, record.outcome, record.scenario
    if not (choice and outcome):
        raise Refusal("The battle is not over")
    verdict, state = _VERDICTS[outcome.winner], record.checkpoints()[-1].state
    stats, delivered = _stats(record, state), _delivered(record)
    fallen = {each.figure.id for each in state.departures if each.is_kill and each.is_loss}
    results, after = [], _with_purchases_final(run)
    for member in run.fielded:
        own = stats.get(member.id)
        prizes = delivered.get(member.id, [])
        result = _member_result(run, member, own, member.id in fallen, len(prizes), verdict)
        deeds = [f"{scenario.name}: {each}" for each in _deeds(record, own, prizes, result)]
        results.append(result)
        after = after.with_member(
            member,
            status=_STATUS_AFTER.get(result.recovery, "fit"),
            experience=member.experience + result.experience,
            battles=member.battles + 1,
            kills=member.kills + result.kills,
            deeds=(*member.deeds, *deeds),
        )
    reward = reward_for(run, choice, verdict)
    after = _with_newcomers(after, run.campaign.chapter(choice.chapter).branch(verdict), reward)
    battle = BattleResult(
        choice,
        scenario.name,
        scenario.sides[1].army.name,
        run.story_before(choice) or scenario.briefing,
        verdict,
        outcome.text,
        outcome.turns,
        tuple(results),
        reward.loot,
        tuple(each.id for each in after.progress.members[len(run.progress.members) :]),
    )
    return after.changed(
        loot=run.progress.loot + reward.loot,
        results=(*run.progress.results, battle),
        chosen=None,
        has_unseen_result=True,
    )


def _with_purchases_final(run: Playthrough) -> Playthrough:
    """The warband once a battle has passed: nothing can be taken back, and injuries have healed."""
    members = (
        replace(
            each,
            status="dead" if each.status == "dead" else "fit",
            final_upgrades=len(each.upgrades),
            hired_for=0,
        )
        for each in run.progress.members
    )
    return run.changed(members=tuple(members))


def _stats(record: Record, state: State) -> dict[str, FigureStats]:
    """What each figure of the first side did, by its id."""
    counter = StatsCounter()
    for action in record.played:
        for line in action.lines:
            counter.add(line, by_referee=action.kind == "referee")
    stats = counter.finish(state.departures)
    return {each.figure.id: each for each in stats if each.figure.side == 0}


def _delivered(record: Record) -> dict[str, list[str]]:
    """The names of the prizes that each figure of the first side delivered, by its id."""
    prizes: dict[str, Prize] = prizes_among(record.scenario.first_items)
    delivered: dict[str, list[str]] = {}
    for line in record.lines():
        for key, item in (line.items or {}).items():
            if isinstance(item, Prize):
                if item.delivered_by == 0 and key in prizes and (carrier := prizes[key].carrier):
                    delivered.setdefault(carrier, []).append(item.name)
                prizes[key] = item
    return delivered


def _member_result(
    run: Playthrough,
    member: Member,
    stats: FigureStats | None,
    has_fallen: bool,
    prizes: int,
    verdict: Verdict,
) -> MemberResult:
    kills = stats.kills if stats else 0
    # The roll depends only on the seed, so playing the battle again gives no other.
    roll = 1 + int(6 * run.random(f"fallen {member.id}").random()) if has_fallen else None
    recovery = RECOVERY.get(roll, "recovered") if roll else None
    held_the_field = verdict == "won" and stats is not None and stats.fate in (None, "escaped")
    experience = min(kills, MAX_EXPERIENCE_FOR_KILLS) + prizes + held_the_field
    experience += recovery == "scarred"
    earns = bool(run.game.prices) and recovery != "dead"
    return MemberResult(member.id, kills, experience * earns, roll, recovery)


def _deeds(
    record: Record, stats: FigureStats | None, prizes: Sequence[str], result: MemberResult
) -> list[str]:
    """One sentence about what a member did and suffered, or none if there is nothing to tell."""
    verb = "broke" if record.scenario.map.grid else "slew"
    parts = [f"{verb} {_victims(stats.victims)}"] if stats and stats.victims else []
    parts += [f"carried off {_with_count(*each)}" for each in Counter(prizes).items()]
    endings = {"dead": "died", "injured": "was badly hurt", "scarred": "took a scar"}
    if ending := endings.get(result.recovery or ""):
        parts.append(ending)
    return [capitalized("; ".join(parts))] if parts else []


def _victims(victims: Sequence[Figure[Any]]) -> str:
    """Some enemies in words, such as "The Abbot and a Dead monk"."""
    kinds = Counter(each.profile.name for each in victims)
    unique = {each.label for each in victims}  # an enemy with no number is the only one of its kind
    return joined_with_and(
        name if name in unique else _with_count(name, count) for name, count in kinds.items()
    )


def _with_count(name: str, count: int) -> str:
    if count > 1:
        return f"{count} × {name}"
    return name if name.lower().startswith(("the ", "a ", "an ")) else with_article(name)


def _with_newcomers(run: Playthrough, branch: Branch, reward: Reward) -> Playthrough:
    """The warband with the figures that join it, and with replacements for its earliest dead."""
    for name in branch.joins[: run.vacancies]:
        run = run.with_recruit(run.campaign.recruit_kind(name), name)
    dead = [each for each in run.dead if not each.is_replaced]
    for member in dead[: min(reward.replacements, run.vacancies)]:
        run = run.with_member(member, is_replaced=True).with_recruit(member.kind)
    return run
