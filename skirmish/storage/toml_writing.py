"""Writing an army, a map, a scenario or a price list as a TOML file."""

from pathlib import Path

from skirmish.storage.files.reading import read_text, size_problem
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images.picture_keys import PICTURE_KEY, with_paths
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where


def write_toml(
    path: Path, data: TomlTable, *, like: Path | None = None, whole: bool = False
) -> None:
    """Write a file's tables, with the comments and layout of the file `like`, or of the old file.

    Pictures go in a folder beside the file. With `whole`, they are embedded in it.
    """
    # Its library takes 3 MB, which a battle does without.
    from skirmish.storage.files.toml_text import document_of, toml_text

    like = like or path
    earlier = read_text(like) if like.is_file() else ""
    pictures: dict[Path, bytes] = {}
    if not whole:
        # A large map is slow to parse, and only the names of its pictures are needed here.
        named = document_of(earlier).value if PICTURE_KEY in earlier else {}
        data, pictures = with_paths(data, path, named)
    text = toml_text(data, earlier)
    if problem := size_problem(text):
        raise Where(str(path)).refusal(f"would be {problem}")
    for file, written in (*pictures.items(), (path, text.encode())):
        write_bytes(file, written)
