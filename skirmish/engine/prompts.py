"""What a step asks for: a roll or a decision. People, bots and tests answer the same prompts."""

from abc import abstractmethod
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from skirmish.engine.answers import Aim, Answer, Die, Done, Move, Pick, Targets
from skirmish.engine.display import Blast, Button, Drag, Offer, Preview, Tip
from skirmish.errors import Refusal
from skirmish.geometry.points import Polyline
from skirmish.tabletop.events import Rolled
from skirmish.tabletop.figures import MOVED

if TYPE_CHECKING:
    from skirmish.engine.battle import AnyBattle

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Roll:
    """A request for one die. A `lot` picks one of several things, and is never rolled by hand."""

    side: int
    purpose: str
    figure: str | None = None
    needs: int | None = None
    faces: int = 6
    lot: bool = False
    target: str | None = None

    def check(self, answer: Answer) -> int:
        if not isinstance(answer, Die) or answer.face not in range(1, self.faces + 1):
            raise Refusal(f"The die must show 1 to {self.faces}")
        return answer.face


class Decision(Generic[T]):
    """A choice for one side. The step that asks gets back what `check` makes of the answer."""

    title = ""
    # Whether nothing is half done, so that the step can begin again, as after a referee's command.
    restartable = False
    # Whether only people are asked. A bot then always takes the proposal.
    people_only = False
    # Whether the window offers the choice only for a moment, and then takes the proposal.
    timed = False
    # The ids of the figures that the window should point out.
    about: tuple[str, ...] = ()
    # The dice that the decision depends on, if the journal does not have them yet.
    rolls: tuple[Rolled, ...] = ()

    def __init__(self, battle: "AnyBattle", side: int) -> None:
        self.battle = battle
        self.side = side

    @abstractmethod
    def check(self, answer: Answer) -> T:
        """Turn an answer into what the step needs, or raise a `Refusal`. It changes nothing."""

    @abstractmethod
    def proposal(self) -> Answer:
        """A legal and sensible answer. The big button gives it, unless it is for targets."""

    @abstractmethod
    def button(self) -> Button:
        """The words on the big button."""

    @abstractmethod
    def random_answer(self, random: Random) -> Answer:
        """A legal answer chosen at random."""

    def passive_answer(self) -> Answer:
        """The answer of a player who never moves by choice. It is usually the proposal."""
        return self.proposal()

    def allows(self, answer: Answer) -> bool:
        try:
            self.check(answer)
        except Refusal:
            return False
        return True

    def offers(self) -> Sequence[Offer]:
        """The answers that the window offers as buttons."""
        return ()

    def is_judgment(self, answer: Answer) -> bool:
        """Whether an answer changes the odds at a person's discretion, voiding their win."""
        return False


Prompt = Roll | Decision[Any]
Step = Generator[Prompt, Any, T]


def ask(decision: Decision[T]) -> Step[T]:
    """Put a decision to its side, and return the checked answer. Use it with `yield from`."""
    checked: T = yield decision
    return checked


class Choice(Decision[str]):
    """A decision among a few offers. The first is the proposal. `topic` names it for bots."""

    def __init__(
        self, battle: "AnyBattle", side: int, topic: str, title: str, offers: Sequence[Offer]
    ) -> None:
        super().__init__(battle, side)
        self.topic, self.title, self._offers = topic, title, offers
        self.about = self.about or tuple(offer.figure for offer in offers if offer.figure)

    def check(self, answer: Answer) -> str:
        if isinstance(answer, Pick) and any(offer.answer == answer for offer in self._offers):
            return answer.key
        raise Refusal("Pick one of these: " + ", ".join(offer.label for offer in self._offers))

    def proposal(self) -> Answer:
        return self._offers[0].answer

    def button(self) -> Button:
        return Button(self._offers[0].label, self._offers[0].note)

    def random_answer(self, random: Random) -> Answer:
        return random.choice(self._offers).answer

    def offers(self) -> Sequence[Offer]:
        return self._offers


class Moving(Decision[T]):
    """A decision that is made by dragging figures. The answer is a `Move`, or `Done`."""

    restartable = True

    @abstractmethod
    def why_not(self, figure: str) -> str:
        """Why one of this side's figures cannot move now, or "" if it can."""

    @abstractmethod
    def preview(self, drag: Drag) -> Preview:
        """What would happen if the dragged figures were dropped now."""

    @abstractmethod
    def reach(self, figure: str) -> tuple[Polyline, ...]:
        """Outlines of the ground that a figure can get to. An outline inside another is a hole."""

    def reach_among(self, figures: Sequence[str]) -> tuple[Polyline, ...]:
        """The reach of the first of some figures that move together."""
        return self.reach(figures[0])

    def movable(self) -> list[str]:
        """The ids of the figures that can move now."""
        return [name for name in self.battle.armies[self.side] if not self.why_not(name)]

    def holding(self) -> str:
        """The label of the button that ends the side's movement."""
        begun = any(MOVED in each.marks for each in self.battle.armies[self.side].values())
        return "Hold the rest" if begun else "Hold all"

    def paths(self, move: Move) -> Mapping[str, Polyline]:
        """The path that each figure of a legal move would take, to draw it beforehand."""
        figures = self.battle.figures
        return {
            order.figure: tuple(
                figures[stop].at if isinstance(stop, str) else stop
                for stop in (order.figure, *order.stops)
            )
            for order in move.orders
        }

    def may_attack_on_the_way(self, figure: str) -> bool:
        return False

    def links(self, figures: Sequence[str]) -> Sequence[tuple[str, str]]:
        """The pairs of these figures that are near enough to hold a group together."""
        return ()

    def proposal(self) -> Answer:
        return Done()


class Targeting(Decision[tuple[Aim, ...]]):
    """A decision on whom each figure attacks. The answer is `Targets`."""

    restartable = True

    def __init__(self, battle: "AnyBattle", side: int, targets: Mapping[str, Sequence[str]]):
        super().__init__(battle, side)
        self.targets = targets  # the legal targets of each figure that has any
        self.declared: tuple[Aim, ...] = ()  # the other side's attacks that are not yet rolled

    @abstractmethod
    def why_not(self, figure: str, target: str) -> str:
        """Why a figure that is on the table is not among another's targets."""

    @abstractmethod
    def tip(self, aim: Aim) -> Tip:
        """The chances of a legal aim."""

    @abstractmethod
    def proposal(self) -> Targets: ...

    def blast(self, aim: Aim) -> Blast | None:
        """The blast of a legal aim if its figure has one, even if the aim leaves it out."""
        return None

    def check(self, answer: Answer) -> tuple[Aim, ...]:
        if not isinstance(answer, Targets):
            raise Refusal("Choose targets now")
        for aim in answer.aims:
            attacker = self.battle.own(self.side, aim.figure)
            if aim.target not in self.targets.get(attacker.id, ()):
                raise Refusal(self.why_not(attacker.id, self.battle.figure(aim.target).id))
        if len({aim.figure for aim in answer.aims}) < len(answer.aims):
            raise Refusal("A figure can have only one target")
        return answer.aims

    def random_answer(self, random: Random) -> Targets:
        picks = {name: random.choice([*found, None]) for name, found in self.targets.items()}
        return Targets(tuple(Aim(name, target) for name, target in picks.items() if target))
