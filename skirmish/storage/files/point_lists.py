"""Lists of points, kept out of tomlkit's hands: it would take many seconds over a large map.

While a text is being edited, a short string stands in for each list.
"""

import json
import re
from collections.abc import Mapping
from itertools import chain
from secrets import token_hex
from typing import Any

_WIDEST, _IN_A_LINE = 88, 6
_MARK = token_hex(8)  # which no player's text holds
_NUMBER = r"-?\d++(?:\.\d++)?"
_POINT = rf"\[ *+{_NUMBER} *+, *+{_NUMBER} *+\]"
_LIST = re.compile(rf"^([ \t]*+\w++ *+= *+)(\[\s*+(?:{_POINT}\s*+,?\s*+)++\])", re.MULTILINE)
_STAND_IN = re.compile(rf'"{_MARK}(\d+)"')


class PointLists:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._known: dict[tuple[float, ...], str] = {}

    def out_of_text(self, text: str) -> str:
        """A list with a comment in it stays, for tomlkit to look after."""

        def take(found: re.Match[str]) -> str:
            numbers = tuple(map(float, re.findall(_NUMBER, found[2])))
            return f'{found[1]}"{self._known.setdefault(numbers, self._stand_in(found[2]))}"'

        return _LIST.sub(take, text)

    def out_of_data(self, data: Any) -> Any:
        """Only the lists that the text had too, so that the two can be compared."""
        if is_points(data):
            return self._known.get(tuple(chain.from_iterable(data)), data)
        if isinstance(data, Mapping):
            return {key: self.out_of_data(value) for key, value in data.items()}
        return list(map(self.out_of_data, data)) if isinstance(data, list) else data

    def new(self, points: list[list[float]]) -> str:
        text = json.dumps(points)
        if len(text) > _WIDEST:
            lines = (points[at : at + _IN_A_LINE] for at in range(0, len(points), _IN_A_LINE))
            text = "[\n" + "".join(f"    {json.dumps(line)[1:-1]},\n" for line in lines) + "]"
        return self._stand_in(text)

    def put_back(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._texts[int(found[1])], text)

    def _stand_in(self, text: str) -> str:
        self._texts.append(text)
        return f"{_MARK}{len(self._texts) - 1}"


def is_points(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)
