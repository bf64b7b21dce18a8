"""Rollouts: playing on from a position between bots, once for each seed of the dice."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from skirmish.analysis.worker_pool import Poll, never
from skirmish.bots.bot import Bot
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import take_turn
from skirmish.coach.history import Orders, PastAction, PastDecision, past_decisions
from skirmish.coach.review.control_variates import RecordedLuck, Sample
from skirmish.coach.scoring import SeededLuck, has_objectives, lead
from skirmish.coach.script import ScriptedBot
from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Moving, Roll
from skirmish.engine.scenario import Scenario
from skirmish.games import bot_named, bot_or_best, game_named

ROLLOUT_BOT = "veteran"
NO_ORDERS: Orders = ((), ())
_SETUP_WORK = 0.3  # of beginning a rollout, as a share of a turn


class Rollouts:
    """The rollouts of one battle, scored for `side`. Any process can make them.

    `work` counts the figure-turns that have been played. Unlike a clock, it always repeats.
    """

    def __init__(self, scenario: Scenario, side: int, poll: Poll = never) -> None:
        self.scenario, self.side, self._poll = scenario, side, poll
        self.game = game_named(scenario.rules)
        self.bot = bot_named(self.game, bot_or_best(self.game, ROLLOUT_BOT))
        self.work = 0.0

    def decisions(self, actions: Sequence[PastAction]) -> list[PastDecision]:
        return past_decisions(self.scenario, actions, self._poll)

    def results(self, position: Position, seeds: range, orders: Orders = NO_ORDERS) -> list[Sample]:
        """The side's result in battles that are played to the end: 1, a half or 0."""
        ends = self._ends(position, orders, seeds, lambda _: False)
        return [Sample(result_for(battle, self.side), luck.totals) for battle, luck in ends]

    def values(self, position: Position, seeds: range, orders: Orders) -> list[Sample]:
        """The side's lead once a phase's orders have told, or its result if there are objectives.

        Attacks tell by the end of their turn, and moves by the end of the next.
        """
        if has_objectives(self.scenario):  # figures may be well spent on those
            return self.results(position, seeds, orders)
        start = self.match_at(position)
        last_turn = max(1, start.battle.turn) + isinstance(start.prompt, Moving)
        ends = self._ends(position, orders, seeds, lambda match: match.battle.turn > last_turn)
        return [Sample(lead(battle, self.side), luck.totals) for battle, luck in ends]

    def gains(self, position: Position, seeds: range, own: Orders, other: Orders) -> list[Sample]:
        """How much more value other orders have than the side's own, under the same dice."""
        both = (self.values(position, seeds, each) for each in (other, own))
        return [better.minus(played) for better, played in zip(*both, strict=True)]

    def dice_gains(self, decision: PastDecision, seeds: range) -> list[float]:
        """How much more lead a decision's real dice gave than each new roll of them gives."""
        actual = (decision.lead_after or 0) * (-1 if self.side else 1)
        actual -= sum(self._choice_gain(*choice, seeds) for choice in decision.choices)
        leads = self._leads_after(decision.position, decision.scripted.answer, seeds)
        return [actual - each for each in leads]

    def match_at(self, position: Position) -> Match:
        """A new match at a position, which asks for every die."""
        return Match(self.game, self.scenario, None, position=position)

    def finish_rolls(self, match: Match, seed: int) -> None:
        """Play a match on until nothing is half done."""
        bots = self.bot, self.bot
        self._play(match, SeededLuck(seed), bots, lambda match: match.is_restartable)

    def _ends(
        self, position: Position, orders: Orders, seeds: range, until: Callable[[Match], bool]
    ) -> Iterator[tuple[AnyBattle, RecordedLuck]]:
        """For each seed, the battle as its rollout left it, and that rollout's dice."""
        # All that comes before the first die is the same every time, so it is played once.
        opening, scripted = self.match_at(position), [ScriptedBot(it, self.bot) for it in orders]
        self._play(
            opening,
            SeededLuck(seeds.start),
            scripted,
            lambda match: isinstance(match.prompt, Roll) or until(match),
        )
        for seed in seeds:
            match = self.match_at(opening.position())
            self.work += _SETUP_WORK * len(match.battle.figures)
            bots = [ScriptedBot(each.unused, self.bot) for each in scripted]
            self._play(match, luck := RecordedLuck(seed, match.battle), bots, until)
            yield match.battle, luck

    def _choice_gain(self, position: Position, answer: Answer, seeds: range) -> float:
        """The lead that a choice amid the rolls gained over the bot's choice. That is not luck."""
        match = self.match_at(position)
        assert isinstance(match.prompt, Decision), "a choice answers a decision"
        take_turn(match, match.prompt, self.bot, 0)
        if (usual := match.answers[len(position.answers)]) == answer:
            return 0
        own, other = (fmean(self._leads_after(position, each, seeds)) for each in (answer, usual))
        return own - other

    def _leads_after(self, position: Position, answer: Answer, seeds: range) -> Iterator[float]:
        """For each seed, the lead once an answer has been given and its dice have been rolled."""
        for seed in seeds:
            match = self.match_at(position)
            match.answer(answer)
            self.finish_rolls(match, seed)
            yield lead(match.battle, self.side)

    def _play(
        self, match: Match, luck: SeededLuck, bots: Sequence[Bot], until: Callable[[Match], bool]
    ) -> None:
        counted_turn = -1

        def is_done(battle: AnyBattle) -> bool:
            nonlocal counted_turn
            self._poll()
            if until(match):
                return True
            if battle.turn != counted_turn and isinstance(match.prompt, Moving):
                counted_turn = battle.turn
                self.work += len(battle.figures)
            return False

        luck.play(match, bots, is_done)
