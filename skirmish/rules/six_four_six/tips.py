"""The chances of a shot or a fight, put into words before a player commits to it."""

from functools import cache

from skirmish.engine.display import Tip, TipRow
from skirmish.rules.common.panels import chance_row
from skirmish.rules.common.rolls import to_save, unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import MAX_FIGHTERS, Fight, Gang, brawls, fight_roll, splits
from skirmish.rules.six_four_six.odds import Chances, fight_chances, kill_chance
from skirmish.rules.six_four_six.sight import needed_to_hit, shots_left
from skirmish.text import percent


def gang_name(gang: Gang) -> str:
    return gang[0].label + ("'s gang" if len(gang) > 1 else "")


def describe_save(figure: SixFourSixFigure) -> str:
    return f"save {to_save(figure.profile.save)}" if figure.profile.save else "no save"


@cache
def describe_chances(chances: Chances) -> str:
    return f"win {percent(chances.win)}, lose {percent(chances.lose)}"


def shot_tip(battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure) -> Tip:
    needed = needed_to_hit(battle, shooter, target)

    def row(text: str, shots: int) -> TipRow:
        chance = kill_chance(needed.number, target.profile.save, shots)
        return chance_row(text, chance, "out", good=True)

    rows = [row(f"Hit on {needed}, {describe_save(target)}", 1)]
    if shots_left(battle, shooter) > 1:
        rows.append(row("With both shots", 2))
    return Tip(f"Shoot {target.label}", tuple(rows))


def charge_tip(battle: SixFourSixBattle, charger: SixFourSixFigure) -> Tip:
    """The chances of the fight that a charger would be in, if its brawl were split as proposed."""
    brawl = next(each for each in brawls(battle) if charger.id in each)
    fight = next(each for each in splits(battle, brawl)[0] if charger in each.ours)
    return fight_tip(battle, fight, "Charge")


def fight_tip(battle: SixFourSixBattle, fight: Fight, verb: str) -> Tip:
    """The chances of a fight, and that of each figure being put out by it."""
    ours, theirs = fight
    win, tie, lose = fight_chances(fight_roll(ours), fight_roll(theirs))
    they = "They" if len(theirs) > 1 else "It"
    rows = [
        chance_row(f"You: {_describe_roll(ours)}", win, "win", good=True),
        chance_row(f"{they}: {_describe_roll(theirs)}", lose, "lose", good=False),
        TipRow("A tie changes nothing", percent(tie)),
    ]
    for gang, beaten in ((theirs, win), (ours, lose)):
        picked = len(gang) > 1 and battle.options.lone_winner_hits == "one"
        for each in gang[:MAX_FIGHTERS]:
            text = f"{each.label}, {describe_save(each)}" + (", if picked" if picked else "")
            out = beaten * unsaved_chance(each.profile.save)
            rows.append(chance_row(text, out, "out", good=gang is theirs))
    return Tip(f"{verb} {gang_name(theirs)}", tuple(rows))


def _describe_roll(gang: Gang) -> str:
    fighter = fight_roll(gang)
    dice = {
        "none": "cannot fight",
        "strong": "better of two dice",
        "experienced": "one die, again on 1 to 3",
    }
    return ", ".join([dice.get(fighter.trait, "one die"), *map(str, fighter.modifiers)])
