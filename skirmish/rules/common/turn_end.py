"""The end of a turn: the turn limit (T8) and stalemate (T9)."""

from skirmish.engine.answers import Pick
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Offer
from skirmish.engine.house_rules.scoring import end_on_points
from skirmish.engine.prompts import Choice, Step, ask

QUIET_TURNS = 10  # turns without an attack that make a stalemate


class PlayOn(Choice):
    """Asks a person whether a stalemate is to end in a draw."""

    people_only = True

    def __init__(self, battle: AnyBattle, side: int, why: str) -> None:
        label = "Let the score decide" if battle.scenario.is_scored else "Call it a draw"
        offers = [Offer(label, Pick("draw"), why), Offer("Play on", Pick("play-on"))]
        super().__init__(battle, side, "stalemate", "Stalemate", offers)


def check_turn_limit(battle: AnyBattle) -> Step[None]:
    """End the battle at its turn limit or in a stalemate. Games keep `last_attack` up to date."""
    if limit := battle.scenario.turn_limit:
        if battle.turn >= limit and battle.scenario.is_scored:
            end_on_points(battle, f"Turn {limit} has ended")
        elif battle.turn >= limit:
            battle.end(None, "turn-limit", f"Turn {limit} has ended with no winner")
        return
    if battle.turn >= battle.last_turn:
        why = f"No winner after {battle.turn} turns"
    elif battle.turn - battle.last_attack >= QUIET_TURNS:
        why = f"No attack in {QUIET_TURNS} turns"
    else:
        return
    for side in (0, 1):
        if (yield from ask(PlayOn(battle, side, why))) == "play-on":
            battle.last_attack = battle.turn
            battle.last_turn = max(battle.last_turn, battle.turn + QUIET_TURNS)
            return
    if battle.scenario.is_scored:
        end_on_points(battle, why)
    else:
        battle.end(None, "stalemate", why)
