"""Dice expressions, such as `d20+3`, `12d6>=4` and `4d6kh3`, from text to plain data."""

import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from skirmish.errors import Refusal

MAX_DICE = 200
MAX_FACES = 1000
MAX_LENGTH = 80
MAX_EXPLOSIONS = 5  # of one die, so that the odds are finite and exact
D66 = 66  # two six-sided dice that are read as tens and units

_MAX_NUMBER = 9999
_EXAMPLES = "Try 2d6, d20+3, 12d6>=4 or 4d6kh3."
_SIGNS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SIGN_WORDS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}
# Other ways to write the same thing, as patterns and their replacements, in order.
_SPELLINGS = (
    (r"^/?(roll|r)\s+", ""),
    (r"[−–—]", "-"),
    (r"[×x]", "*"),
    (r"≥|=>", ">="),
    (r"≤|=<", "<="),
    (r"==", "="),
    (r"[wдк]", "d"),  # the German and Russian letters for a die
    (r"d%", "d100"),
    (r"(?:\s+(?:on|at|vs\.?)\s*|\s*[@,]\s*|(?<=[\d!)])\s+|>=\s*)(\d+)\+$", r">=\1"),
    (r"(?<=\d)\s+(?=\d)", ","),  # so that "2d6 3" is refused, and not read as 2d63
    (r"\s", ""),
)
_SIGN = "|".join(_SIGNS)
_DICE = re.compile(r"(\d*)d(\d*)")
_KEEP = re.compile(r"(kh|kl|k|dl|dh)(\d*)")
_REROLL = re.compile(rf"ro?({_SIGN})?(\d+)")
_TARGET = re.compile(rf"({_SIGN})(-?\d+)")
_TIMES_BEFORE, _TIMES_AFTER = re.compile(r"(\d+)\*"), re.compile(r"\*(\d+)")


class Target(NamedTuple):
    """A condition on a number, such as 4 or more."""

    sign: str
    number: int

    def is_met(self, value: int) -> bool:
        return _SIGNS[self.sign](value, self.number)

    @property
    def words(self) -> str:
        return _SIGN_WORDS[self.sign].format(self.number)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Their score is their sum or, with a `target`, their successes."""

    count: int
    faces: int
    reroll: Target | None = None  # a die that meets it is rolled again, once
    explodes: bool = False  # a die that shows its highest number adds another die
    keep: int = 0  # how many of the dice count: the highest if positive, and the lowest if negative
    target: Target | None = None
    times: int = 1  # what its score is multiplied by; negative for dice that are subtracted

    @property
    def numbers(self) -> Sequence[int]:
        """The numbers that one die can show, in rising order."""
        if self.faces == D66:
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return range(1, self.faces + 1)

    def __str__(self) -> str:
        """The pool as it is written, without its sign."""
        reroll = f"r{self.reroll}".replace("r=", "r") if self.reroll else ""
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        times = f"*{abs(self.times)}" if abs(self.times) != 1 else ""
        dice = f"{self.count if self.count > 1 else ''}d{self.faces}"
        return f"{dice}{reroll}{'!' * self.explodes}{keep}{self.target or ''}{times}"


@dataclass(frozen=True)
class Expression:
    """Pools and a number that add up to a total. With a `target`, the result is 1 or 0."""

    pools: tuple[Pool, ...]
    bonus: int = 0
    target: Target | None = None

    @property
    def counts_successes(self) -> bool:
        return not self.target and all(pool.target for pool in self.pools)

    @property
    def warning(self) -> str:
        """Advice if the expression counts dice that can never succeed, and otherwise ""."""
        for pool in self.pools:
            if pool.target and pool.count > 1 and not any(map(pool.target.is_met, pool.numbers)):
                total = f"({replace(pool, target=None, times=1)}){pool.target}"
                return f"No d{pool.faces} shows {pool.target.words}. For the total, write {total}."
        return ""

    def result_words(self, result: int) -> str:
        """A result as a player would say it, such as "7", "3 successes" or "failure"."""
        if self.target:
            return "success" if result else "failure"
        if self.counts_successes:
            return f"{result} success{'' if result == 1 else 'es'}"
        return str(result)

    def __str__(self) -> str:
        """The expression in its usual spelling, which reads back as the same expression."""
        terms = [f"{'-' if pool.times < 0 else '+'}{pool}" for pool in self.pools]
        # A number after the last pool's target keeps that target from applying to the total.
        mixed = self.pools[-1].target and not all(pool.target for pool in self.pools)
        total = "".join([*terms, f"{self.bonus:+}" if self.bonus or mixed else ""]).lstrip("+")
        if self.target and not (self.bonus and not any(pool.target for pool in self.pools)):
            total = f"({total})"
        return f"{total}{self.target or ''}"


@lru_cache(maxsize=64)
def parse(text: str) -> Expression:
    """Read an expression. Raises a `Refusal` that says what is wrong with it."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can have at most {MAX_LENGTH} characters")
    plain = unicodedata.normalize("NFKC", text).lower().strip()
    for pattern, replacement in _SPELLINGS:
        plain = re.sub(pattern, replacement, plain)
    expression = _Parser(plain).expression()
    if not expression.pools:
        raise Refusal(f"There are no dice in that. {_EXAMPLES}")
    if sum(pool.count for pool in expression.pools) > MAX_DICE:
        raise Refusal(f"Roll at most {MAX_DICE} dice at once")
    if len(str(expression)) > MAX_LENGTH:
        raise Refusal(f"A roll can have at most {MAX_LENGTH} characters")
    return expression


