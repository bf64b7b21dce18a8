"""The pieces of work that a review is made of. Each can be done in another process."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import take_turn
from skirmish.coach.hint import ADVISER, Hint, hint_from
from skirmish.coach.moments import Moment, Turning, moments_of
from skirmish.coach.rollouts import FixedLuck, lead, standing
from skirmish.coach.script import Cue, Script, Understudy
from skirmish.coach.sketch import Sketch, joined
from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.games import bot_named, bot_or_best, game_named
from skirmish.lab.crew import Stop

STAND_IN = "veteran"


class Alternative(NamedTuple):
    """What the adviser would have done with a whole go."""

    script: Script
    sketch: Sketch
    hint: Hint  # its first answer


@dataclass(frozen=True, slots=True)
class Trials:
    """Results are for `side`, and there is one for each seed."""

    scenario: Scenario
    side: int
    stop: Stop = bool  # once it says so, results are cut short and mean nothing

    def moments(self, actions: Sequence[Turning]) -> list[Moment]:
        return moments_of(self.scenario, actions, self.stop)

    def wins(self, position: Position, seeds: range, script: Script = ()) -> list[float]:
        matches = (self._play(position, script, seed, math.inf) for seed in seeds)
        return [result_for(match.battle, self.side) for match in matches]

    def leads(self, position: Position, seeds: range, script: Script) -> list[float]:
        """At the end of the next turn, when the enemy has had its reply."""
        matches = (self._play(position, script, seed, script[0].turn + 1) for seed in seeds)
        return [standing(match.battle, self.side) for match in matches]

    def pairs(
        self, position: Position, seeds: range, scripts: Sequence[Script], to_the_end: bool
    ) -> list[tuple[float, ...]]:
        """The results of two ways to play, under the same dice."""
        measure = self.wins if to_the_end else self.leads
        return list(zip(*(measure(position, seeds, each) for each in scripts), strict=True))

    def rerolls(self, moment: Moment, seeds: range) -> list[float]:
        """How much better the dice that followed a decision fell than each other roll of them."""
        actual = (moment.lead_after or 0) * (-1 if self.side else 1)
        actual -= sum(self._worth(position, answer, seeds) for position, answer in moment.choices)
        return [
            actual - each for each in self._leads_after(moment.position, moment.cue.answer, seeds)
        ]

    def endings(self, moment: Moment, seeds: range) -> list[Outcome | None]:
        return [self._reroll(moment.position, moment.cue.answer, seed).outcome for seed in seeds]

    def alternative(self, moment: Moment) -> Alternative:
        match, cues, hints = self._match(moment.position), list[Cue](), list[Hint]()
        adviser = bot_named(match.game, bot_or_best(match.game, ADVISER))
        while isinstance(prompt := match.prompt, Decision) and prompt.side == self.side:
            if (match.battle.turn, match.battle.phase) != moment.cue[:2]:
                break
            hints.append(hint_from(adviser, match, Mind(match, moment.action)))
            cues.append(Cue.of(prompt, hints[-1].answer))
            match.answer(hints[-1].answer)
            self._settle(match, moment.action)
        return Alternative(tuple(cues), joined([hint.sketch for hint in hints]), hints[0])

    def _worth(self, position: Position, answer: Answer, seeds: range) -> float:
        """What a small choice gained over the stand-in's, which is no doing of the dice."""
        match = self._match(position)
        assert isinstance(match.prompt, Decision), "a choice answers a decision"
        take_turn(match, match.prompt, bot_named(match.game, bot_or_best(match.game, STAND_IN)), 0)
        if (usual := match.answers[len(position.answers)]) == answer:
            return 0
        own, other = (fmean(self._leads_after(position, each, seeds)) for each in (answer, usual))
        return own - other

    def _leads_after(self, position: Position, answer: Answer, seeds: range) -> list[float]:
        return [lead(self._reroll(position, answer, seed), self.side) for seed in seeds]

    def _reroll(self, position: Position, answer: Answer, seed: int) -> AnyBattle:
        match = self._match(position)
        match.answer(answer)
        self._settle(match, seed)
        return match.battle

    def _match(self, position: Position) -> Match:
        return Match(game_named(self.scenario.rules), self.scenario, None, position=position)

    def _bots(self, match: Match, script: Script = ()) -> Sequence[Bot]:
        bots = [bot_named(match.game, bot_or_best(match.game, STAND_IN))] * 2
        bots[self.side] = Understudy(script, bots[0])
        return bots

    def _play(self, position: Position, script: Script, seed: int, last_turn: float) -> Match:
        def far_enough(battle: AnyBattle) -> bool:
            return battle.turn > last_turn or bool(self.stop())

        match = self._match(position)
        FixedLuck(seed).play(match, self._bots(match, script), far_enough)
        return match

    def _settle(self, match: Match, seed: int) -> None:
        def is_settled(_: object) -> bool:
            return isinstance(match.prompt, Decision) and match.prompt.settled

        FixedLuck(seed).play(match, self._bots(match), is_settled)
