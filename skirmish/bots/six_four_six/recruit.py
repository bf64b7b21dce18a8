"""The baseline player."""

from typing import Any

from skirmish.bots.bot import Mind
from skirmish.bots.open_table.recruit import OpenTableRecruit
from skirmish.engine.answers import Answer
from skirmish.engine.prompts import Decision
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.running import Run
from skirmish.rules.six_four_six.sight import targets_of


class Recruit(OpenTableRecruit):
    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return prompt.proposal() if isinstance(prompt, Run) else super().decide(prompt, mind)

    def has_shot(self, battle: SixFourSixBattle, figure: SixFourSixFigure) -> bool:
        return any(targets_of(battle, figure))
