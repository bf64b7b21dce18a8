"""The keys that begin every army, map, scenario and price list."""

from skirmish.engine.ruleset import Ruleset
from skirmish.games import MAIN_GAME, ruleset_named, ruleset_names
from skirmish.storage.files.finding import FileKind, expect_kind
from skirmish.storage.validation import FileModel, TomlTable
from skirmish.storage.where import Where, one_of, quoted

FORMAT = 1


class Header(FileModel):
    format: int = FORMAT
    rules: str = ""
    name: str = ""


def check_header(kind: FileKind, data: TomlTable, where: Where) -> None:
    """Refuse a file of another kind or format, which says more than its first unknown key would."""
    expect_kind(kind, data, where)
    version = data.get("format")
    if type(version) is int and version != FORMAT:
        cause = "needs a newer Skirmish Table" if version > FORMAT else "does not exist"
        raise where.refusal(f"format {quoted(version)} {cause}; this one reads format {FORMAT}")


def game_of(stated: str, wanted: str | None, where: Where) -> Ruleset:
    """The game that a file names, which must be the one wanted if both are given."""
    one_of(wanted or MAIN_GAME, ruleset_names(), "game", Where("--rules"))
    name = one_of(stated or wanted or MAIN_GAME, ruleset_names(), "game", where.at("rules"))
    if wanted and name != wanted:
        raise where.refusal(f"this is for {name}, not {wanted}")
    return ruleset_named(name)
