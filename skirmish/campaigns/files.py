"""Campaigns, to and from the tables of a file."""

from pathlib import Path
from typing import Annotated, Any, cast

from annotated_types import Interval, Len, MaxLen

from skirmish.campaigns.campaign import Branch, Campaign, Chapter, Consequence
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.missions import Difficulty
from skirmish.storage import catalog
from skirmish.storage.files.cache import cached_until_changed
from skirmish.storage.files.finding import find
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.formats.header import Header, check_header, game_of
from skirmish.storage.formats.scenarios import (
    MAX_POINTS,
    scenario_data,
    scenario_from,
)
from skirmish.storage.images.permissions import picture_user_of
from skirmish.storage.images.picture_keys import read_with_pictures
from skirmish.storage.keys import changed_values
from skirmish.storage.validation import MAX_NAME_LENGTH, FileModel, TomlTable, table_for
from skirmish.storage.where import Where, one_of, quoted
from skirmish.tabletop.armies import Army

MAX_CHAPTERS = 50
MAX_CONSEQUENCES = 20

_Branch = Annotated[Branch, table_for(Branch)]
_Consequences = Annotated[
    tuple[Annotated[Consequence, table_for(Consequence)], ...], MaxLen(MAX_CONSEQUENCES)
]


class ChapterFile(FileModel):
    id: Annotated[str, Len(1, MAX_NAME_LENGTH)]
    name: str = ""
    summary: str = ""
    story: str = ""
    scenario: Any = None  # a table, or the path or name of a file
    difficulties: Annotated[tuple[Difficulty, ...], MaxLen(3)] = ()
    won: _Branch = Branch()
    lost: _Branch = Branch()
    drawn: _Branch | None = None
    consequences: _Consequences = ()


class CampaignFile(Header):
    story: str = ""
    army: Any = None
    points: Annotated[int, Interval(ge=1, le=MAX_POINTS)] | None = None
    recruits: Any = None
    chapters: Annotated[tuple[ChapterFile, ...], MaxLen(MAX_CHAPTERS)] = ()
    epilogues: _Consequences = ()


def load_campaign(name_or_path: str | Path) -> Campaign:
    """The campaign with a path, a name or a title."""
    return _read_campaign(find("campaigns", name_or_path))


def list_campaigns() -> catalog.Listing:
    """The campaigns that can be played, and why each of the others cannot."""
    return catalog.read_all("campaigns", _read_campaign)


@cached_until_changed
def _read_campaign(path: Path) -> Campaign:
    return campaign_from(read_with_pictures(path, path), Where(str(path)), path)


def campaign_from(data: TomlTable, where: Where, path: Path | None = None) -> Campaign:
    """The campaign in a file's tables. With no `path`, as in a save, it can name no other file."""
    check_header("campaigns", data, where)
    file = CampaignFile.from_table(data, where)
    rules = game_of(file.rules, None, where).name
    with where.at("rules").prefix_refusals():
        game = game_named(rules)
    if not file.chapters:
        raise where.refusal("a campaign needs at least one of [[chapters]]")
    army = _army(file.army, game, path, where.at("army"))
    recruits = None
    if file.recruits is not None:
        recruits = _army(file.recruits, game, path, where.at("recruits"))
    chapters = tuple(
        _chapter(each, game, path, _place_of(each.id, number, where))
        for number, each in enumerate(file.chapters, start=1)
    )
    campaign = file.to_dataclass(
        Campaign,
        rules=rules,
        name=file.name or Path(where.file).stem,
        army=army,
        points=file.points or max(1, game.army_cost(army)),
        recruits=recruits,
        chapters=chapters,
    )
    _check_links(campaign, where)
    return campaign


def campaign_data(campaign: Campaign) -> dict[str, Any]:
    """The inverse of `campaign_from`, as one table that needs no other file."""
    return CampaignFile.data_of(
        campaign,
        army=army_data(campaign.army),
        recruits=campaign.recruits and army_data(campaign.recruits),
        chapters=tuple(map(_chapter_data, campaign.chapters)),
        epilogues=tuple(map(changed_values, campaign.epilogues)),
    )


