"""A campaign on disk. Every change is saved as it is made, and several windows may share it."""

import json
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from skirmish.campaigns.aftermath import count_battle
from skirmish.campaigns.battles import seed_for
from skirmish.campaigns.campaign import Campaign
from skirmish.campaigns.files import campaign_data, campaign_from
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import Progress
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import bots_for
from skirmish.session.seats import FALLBACK_BOT, seats_for
from skirmish.session.session import Session
from skirmish.storage.error_messages import refusal_for
from skirmish.storage.files.reading import MEGABYTE, read_bytes
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.saves import library
from skirmish.storage.saves.record import BattleSettings, Record
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where
from skirmish.tabletop.seats import HUMAN

FORMAT = 1
_CAMPAIGN, _PROGRESS = "campaign.json", "progress.json"
_MAX_BYTES = 200 * MEGABYTE
_LOCK_SECONDS = 3
_BATTLE_ID = re.compile(r"campaign-([0-9a-f]{12})-(\d{1,3})")

Change = Callable[[Playthrough], Playthrough]


class SavedCampaign:
    """A folder with a copy of the campaign, which never changes, and the progress through it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def create(cls, run: Playthrough) -> "SavedCampaign":
        """Save a new campaign, which should have passed `battles.check_playable`."""
        saved = cls(library.campaigns_folder() / secrets.token_hex(6))
        saved._write(_CAMPAIGN, campaign_data(run.campaign))
        saved._write_progress(run.progress)  # last, since the list shows folders that have it
        return saved

    @classmethod
    def of_battle(cls, record: Record) -> "SavedCampaign | None":
        """The saved campaign that a battle belongs to, if the player has it."""
        found = _BATTLE_ID.fullmatch(record.id)
        if found and (library.campaigns_folder() / found[1] / _PROGRESS).exists():
            return cls(library.campaigns_folder() / found[1])
        return None

    @cached_property
    def campaign(self) -> Campaign:
        return campaign_from(self._read(_CAMPAIGN), Where(str(self.path / _CAMPAIGN)))

    def read(self) -> Playthrough:
        """The campaign as it stands on disk."""
        where, data = Where(str(self.path / _PROGRESS)), self._read(_PROGRESS)
        try:
            progress = adapter(Progress).validate_python(data)
        except ValidationError as error:
            cause = refusal_for(error, data, Where(""))
            raise where.refusal(f"the save is damaged ({cause})") from error
        if not _fits(progress, self.campaign):
            raise where.refusal("the save is damaged (it does not fit its campaign)")
        return Playthrough(self.campaign, progress)

    def update(self, change: Change) -> Playthrough:
        """Apply a change to the latest state and save it, while no other window can."""
        with self._locked():
            before = self.read()
            after = change(before)
            if after.progress != before.progress:
                self._write_progress(after.progress)
        return after

    def begin_battle(self, run: Playthrough, scenario: Scenario) -> Session:
        """Begin the battle that `run` has chosen, or resume it if it has a save."""
        if session := self.resume_battle(run):
            return session
        opponent = run.progress.opponent  # a save must not load a bot that could run any code
        opponent = opponent if opponent in (HUMAN, *bots_for(run.game)) else FALLBACK_BOT
        settings = BattleSettings(scenario.name, seats_for(scenario, (HUMAN, opponent)))
        record = Record(scenario, ((0, seed_for(run)),), settings, self._battle_id(run))
        return Session.from_record(record)

    def resume_battle(self, run: Playthrough) -> Session | None:
        """The battle that `run` has chosen, unless it has no save."""
        save = next(library.autosaves_of(self._battle_id(run)), None)
        return Session.from_save(save) if save else None

    def count_result(self, record: Record | None = None) -> Playthrough:
        """Count the chosen battle if it is over, as `record` or else its save has it.

        The record of any other battle, such as one that has been counted, changes nothing.
        """

        def count(run: Playthrough) -> Playthrough:
            if not run.progress.chosen:
                return run
            battle_id, battle = self._battle_id(run), record
            if not (battle and battle.id == battle_id):
                battle = next((each.record for each in library.autosaves_of(battle_id)), None)
            return count_battle(run, battle) if battle and battle.outcome else run

        return self.update(count)

    def delete(self) -> Path:
        """Move the campaign to the bin. Returns its new path, from which `undelete` restores it."""
        (library.campaigns_folder() / "deleted").mkdir(exist_ok=True)
        return self.path.rename(library.campaigns_folder() / "deleted" / self.path.name)

    def undelete(self, path: Path) -> None:
        path.rename(self.path)

    def _battle_id(self, run: Playthrough) -> str:
        return f"campaign-{self.path.name}-{len(run.progress.results) + 1}"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if not self.path.is_dir():
            raise Refusal("This campaign has been deleted")
        lock = FileLock(self.path / "lock", timeout=_LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout as error:
            raise Refusal("Another window is saving this campaign; try again") from error
        except OSError as error:
            raise Where(str(self.path)).refusal(f"cannot be written: {error.strerror}") from error
        try:
            yield
        finally:
            lock.release()

    def _read(self, name: str) -> dict[str, Any]:
        """One of the save's files, without its format number."""
        where = Where(str(self.path / name))
        try:
            data = json.loads(read_bytes(self.path / name, _MAX_BYTES))
        except (ValueError, RecursionError) as error:
            raise where.refusal("the save is damaged (it is not valid JSON)") from error
        version = data.pop("format", None) if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise where.refusal(
                f"saved by a newer version of Skirmish Table (format {version}; "
                f"this one reads {FORMAT}). Upgrade to open it."
            )
        if version != FORMAT:
            raise where.refusal("the save is damaged (it has no format number)")
        return dict(data)

    def _write(self, name: str, data: dict[str, Any]) -> None:
        write_bytes(self.path / name, json.dumps({"format": FORMAT} | data).encode())

    def _write_progress(self, progress: Progress) -> None:
        self._write(_PROGRESS, adapter(Progress).dump_python(progress, mode="json"))


