"""Which game a sheet is for. Few name theirs."""

from collections.abc import Mapping

from skirmish.engine.game import Game
from skirmish.files.armies import game_of
from skirmish.files.cells import options_of
from skirmish.files.checks import NONE, hints_of
from skirmish.files.spreadsheets.columns import Column, columns_of
from skirmish.files.spreadsheets.phrases import stat_names
from skirmish.files.spreadsheets.sheet import Sheet, type_key
from skirmish.files.spreadsheets.titles import ABILITIES, RULES, is_own, vocabulary
from skirmish.games import MAIN_GAME, game_named, game_names


def game_for(sheet: Sheet, rules: str | None) -> Game:
    """A sheet that names no game must not suit another better than the usual one."""
    stated = sheet.shared(RULES).lower()
    game = game_of(stated, rules, sheet.where)
    if not (rules or stated) and (others := _likelier_games(sheet)):
        raise sheet.where.refusal(
            f"this looks like a {game_named(others[0]).title} army; name its game with"
            f" `--rules {others[0]}`, or in a column titled rules"
        )
    return game


def games_meant(sheet: Sheet) -> list[str]:
    """The game that it names, or else any that it suits better than the usual one."""
    stated = sheet.shared(RULES).lower()
    return [stated] if stated else _likelier_games(sheet)


def may_hold_cards(sheet: Sheet, game: Game) -> bool:
    """Cards are much alike, so their numbers alone make no sheet another game's."""
    usual = game_named(MAIN_GAME)
    return game is usual or _signs_of(sheet, game) > _signs_of(sheet, usual)


def _likelier_games(sheet: Sheet) -> list[str]:
    usual = game_named(MAIN_GAME)
    read = {column.number for column in _columns_read(sheet, usual, vocabulary(usual))}
    if all(n in read or is_own(title) for n, title in enumerate(sheet.titles) if title):
        return []  # with no need to load the other games
    signs = {name: _signs_of(sheet, game_named(name)) for name in game_names()}
    best = [name for name in signs if signs[name] == max(signs.values())]
    return [] if MAIN_GAME in best else best


def _signs_of(sheet: Sheet, game: Game) -> int:
    """One for each title that is the game's, and one more for cells such as "fast" or "D3"."""
    words = dict.fromkeys(stat_names(game), ABILITIES) | vocabulary(game)
    columns, hints = _columns_read(sheet, game, words), hints_of(game.profile_type)

    def has_its_words(column: Column) -> bool:
        own = {each.lower() for each in options_of(hints.get(column.key)) if type(each) is str}
        return any(cell.lower() in own - {NONE} for cell in sheet.cells(column))

    return len(columns) + sum(map(has_its_words, columns))


def _columns_read(sheet: Sheet, game: Game, words: Mapping[str, str]) -> list[Column]:
    return [
        column
        for column in columns_of(sheet.titles, words)
        if column.key != "type" or game.types.keys() & map(type_key, sheet.cells(column))
    ]
