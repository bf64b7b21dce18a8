"""Rollouts: playing on from a position between bots, once for each seed of the dice."""

from collections.abc import Callable, Sequence
from statistics import fmean

from skirmish.analysis.worker_pool import Poll, never
from skirmish.bots.bot import Bot
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import take_turn
from skirmish.coach.history import DecisionSequence, PastAction, PastDecision, past_decisions
from skirmish.coach.review.control_variates import RecordedLuck, Sample
from skirmish.coach.scoring import SeededLuck, lead, lead_with_objectives
from skirmish.coach.script import Script, ScriptedBot
from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.games import bot_named, bot_or_best, game_named

ROLLOUT_BOT = "veteran"


class Rollouts:
    """The rollouts of one battle, scored for `side`. Any process can make them."""

    def __init__(self, scenario: Scenario, side: int, poll: Poll = never) -> None:
        self.scenario, self.side, self._poll = scenario, side, poll
        self.game = game_named(scenario.rules)
        self.bot = bot_named(self.game, bot_or_best(self.game, ROLLOUT_BOT))

    def decisions(self, actions: Sequence[PastAction]) -> list[PastDecision]:
        return past_decisions(self.scenario, actions, self._poll)

    def results(self, position: Position, seeds: range, script: Script = ()) -> list[float]:
        """The side's result in battles that are played to the end: 1, a half or 0."""
        results = []
        for seed in seeds:
            self._play(match := self.match_at(position), SeededLuck(seed), script, lambda _: False)
            results.append(result_for(match.battle, self.side))
        return results

    def result_pairs(
        self, played: DecisionSequence, other: Script, seeds: range
    ) -> list[tuple[float, float]]:
        """The results after a sequence as it was played, and after another script."""
        start, own = played.first.position, played.script + played.later
        return list(
            zip(self.results(start, seeds, own), self.results(start, seeds, other), strict=True)
        )

    def quick_gains(self, played: DecisionSequence, other: Script, seeds: range) -> list[Sample]:
        """The lead that another script gains by the side's first decision in the next turn."""
        turn = max(1, played.first.turn)

        def until(match: Match) -> bool:
            prompt = match.prompt
            asked = isinstance(prompt, Decision) and prompt.restartable and prompt.side == self.side
            return match.battle.turn > (turn if asked else turn + 1)

        return self._gains(played, other, seeds, until)

    def gains(self, played: DecisionSequence, other: Script, seeds: range) -> list[Sample]:
        """The lead that another script gains by the end of the next turn."""
        last_turn = max(1, played.first.turn) + 1
        return self._gains(played, other, seeds, lambda match: match.battle.turn > last_turn)

    def dice_gains(self, decision: PastDecision, seeds: range) -> list[float]:
        """How much more lead a decision's real dice gave than each new roll of them gives."""
        actual = (decision.lead_after or 0) * (-1 if self.side else 1)
        actual -= sum(self._choice_gain(*choice, seeds) for choice in decision.choices)
        leads = self._leads_after(decision.position, decision.scripted.answer, seeds)
        return [actual - each for each in leads]

    def share_ended(self, decision: PastDecision, winner: int | None, seeds: range) -> float:
        """The share of new rolls of a decision's dice that end the battle with that winner."""
        battles = (self._after(decision.position, decision.scripted.answer, seed) for seed in seeds)
        return fmean(bool(each.outcome and each.outcome.winner == winner) for each in battles)

    def match_at(self, position: Position) -> Match:
        """A new match at a position, which asks for every die."""
        return Match(self.game, self.scenario, None, position=position)

    def finish_rolls(self, match: Match, seed: int) -> None:
        """Play a match on until nothing is half done."""
        self._play(match, SeededLuck(seed), (), until=lambda match: match.is_restartable)

    def _gains(
        self, played: DecisionSequence, other: Script, seeds: range, until: Callable[[Match], bool]
    ) -> list[Sample]:
        def sample(script: Script, seed: int) -> Sample:
            match = self.match_at(played.first.position)
            self._play(match, luck := RecordedLuck(seed, match.battle), script, until)
            return Sample(lead_with_objectives(match.battle, self.side), luck.totals)

        own = played.script + played.later
        return [sample(other, seed).minus(sample(own, seed)) for seed in seeds]

    def _choice_gain(self, position: Position, answer: Answer, seeds: range) -> float:
        """The lead that a choice amid the rolls gained over the bot's choice. That is not luck."""
        match = self.match_at(position)
        assert isinstance(match.prompt, Decision), "a choice answers a decision"
        take_turn(match, match.prompt, self.bot, 0)
        if (usual := match.answers[len(position.answers)]) == answer:
            return 0
        own, other = (fmean(self._leads_after(position, each, seeds)) for each in (answer, usual))
        return own - other

    def _leads_after(self, position: Position, answer: Answer, seeds: range) -> list[float]:
        return [lead(self._after(position, answer, seed), self.side) for seed in seeds]

    def _after(self, position: Position, answer: Answer, seed: int) -> AnyBattle:
        """The battle once an answer has been given and its dice have been rolled."""
        match = self.match_at(position)
        match.answer(answer)
        self.finish_rolls(match, seed)
        return match.battle

    def _play(
        self, match: Match, luck: SeededLuck, script: Script, until: Callable[[Match], bool]
    ) -> None:
        def is_done(_: AnyBattle) -> bool:
            self._poll()
            return until(match)

        bots: list[Bot] = [self.bot, self.bot]
        bots[self.side] = ScriptedBot(script, self.bot)
        luck.play(match, bots, is_done)
