"""Writing an army, a map, a scenario or a price list as a TOML file."""

from pathlib import Path

from skirmish.storage.files.embedded import without_pictures
from skirmish.storage.files.reading import read_text, size_problem
from skirmish.storage.files.toml_text import all_but_points, toml_text
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images.pictures import with_paths
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where


def write_toml(
    path: Path, data: TomlTable, *, like: Path | None = None, whole: bool = False
) -> None:
    """Write `army_data(...)` or the like. It keeps the comments and layout of the file that it
    replaces, or is `like`. Pictures go in a folder beside it, unless it is to be `whole`.
    """
    like = like or path
    # tomlkit would take seconds to parse an embedded picture, which is to be replaced anyway.
    earlier = without_pictures(read_text(like)) if like.is_file() else ""
    pictures: dict[Path, bytes] = {}
    if not whole:
        data, pictures = with_paths(data, path, all_but_points(earlier))
    text = toml_text(data, earlier)
    if problem := size_problem(text):
        raise Where(str(path)).refusal(f"would be {problem}")
    for file, written in (*pictures.items(), (path, text.encode())):
        write_bytes(file, written)
