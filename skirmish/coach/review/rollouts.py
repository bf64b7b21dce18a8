"""The pieces of work that a review is made of. Each can be done in another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from skirmish.analysis.worker_pool import Stop
from skirmish.bots.bot import Bot, Mind
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import take_turn
from skirmish.coach.hint import ADVISER, Hint, hint_from
from skirmish.coach.history import Go, PastDecision, Turning, moments_of
from skirmish.coach.review.control_variates import NotedLuck, Sample
from skirmish.coach.scoring import FixedLuck, lead, standing
from skirmish.coach.script import Cue, Script, ScriptedBot
from skirmish.coach.sketch import Sketch, joined, named
from skirmish.engine.answers import Answer, Done
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Moving
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.games import bot_named, bot_or_best, game_named

STAND_IN = "veteran"

Horizon = Callable[[Match], bool]


class Alternative(NamedTuple):
    """What the adviser would have done with a whole go."""

    script: Script  # to the end of the phase
    sketch: Sketch
    hint: Hint  # its first answer


@dataclass(frozen=True, slots=True)
class Trials:
    """Results are for `side`, and there is one for each seed."""

    scenario: Scenario
    side: int
    stop: Stop = bool  # once it says so, results are cut short and mean nothing

    def moments(self, actions: Sequence[Turning]) -> list[PastDecision]:
        return moments_of(self.scenario, actions, self.stop)

    def wins(self, position: Position, seeds: range, script: Script = ()) -> list[float]:
        return [self._to_the_end(position, script, seed) for seed in seeds]

    def glances(self, go: Go, better: Alternative, seeds: range) -> list[Sample]:
        """Until this side is first asked in the next turn."""

        def asked_again(match: Match) -> bool:
            prompt = match.prompt
            asked = isinstance(prompt, Decision) and prompt.restartable and prompt.side == self.side
            return match.battle.turn > go.turn + (not asked)

        return self._gaps(go, better, seeds, asked_again)

    def trials(self, go: Go, better: Alternative, seeds: range) -> list[Sample]:
        """To the end of the next turn, when the enemy has had its reply."""
        return self._gaps(go, better, seeds, lambda at: at.battle.turn > go.turn + 1)

    def finishes(self, go: Go, better: Alternative, seeds: range) -> list[tuple[float, float]]:
        """How the battle ends after the go, and after the other way under the same dice."""
        ways = go.script + go.sequel, better.script
        own, other = (self.wins(go.first.position, seeds, script) for script in ways)
        return list(zip(own, other, strict=True))

    def rerolls(self, moment: PastDecision, seeds: range) -> list[float]:
        """How much better the dice that followed a decision fell than each other roll of them."""
        actual = (moment.lead_after or 0) * (-1 if self.side else 1)
        actual -= sum(self._worth(position, answer, seeds) for position, answer in moment.choices)
        return [
            actual - each
            for each in self._leads_after(moment.position, moment.scripted.answer, seeds)
        ]

    def endings(self, moment: PastDecision, seeds: range) -> list[Outcome | None]:
        return [
            self._reroll(moment.position, moment.scripted.answer, seed).outcome for seed in seeds
        ]

    def alternative(self, go: Go) -> Alternative | Literal[False]:
        """False if the adviser would have done the same. A crew takes None for a halt."""
        cues, hints = self._advice(go)
        sketch = joined([hint.sketch for hint in hints])
        if tuple(cues) == go.script or (go.sketch.idle and not (go.sketch.actors or sketch.actors)):
            return False
        if not (go.sequel and cues[-1].answer == Done()):
            return Alternative((*cues, *go.sequel), sketch, hints[0])
        # It would hold only the figures of this go, so the side's later moves are still made.
        figures, busy = go.first.figures, {each.id for each in sketch.actors}
        held = {each.id for each in go.sketch.actors} - busy
        sketch = sketch._replace(idle=tuple(each for each in figures if each.id in held))
        hint = hints[0] if busy else Hint(None, f"Leave {named(sketch.idle)} in place.", sketch)
        return Alternative((*cues[:-1], *go.sequel, cues[-1]), sketch, hint)

    def _advice(self, go: Go) -> tuple[list[Cue], list[Hint]]:
        """The adviser's answers, for the same figures that the go moved or held."""
        match, cues, hints = self._match(go.first.position), list[Cue](), list[Hint]()
        adviser, seed = bot_named(match.game, bot_or_best(match.game, ADVISER)), go.first.action
        left = [each.id for each in (*(leg.figure for leg in go.sketch.moves), *go.sketch.idle)]
        while isinstance(prompt := match.prompt, Decision):
            moving, own = isinstance(prompt, Moving), prompt.side == self.side
            finished = not (left and moving) and (not own or (go.sequel and cues))
            if finished or (match.battle.turn, match.battle.phase) != go.first.scripted[:2]:
                break
            if not own:
                take_turn(match, prompt, self._bots(match)[prompt.side], seed)
            else:
                mind = Mind(match, seed)
                mind.focus = tuple(left)
                hints.append(hint := hint_from(adviser, match, mind))
                cues.append(Cue.of(prompt, answer := hint.answer or Done()))
                if answer == Done():
                    break
                match.answer(answer)
                left = [name for name in left if all(name != it.id for it in hint.sketch.actors)]
            self._settle(match, seed)
        return cues, hints

    def _gaps(self, go: Go, better: Alternative, seeds: range, far_enough: Horizon) -> list[Sample]:
        """How much better the other way does, under the same dice."""

        def sample(script: Script, seed: int) -> Sample:
            match = self._match(go.first.position)
            luck = NotedLuck(seed, match.battle)
            luck.play(
                match, self._bots(match, script), lambda _: far_enough(match) or self._halted()
            )
            return Sample(standing(match.battle, self.side), luck.breaks)

        played = go.script + go.sequel
        return [sample(better.script, seed).without(sample(played, seed)) for seed in seeds]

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
        bots[self.side] = ScriptedBot(script, bots[0])
        return bots

    def _to_the_end(self, position: Position, script: Script, seed: int) -> float:
        match = self._match(position)
        FixedLuck(seed).play(match, self._bots(match, script), lambda _: self._halted())
        return result_for(match.battle, self.side)

    def _halted(self) -> bool:
        return bool(self.stop())

    def _settle(self, match: Match, seed: int) -> None:
        def is_settled(_: object) -> bool:
            return isinstance(match.prompt, Decision) and match.prompt.restartable

        FixedLuck(seed).play(match, self._bots(match), is_settled)