class _Parser:
    """Reads text that has its usual spelling, from left to right."""

    def __init__(self, text: str) -> None:
        self._rest = text

    def expression(self) -> Expression:
        if not self._rest:
            return Expression(())
        terms = self._terms()
        target = self._target(_TARGET)
        if self._rest:
            raise self._unreadable()
        *earlier, last = terms
        # In `d20+d4>=15` the target is for the total, and in `3d6>=4+2d8>=4` for each die.
        counted = (each.counts_successes and each.pools for each in earlier)
        if not target and last.pools and last.counts_successes and not all(counted):
            pool = last.pools[-1]
            terms[-1] = replace(last, pools=(*last.pools[:-1], replace(pool, target=None)))
            target = pool.target
        return replace(_sum(terms), target=target)

    def _terms(self) -> list[Expression]:
        terms: list[Expression] = []
        while (sign := self._take(r"[+-]")) or not terms:
            terms.append(self._term(-1 if sign and sign[0] == "-" else 1))
        return terms

    def _term(self, times: int) -> Expression:
        if found := self._take(_TIMES_BEFORE):
            times *= _number(found[1])
        if self._take(r"\("):
            term = _sum(self._terms())
            if not self._take(r"\)"):
                raise self._unreadable()
        elif found := self._take(_DICE):
            term = Expression((self._pool(_number(found[1] or "1"), _number(found[2] or "6")),))
        elif found := self._take(r"\d+"):
            term = Expression((), _number(found[0]))
        else:
            raise self._unreadable()
        if found := self._take(_TIMES_AFTER):
            times *= _number(found[1])
        pools = tuple(replace(pool, times=_number(pool.times * times)) for pool in term.pools)
        return Expression(pools, _number(term.bonus * times))

    def _pool(self, count: int, faces: int) -> Pool:
        if count < 1:
            raise Refusal("Roll at least one die")
        if not 2 <= faces <= MAX_FACES:
            raise Refusal(f"A die has 2 to {MAX_FACES} faces")
        pool = Pool(count, faces)
        while True:
            if not pool.keep and (found := self._take(_KEEP)):
                pool = replace(pool, keep=_kept(count, found[1], _number(found[2] or "1")))
            elif not pool.reroll and (reroll := self._target(_REROLL)):
                pool = replace(pool, reroll=reroll)
            elif not pool.explodes and self._take("!"):
                pool = replace(pool, explodes=True)
            elif not pool.target and (target := self._target(_TARGET)):
                pool = replace(pool, target=target)
            elif pool.keep and pool.explodes and pool.target:
                raise Refusal("Exploding dice can be kept or counted, but not both")
            else:
                return pool

    def _target(self, pattern: re.Pattern[str]) -> Target | None:
        found = self._take(pattern)
        return Target(found[1] or "=", _number(found[2])) if found else None

    def _take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest):
            self._rest = self._rest[found.end() :]
        return found

    def _unreadable(self) -> Refusal:
        rest = self._rest.lstrip(",")
        cause = f"“{rest}” is not understood" if rest else "The roll is not finished"
        return Refusal(f"{cause}. {_EXAMPLES}")


def _sum(terms: Sequence[Expression]) -> Expression:
    pools = tuple(pool for term in terms for pool in term.pools)
    return Expression(pools, _number(sum(term.bonus for term in terms)))


def _kept(count: int, word: str, number: int) -> int:
    """`Pool.keep` for one of the words that keep or drop dice."""
    kept = count - number if word.startswith("d") else number
    if not 1 <= kept <= count:
        raise Refusal(
            f"Keep 1 to {count} of {count} dice" if count > 1 else "Roll more to keep some"
        )
    return -kept if word in ("kl", "dh") else kept


def _number(value: str | int) -> int:
    if abs(number := int(value)) > _MAX_NUMBER:
        raise Refusal(f"A number in a roll can be at most {_MAX_NUMBER}")
    return number