def _chapter_data(chapter: Chapter) -> dict[str, Any]:
    return ChapterFile.data_of(
        chapter,
        scenario=chapter.scenario and scenario_data(chapter.scenario),
        won=changed_values(chapter.won),
        lost=changed_values(chapter.lost),
        drawn=chapter.drawn and changed_values(chapter.drawn),
        consequences=tuple(map(changed_values, chapter.consequences)),
    )


def _place_of(chapter_id: str, number: int, where: Where) -> Where:
    return where.item("chapter", number, {"name": chapter_id})


def _chapter(file: ChapterFile, game: Game, path: Path | None, where: Where) -> Chapter:
    if file.scenario is None:
        difficulties = tuple(dict.fromkeys(file.difficulties)) or ("even",)
        return file.to_dataclass(Chapter, difficulties=difficulties)
    if file.difficulties:
        raise where.refusal("only a chapter with no `scenario` takes `difficulties`")
    place = where.at("scenario")
    scenario = _scenario(file.scenario, game, path, place)
    if scenario.rules != game.name:
        raise place.refusal(f"this is for {scenario.rules}, not {game.name}")
    if scenario.deck:
        raise place.refusal("a campaign's armies cannot be dealt")
    return file.to_dataclass(Chapter, name=file.name or scenario.name, scenario=scenario)


def _army(part: object, game: Game, path: Path | None, where: Where) -> Army:
    """An army, from a table or from the file that `part` names."""
    if isinstance(part, dict):
        return army_from(part, where, game.name)
    name, path = _linked(part, path, where)
    with where.prefix_refusals():
        return cast(Army, catalog.LinkedFiles(path).load("armies", name, game))


def _scenario(part: object, game: Game, path: Path | None, where: Where) -> Scenario:
    """A chapter's scenario, from a table or from the file that `part` names."""
    if isinstance(part, dict):
        loader = catalog.LinkedFiles(path) if path else None
        return scenario_from({"rules": game.name} | part, where, loader)
    name, path = _linked(part, path, where)
    with where.prefix_refusals():
        file = find("scenarios", name, path)
        picture_user = picture_user_of(path, file)
        data = read_with_pictures(file, picture_user)
        return scenario_from(data, Where(str(file)), catalog.LinkedFiles(file, picture_user))


def _linked(part: object, path: Path | None, where: Where) -> tuple[str, Path]:
    """The name of another file, and the path of the campaign that gives it."""
    if isinstance(part, str) and part and path:
        return part, path
    wrong = f"should be a path, a name or a table, not {quoted(part)}"
    raise where.refusal("is missing" if part is None else wrong)


def _check_links(campaign: Campaign, where: Where) -> None:
    """Refuse a campaign that names an unknown chapter, recruit or reserve."""
    ids = [each.id for each in campaign.chapters]
    recruits = [each.name for each in campaign.kinds[len(campaign.army.entries) :]]
    for number, chapter in enumerate(campaign.chapters, start=1):
        place = _place_of(chapter.id, number, where)
        if chapter.id in ids[number:]:
            raise place.refusal("a later chapter has the same id")
        for verdict in ("won", "lost", "drawn"):
            branch = chapter.branch(verdict)
            for each in branch.next or ():
                one_of(each, ids, "chapter", place.at(verdict).at("next"))
            for each in branch.joins:
                one_of(each, recruits, "recruit", place.at(verdict).at("joins"))
            if branch.loot and not campaign.game.prices:
                cause = f"{campaign.game.title} has no prices, and so no loot; give `replacements`"
                raise place.at(verdict).refusal(cause)
        sides = chapter.scenario.sides if chapter.scenario else ()
        reserves = [each.name for side in sides for each in side.reserves]
        for order, consequence in enumerate(chapter.consequences, start=1):
            _check_consequence(consequence, ids, reserves, place.item("consequence", order))
    for order, epilogue in enumerate(campaign.epilogues, start=1):
        _check_consequence(epilogue, ids, [], where.item("epilogue", order))


def _check_consequence(
    consequence: Consequence, ids: list[str], reserves: list[str], where: Where
) -> None:
    named = [each for each in (consequence.won, consequence.lost, consequence.not_won) if each]
    if len(named) != 1:
        raise where.refusal("needs exactly one of `won`, `lost` and `not_won`")
    one_of(named[0], ids, "chapter", where)
    for name in consequence.reserves:
        one_of(name, reserves, "reserve", where.at("reserves"))
