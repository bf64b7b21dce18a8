"""A player's decisions, kept so that they can be made again under other dice."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from skirmish.bots.bot import Bot, Mind
from skirmish.engine.answers import Answer, Done, Move, Targets
from skirmish.engine.prompts import Decision, Moving, Targeting


class Cue(NamedTuple):
    turn: int
    phase: str
    answer: Answer
    declined: frozenset[str] = frozenset()  # figures that could have attacked, and did not
    as_proposed: bool = False  # targets that were left alone follow the proposal under any dice

    @classmethod
    def of(cls, prompt: Decision[Any], answer: Answer) -> "Cue":
        now = prompt.battle.turn, prompt.battle.phase
        if not (isinstance(prompt, Targeting) and isinstance(answer, Targets)):
            return cls(*now, answer)
        declined = frozenset(prompt.targets) - {aim.figure for aim in answer.aims}
        return cls(*now, answer, declined, answer == prompt.proposal())


Script = tuple[Cue, ...]


class ScriptedBot(Bot):
    """Follows a script once, as far as the dice allow. A stand-in decides whatever is left."""

    def __init__(self, script: Iterable[Cue], stand_in: Bot) -> None:
        self.left, self._stand_in = list(script), stand_in

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        now = prompt.battle.turn, prompt.battle.phase
        for cue in [each for each in self.left if prompt.restartable and each[:2] == now]:
            self.left.remove(cue)
            if answer := self._adapted(cue, prompt, mind):
                return answer
        return self._stand_in.decide(prompt, mind)

    def _adapted(self, cue: Cue, prompt: Decision[Any], mind: Mind) -> Answer | None:
        answer = cue.answer
        if isinstance(prompt, Targeting) and isinstance(answer, Targets):
            if cue.as_proposed:
                return prompt.proposal()
            answer = self._retargeted(answer, cue.declined, prompt, mind)
        elif not (isinstance(prompt, Moving) and isinstance(answer, Move | Done)):
            return None
        return answer if prompt.allows(answer) else None

    def _retargeted(
        self, targets: Targets, declined: frozenset[str], prompt: Targeting, mind: Mind
    ) -> Targets:
        """A figure that was dead then, or whose target is dead now, still gets its attack."""
        aims = [aim for aim in targets.aims if aim.target in prompt.targets.get(aim.figure, ())]
        spare = prompt.targets.keys() - declined - {aim.figure for aim in aims}
        if spare and isinstance(other := self._stand_in.decide(prompt, mind), Targets):
            aims += [aim for aim in other.aims if aim.figure in spare]
        return Targets(tuple(aims))
