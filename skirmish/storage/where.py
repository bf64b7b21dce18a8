"""Error messages that name a place in a file and quote what is there."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from skirmish.errors import Refusal


@dataclass(frozen=True, slots=True)
class Where:
    """A place in a file."""

    file: str
    trail: tuple[str, ...] = ()

    def at(self, part: str) -> "Where":
        return Where(self.file, (*self.trail, part))

    def item(self, thing: str, number: int, table: object = None) -> "Where":
        """The place of one of a list of tables, by its number and any name that it has."""
        name = table.get("name") if isinstance(table, Mapping) else None
        return self.at(f"{thing} {number}" + (f" ({quoted(name)})" if name else ""))

    def refusal(self, cause: object) -> Refusal:
        """A refusal that names this place, and then the cause."""
        return Refusal(": ".join(filter(None, (self.file, ", ".join(self.trail), str(cause)))))

    @contextmanager
    def prefix_refusals(self) -> Iterator[None]:
        """Name this place in any refusal that is raised within."""
        try:
            yield
        except Refusal as refusal:
            refusal.args = self.refusal(refusal).args  # so that it keeps its class
            raise


def quoted(value: object) -> str:
    """A value as an error quotes it: short, on one line, and spelled as in TOML."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:59] + "…"


def suggestion(word: str, known: Iterable[str], min_similarity: float = 0.6) -> str:
    """The end of a sentence about an unknown word: the nearest known one, or else all of them."""
    words = list(known)
    if nearest := get_close_matches(word[:60].lower(), words, 1, min_similarity):
        return f"; did you mean {nearest[0]!r}?"
    return f"; use one of {', '.join(words)}" if words else ""


def one_of(word: str, known: Collection[str], thing: str, where: Where) -> str:
    """The word, if it is a known one. Any other is refused, with a suggestion."""
    if word not in known:
        raise where.refusal(f"unknown {thing} {quoted(word)}{suggestion(word, known)}")
    return word
