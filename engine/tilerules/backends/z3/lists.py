"""Lists that are not written out item by item: long ones, and shapes whose rank is left open.

What holds of all the items is a law, which is asserted at each place that the formula reads. What some item has is
said of a witness, an unknown place. Like all facts, these hold for any list at all.
"""

import operator
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from .terms import choose, equal, every, implies, negation, unknown

_MOST_PLACES = 24


class Facts(list[Any]):
    def __init__(self) -> None:
        self._laws: dict[Any, Callable[[Any], Any]] = {}
        self._places: list[Any] = []
        self._applying = False  # a law adds no laws or places, or there would be no end

    def law(self, law: Callable[[Any], Any], about: Any) -> None:
        if not self._applying and about not in self._laws:
            self._laws[about] = law
            self._apply([law], self._places)

    def place(self, place: Any) -> Any:
        if not self._applying and place not in self._places and len(self._places) < _MOST_PLACES:
            self._places.append(place)
            self._apply([*self._laws.values()], [place])
        return place

    def _apply(self, laws: list[Callable[[Any], Any]], places: list[Any]) -> None:
        self._applying = True
        self.extend([law(place) for law in laws for place in places])
        self._applying = False


class Run(NamedTuple):
    """`item(place)` for the places from `start` to below `stop`. Runs with equal `name`s have the same `item`."""

    facts: Facts
    name: Any
    item: Callable[[Any], Any]
    start: Any
    stop: Any
    within: "Run | None" = None  # the list that it is a slice of

    @property
    def length(self) -> Any:
        return self.stop - self.start

    def at(self, index: Any) -> Any:
        return self.item(self.facts.place(self.start + index))

    def has(self, place: Any) -> Any:
        return every(self.start <= place, place < self.stop)

    def unknown(self, what: str, *args: Any) -> Any:
        return unknown(what, self.name, self.start, self.stop, *args)

    def all_pass(self, what: str, test: Callable[[Any], Any], *args: Any) -> Any:
        """Whether the test holds at every place. `what` and `args` tell it from other tests."""
        witness = self.facts.place(self.unknown(what, *args))
        passed = implies(self.has(witness), test(witness))
        self.facts.law(lambda place: implies(every(passed, self.has(place)), test(place)), witness)
        return passed

    def holds(self, number: Any) -> Any:
        return negation(self.all_pass("place of", lambda place: negation(equal(self.item(place), number)), number))

    def extreme(self, beats: Callable[[Any, Any], Any]) -> Any:
        witness = self.facts.place(self.unknown(f"place by {beats.__name__}"))
        found = self.item(witness)
        self.facts.append(implies(self.length > 0, self.has(witness)))
        self.facts.law(lambda place: implies(self.has(place), negation(beats(self.item(place), found))), witness)
        return found

    def cut(self, first: Any, last: Any) -> "Run":
        stop = self.stop if last is self.length else self.start + last
        stop = stop if first == 0 else choose(last > first, stop, self.start + first)
        return self._replace(start=self.start + first, stop=stop, within=self)

    def equals(self, other: "Run") -> Any:
        def same(place: Any) -> Any:
            return equal(self.item(place), other.at(place - self.start))

        found = every(equal(self.length, other.length), self.all_pass("unlike at", same, other.unknown("run")))
        self.facts.append(implies(found, *(equal(self.unknown(what), other.unknown(what)) for what in _TOTALS)))
        return found

    def total(self, what: str) -> Any:
        """Its `sum` or its `prod`. That of a slice, with those of the items around it, makes that of the whole."""
        whole = self.within or self
        cuts = [self.start, self.stop] if self.within else [choose(self.length > 0, self.stop - 1, self.stop)]
        ends = dict.fromkeys([whole.start, *cuts, whole.stop])
        pieces = [whole._replace(start=start, stop=stop)._total(what) for start, stop in pairwise(ends)]
        self.facts.append(equal(whole.unknown(what), reduce(_TOTALS[what][0], pieces, _TOTALS[what][1])))
        return self._total(what)

    def _total(self, what: str) -> Any:
        found, least, length = self.unknown(what), self.extreme(operator.lt), self.length
        facts = [implies(equal(length, 1), equal(found, least))]
        if what == "sum":
            most = self.extreme(operator.gt)
            facts += [found >= least * (length - 1) + most, found <= most * (length - 1) + least]
        else:
            facts += [implies(equal(least, 0), equal(found, 0)), implies(least >= 1, found >= least)]
            self.facts.law(lambda place: implies(every(self.has(place), least >= 1), found >= self.item(place)), found)
        self.facts.append(choose(length > 0, every(*facts), equal(found, _TOTALS[what][1])))
        return found

    def joined(self, other: "Run") -> "Run":
        def item(place: Any) -> Any:
            return choose(place < self.stop, self.item(place), other.at(place - self.stop))

        name = self.unknown("joined", other.unknown("run"))
        return Run(self.facts, name, item, self.start, self.stop + other.length)

    def unless(self, condition: Any, other: "Run") -> "Run":
        def item(place: Any) -> Any:
            return choose(condition, other.item(place), self.item(place))

        ends = (choose(condition, *pair) for pair in ((other.start, self.start), (other.stop, self.stop)))
        return Run(self.facts, choose(condition, other.name, self.name), item, *ends)


_TOTALS: dict[str, tuple[Callable[[Any, Any], Any], int]] = {"sum": (operator.add, 0), "prod": (operator.mul, 1)}