def saved_campaigns() -> list[SavedCampaign]:
    """The player's campaigns, latest first."""
    return [SavedCampaign(path) for path in _times_changed()]


def campaign_to_continue(saves: Sequence[library.Summary]) -> tuple[SavedCampaign, str] | None:
    """The latest unfinished campaign and its warband's name, unless an unfinished battle is later.

    `saves` are the player's latest saves, at least as far back as the first unfinished one.
    """
    since = next((each.changed for each in saves if each.can_continue), 0)
    # A battle that has ended changes its campaign's files only when it is counted.
    ended = (_BATTLE_ID.fullmatch(it.id) for it in saves if it.outcome and it.changed > since)
    played = {found[1] for found in ended if found}
    for path, changed in _times_changed().items():
        if changed > since or path.name in played:
            with suppress(Refusal):  # the list of campaigns reports a damaged one
                run = (saved := SavedCampaign(path)).read()
                if not run.result or run.progress.has_unseen_result:
                    return saved, run.progress.name
    return None


def _times_changed() -> dict[Path, int]:
    """When each campaign's progress last changed, in nanoseconds, latest first."""
    times = {}
    for path in library.campaigns_folder().glob(f"*/{_PROGRESS}"):
        with suppress(OSError):  # another window may have just deleted it
            times[path.parent] = path.stat().st_mtime_ns
    return dict(sorted(times.items(), key=lambda each: each[1], reverse=True))


def _fits(progress: Progress, campaign: Campaign) -> bool:
    """Whether every chapter, kind and member that some progress refers to exists."""
    choices = [progress.chosen, *(each.choice for each in progress.results)]
    named = {each.member for result in progress.results for each in result.members}
    named |= {each for result in progress.results for each in result.joined}
    return (
        {each.chapter for each in choices if each} <= {each.id for each in campaign.chapters}
        and all(each.kind < len(campaign.kinds) for each in progress.members)
        and named <= {each.id for each in progress.members}
        and bool(progress.results or any(each.status != "dead" for each in progress.members))
    )
