"""A veteran's formation: fighters before shooters, spears in two ranks, poor morale spread out."""

from collections.abc import Iterator

from skirmish.bots.bot import Mind
from skirmish.bots.fantasy.groups import fight_in_file, move_order
from skirmish.bots.fantasy.ratings import Rating
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.open_table.openings import Places, first_legal, formations
from skirmish.engine.answers import Answer
from skirmish.geometry.formation import RankedBase
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import ahead
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.fantasy.battle import FantasyFigure

_SPACING = 0.5  # extra inches round a figure that a friend's death might rout
_BLAST_SPACING = 0.85  # the same, if the enemy has wide blasts
_MAX_MORALE_RISK = 0.05  # a figure that risks a smaller share of its worth needs no spacing
_MAX_FIGURES = 40  # a larger army has no room to spread out


def deploy(prompt: Deploy, mind: Mind, weights: Weights) -> Answer:
    army = prompt.battle.armies[prompt.side]
    blasts = any(each.profile.area > 1 for each in prompt.battle.armies[1 - prompt.side].values())
    wanted = _BLAST_SPACING if blasts else _SPACING
    spacings = (wanted, wanted / 2) if len(army) <= _MAX_FIGURES else ()
    choices = (each for spacing in spacings for each in _formations(prompt, mind, weights, spacing))
    return first_legal(prompt, choices)


def _formations(prompt: Deploy, mind: Mind, weights: Weights, spacing: float) -> Iterator[Places]:
    battle, side = prompt.battle, prompt.side
    rear = OUTWARD[battle.scenario.sides[side].edge]
    # Each rank fills from its middle, so the slow get the shortest way to go.
    files = sorted(_files(move_order(battle, side)), key=lambda file: file[0].profile.move)
    bases = []
    for first, *behind in files:
        rating = Rating(battle, first, weights)
        spaced = behind or rating.morale_risk > _MAX_MORALE_RISK * rating.worth
        radius = first.radius + (spacing if spaced else 0)
        bases.append(RankedBase(first.id, radius, battle.game.rank(first.profile)))
    for fronts in formations(prompt, mind, bases):
        yield {
            figure.id: battle.map.nearest_place(at, figure.radius)
            for file in files
            for rank, figure in enumerate(file)
            for at in [ahead(fronts[file[0].id], rear, 2 * figure.radius * rank)]
        }


def _files(army: list[FantasyFigure]) -> Iterator[list[FantasyFigure]]:
    """An army's figures in files: spears in pairs, and the rest singly."""
    while army:
        size = 2 if len(army) > 1 and fight_in_file(army[0], army[1]) else 1
        yield army[:size]
        army = army[size:]
