"""A player's answers, kept so that they can be given again under other dice."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from skirmish.bots.bot import Bot, Mind
from skirmish.engine.answers import Answer, Done, Move, Targets
from skirmish.engine.prompts import Decision, Moving, Targeting
from skirmish.session.proposals import proposed_answer, proposed_targets


class ScriptedAnswer(NamedTuple):
    turn: int
    phase: str
    answer: Answer
    declined: frozenset[str] = frozenset()  # ids of figures that could have attacked, and did not
    as_proposed: bool = False  # whether the player took the proposed targets unchanged

    @classmethod
    def of(cls, prompt: Decision[Any], answer: Answer, mind: Mind) -> "ScriptedAnswer":
        turn, phase = prompt.battle.turn, prompt.battle.phase
        if not (isinstance(prompt, Targeting) and isinstance(answer, Targets)):
            return cls(turn, phase, answer)
        declined = frozenset(prompt.targets) - {aim.figure for aim in answer.aims}
        # Saves of the first release hold the prompt's own proposal.
        proposals = (set(each.aims) for each in (prompt.proposal(), proposed_targets(prompt, mind)))
        return cls(turn, phase, answer, declined, set(answer.aims) in proposals)

    @property
    def when(self) -> tuple[int, str]:
        return self.turn, self.phase


Script = tuple[ScriptedAnswer, ...]


class StandingBot(Bot):
    """Plays as a person who only presses the big button: it stands, and attacks as proposed."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        return proposed_answer(prompt, mind)


class ScriptedBot(Bot):
    """Gives a script's answers once each, where they are legal. Another bot decides the rest."""

    def __init__(self, script: Iterable[ScriptedAnswer], fallback: Bot) -> None:
        self.unused, self._fallback = list(script), fallback

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        now = prompt.battle.turn, prompt.battle.phase
        for scripted in [each for each in self.unused if prompt.restartable and each.when == now]:
            self.unused.remove(scripted)
            if answer := self._adapted(scripted, prompt, mind):
                return answer
        return self._fallback.decide(prompt, mind)

    def _adapted(
        self, scripted: ScriptedAnswer, prompt: Decision[Any], mind: Mind
    ) -> Answer | None:
        """A scripted answer fitted to the prompt, or None if it cannot answer it."""
        answer = scripted.answer
        if isinstance(prompt, Targeting) and isinstance(answer, Targets):
            if scripted.as_proposed:
                return proposed_targets(prompt, mind)
            aims = [aim for aim in answer.aims if aim.target in prompt.targets.get(aim.figure, ())]
            # A figure that was dead then, or whose target is dead now, still gets its attack.
            idle = prompt.targets.keys() - scripted.declined - {aim.figure for aim in aims}
            if idle and isinstance(fallback := self._fallback.decide(prompt, mind), Targets):
                aims += [aim for aim in fallback.aims if aim.figure in idle]
            answer = Targets(tuple(aims))
        elif not (isinstance(prompt, Moving) and isinstance(answer, Move | Done)):
            return None
        return answer if prompt.allows(answer) else None
