"""A campaign's story so far, in the words that the window and the exported page both show."""

from typing import NamedTuple

from skirmish.campaigns.campaign import Verdict
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import BattleResult, Member, Recovery
from skirmish.text import counted

VERDICT_TITLES: dict[Verdict, str] = {"won": "Victory", "lost": "Defeat", "drawn": "Draw"}
RECOVERY_TITLES: dict[Recovery, str] = {
    "dead": "Dead",
    "injured": "Badly hurt",
    "recovered": "Recovers",
    "scarred": "Scarred",
}
_RECOVERY_NOTES: dict[Recovery, str] = {
    "dead": "Died",
    "injured": "Badly hurt",
    "scarred": "Scarred",
}


class ChronicleEntry(NamedTuple):
    """One battle of the chronicle."""

    title: str
    verdict: Verdict
    before: str  # the story that led to it
    outcome: str  # such as "Victory over Marsh Raiders in 6 turns"
    after: str
    notes: list[str]  # such as "Died: Wat, Hob"


def chronicle(run: Playthrough) -> list[ChronicleEntry]:
    return [
        ChronicleEntry(
            each.name,
            each.verdict,
            each.story,
            outcome_text(each),
            run.branch_after(each).story.strip(),
            _notes(run, each),
        )
        for each in run.progress.results
    ]


def outcome_text(result: BattleResult) -> str:
    link = {"won": "over", "lost": "by", "drawn": "with"}[result.verdict]
    turns = counted(result.turns, "turn")
    return f"{VERDICT_TITLES[result.verdict]} {link} {result.enemy} in {turns}"


def standing(run: Playthrough) -> str:
    """How far a campaign has got, such as "Won 2 of 3 battles"."""
    verdicts = list(run.verdicts.values())
    count = f"{verdicts.count('won')} of {counted(len(verdicts), 'battle')} won"
    if run.result:
        return f"Campaign {run.result} · {count}"
    return count if verdicts else "No battle yet"


def service_text(member: Member) -> str:
    """A member's battles and kills."""
    if not member.battles:
        return "Yet to fight"
    return f"{counted(member.battles, 'battle')} · {counted(member.kills, 'kill')}"


def _notes(run: Playthrough, result: BattleResult) -> list[str]:
    best = max(result.members, key=lambda each: each.kills, default=None)
    notes = []
    if best and best.kills > 1:
        notes.append(f"Foremost: {run.member(best.member).name}, with {best.kills} kills")
    groups = {
        title: [each.member for each in result.members if each.recovery == recovery]
        for recovery, title in _RECOVERY_NOTES.items()
    } | {"Joined": list(result.joined)}
    for title, ids in groups.items():
        if ids:
            notes.append(f"{title}: {', '.join(run.member(each).name for each in ids)}")
    return notes
