"""A campaign with one warband's progress through it. A change makes a new `Playthrough`."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from random import Random
from typing import Any, Literal

from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.campaigns.campaign import Branch, Campaign, Consequence, Verdict
from skirmish.campaigns.names_and_faces import new_name, with_face
from skirmish.campaigns.progress import BattleResult, Choice, Member, Progress
from skirmish.engine.game import Game
from skirmish.errors import Refusal
from skirmish.missions.generator import max_army_size
from skirmish.storage.saves.library import checked_name
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import Profile


@dataclass(frozen=True)
class Playthrough:
    campaign: Campaign
    progress: Progress

    @classmethod
    def begin(cls, campaign: Campaign, seed: int, opponent: str, name: str = "") -> "Playthrough":
        """The start of a campaign. A figure that has a name to itself in the army keeps it."""
        army = campaign.army
        run = cls(campaign, Progress(army.name, seed, opponent, ()))
        if army.size > (most := run.vacancies):
            raise Refusal(f"{army.name} has {army.size} figures; a warband can have {most}")
        names = [each.name for each in army.profiles]
        kinds = [kind for kind, entry in enumerate(army.entries) for _ in range(entry.count)]
        ids = [each for entry in army.entries for each in entry.lasting_ids]
        for kind, lasting_id, own_name in zip(kinds, ids, names, strict=True):
            run = run.with_recruit(kind, own_name * (names.count(own_name) == 1), lasting_id)
        return run.renamed(name) if name else run

    @property
    def game(self) -> Game:
        return self.campaign.game

    def changed(self, **changes: Any) -> "Playthrough":
        """A copy with new values for some fields of its progress."""
        return Playthrough(self.campaign, replace(self.progress, **changes))

    def random(self, purpose: str) -> Random:
        """Random numbers that depend only on the seed, the battles so far and their purpose."""
        return Random(f"campaign {self.progress.seed} {len(self.progress.results)} {purpose}")

    # The warband

    @property
    def living(self) -> list[Member]:
        return [each for each in self.progress.members if each.status != "dead"]

    @property
    def dead(self) -> list[Member]:
        return [each for each in self.progress.members if each.status == "dead"]

    @property
    def vacancies(self) -> int:
        """How many more figures the warband can take."""
        return max(0, max_army_size(self.game) - len(self.living))

    @property
    def fielded(self) -> list[Member]:
        """The members that fight the next battle. The injured do only if nobody else can."""
        return [each for each in self.living if each.status == "fit"] or self.living

    @cached_property
    def army(self) -> Army:
        """The warband as it goes into the next battle."""
        entries = tuple(Entry(self.profile(each), id=each.id) for each in self.fielded)
        return replace(self.campaign.army, name=self.progress.name, entries=entries)

    def member(self, member_id: str) -> Member:
        if found := next((each for each in self.progress.members if each.id == member_id), None):
            return found
        raise Refusal("That figure has left the warband")

    def kind(self, member: Member) -> Profile:
        """The profile that a member had when it joined, with its miniature fixed."""
        profile = self.campaign.kinds[member.kind]
        return replace(profile, kit=with_face(profile.miniature, member.face))

    def role(self, member: Member) -> str:
        """The name of a member's kind, or "" if its own name includes that."""
        role = self.campaign.kinds[member.kind].name
        return "" if role in member.name else role

    def profile(self, member: Member) -> Profile:
        """A member's name and numbers. Its miniature stays that of its kind, whatever they are."""
        profile = self.kind(member)
        for key in member.upgrades:
            profile = upgraded(self.game, profile, key) or profile
        return replace(profile, name=member.name)

    def with_member(self, member: Member, **changes: Any) -> "Playthrough":
        """A copy with new values for some fields of one member."""
        members = self.progress.members
        return self.changed(
            members=tuple(replace(m, **changes) if m.id == member.id else m for m in members)
        )

    def with_recruit(self, kind: int, name: str = "", member_id: str = "") -> "Playthrough":
        """A copy with a new last member, who gets a name or an id if the given one will not do."""
        members, entries = self.progress.members, self.campaign.army.entries
        names, ids = {each.name for each in members}, {each.id for each in members}
        if not name or name in names:
            taken = names | {each.name for each in self.campaign.kinds}
            name = new_name(self.campaign.kinds[kind], taken, self.random(f"name {len(members)}"))
        if not member_id or member_id in ids:
            ids |= {each for entry in entries for each in entry.lasting_ids}
            member_id = next(f"w{n}" for n in count(1) if f"w{n}" not in ids)
        face = sum(each.kind == kind for each in members)
        return self.changed(members=(*members, Member(member_id, name, kind, face)))

    def renamed(self, name: str) -> "Playthrough":
        return self.changed(name=checked_name(name, "warband"))

    def with_member_renamed(self, member_id: str, name: str) -> "Playthrough":
        name = checked_name(name, "figure")
        if any(each.name == name and each.id != member_id for each in self.progress.members):
            raise Refusal(f"Another figure is called {name}")
        return self.with_member(self.member(member_id), name=name)

    # The story

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """The verdict of each chapter that has been fought, by its id."""
        return {each.choice.chapter: each.verdict for each in self.progress.results}

    def branch_after(self, result: BattleResult) -> Branch:
        return self.campaign.chapter(result.choice.chapter).branch(result.verdict)

    @cached_property
    def choices(self) -> list[Choice]:
        """The battles that can come next. There are none once the campaign is over."""
        chapters = map(self.campaign.chapter, self._next_chapters() if self.living else ())
        return [Choice(c.id, each) for c in chapters for each in c.difficulties or (None,)]

    def _next_chapters(self) -> list[str]:
        if not self.progress.results:
            return [self.campaign.chapters[0].id]
        last = self.progress.results[-1]
        own = self.branch_after(last).next
        if own == ():
            return []
        usual = self.campaign.chapter(last.choice.chapter).won.next
        left = ([c for c in ids or () if c not in self.verdicts] for ids in (own, usual))
        return list(dict.fromkeys(next(filter(None, left), [])))

    @property
    def result(self) -> Literal["won", "lost"] | None:
        """How the campaign ended, which its last battle decides, or None while it goes on."""
        if self.choices:
            return None
        is_won = self.progress.results[-1].verdict == "won" and not self._next_chapters()
        return "won" if is_won else "lost"

    def story_before(self, choice: Choice) -> str:
        """What is told before a battle, with the consequences of earlier ones."""
        chapter = self.campaign.chapter(choice.chapter)
        return self._with_consequences(chapter.story, chapter.consequences)

    @property
    def epilogue(self) -> str:
        """What is told after the last battle's own story."""
        if not self.living:
            return f"Nobody of {self.progress.name} was left to go on."
        return self._with_consequences("", self.campaign.epilogues)

    def _with_consequences(self, story: str, consequences: tuple[Consequence, ...]) -> str:
        parts = [story, *(each.story for each in consequences if each.applies(self.verdicts))]
        return "\n\n".join(part.strip() for part in parts if part.strip())

    def with_choice(self, choice: Choice) -> "Playthrough":
        """A copy in which a battle has begun."""
        if self.progress.chosen not in (None, choice) or choice not in self.choices:
            raise Refusal("The campaign has moved on in another window")
        return self.changed(chosen=choice, has_unseen_result=False)


def upgraded(game: Game, profile: Profile, key: str) -> Profile | None:
    """A profile with the next step of an upgrade, or None if there is no such step."""
    levels, value = upgrades_of(game).levels.get(key, ()), getattr(profile, key, None)
    if value not in levels[:-1]:
        return None
    return replace(profile, **{key: levels[levels.index(value) + 1]})
