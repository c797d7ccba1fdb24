"""Writes nodes as C++ statements, in a function or lambda that returns false to refuse."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from ... import limits
from ...graph import nodes
from ...graph.builtins import RUN
from ...graph.nodes import Node
from ..interval import ANY, MAYBE, Items, Span, hull
from . import operations
from .blocks import Block, Blocks, Left
from .code import (
    BOOL,
    CANDIDATES,
    FALSE,
    FLOAT,
    INT,
    INT64,
    NAME,
    TRUE,
    VIEW,
    Code,
    chosen,
    fits,
    holder,
    infix,
    made,
    negated,
    whole,
)
from .facts import meet
from .order import BELOW
from .places import NESTED_ROWS, rows
from .statements import Statement, conditional
from .text import HIGHEST, LOWEST, real

_RETURN_FALSE = Statement("return false;")
_MOST_AT_ONCE = 8
_CHEAP = ("==", "!=", "<", "<=", ">", ">=", "not", "and", "among")
# The variable that counts the steps of searches. It is set only if they can reach the limit.
STEPS = "steps"


class Writer(Blocks):
    CASES = operations.CASES
    most_search_steps = 0

    @abstractmethod
    def name(self, name: str) -> Code:
        """A dtype or a choice."""

    @abstractmethod
    def by_dtype(self, dtype: Code, values: Mapping[str, int]) -> str:
        """Reads it from an array."""

    @abstractmethod
    def say(self, how: str, message: Sequence[str | Node]) -> str:
        """A call of the method of Notes that `how` names."""

    @abstractmethod
    def overflow(self, node: Node) -> Statement:
        """Refuses the call, since 64 bits do not hold the node's value."""

    def held(self, node: Node, code: Code | None = None) -> Code:
        """Its value. A constant past 64 bits may be compared, but no variable holds it."""
        code = code or self.value(node)
        if code.type == INT and not fits(code.bounds):
            raise self.leave(self.overflow(node).text)
        return code

    def const(self, node: Node) -> Code:
        value = node.detail
        if isinstance(value, tuple):
            return self.shape(node, [*map(whole, value)])
        if isinstance(value, str | float):
            return self.name(value) if isinstance(value, str) else Code(real(value), FLOAT, ANY, "-" * (value < 0))
        return (TRUE if value else FALSE) if isinstance(value, bool) else whole(value)

    def shape(self, node: Node, args: Sequence[Code]) -> Code:
        bounds = Items(len(args), tuple(arg.bounds for arg in args))
        items = made("list_of", bounds, *(self.held(node, arg) for arg in args))
        return items._replace(made_by="shape", args=tuple(args))

    def after(self, node: Node, args: Sequence[Code]) -> Code:
        return args[-1]

    def refuse(self, node: Node, args: Sequence[Code]) -> Code:
        quoted = iter(node.args)
        message = [next(quoted) if piece is None else piece for piece in node.detail.pieces]
        if node.detail.what == "absent":
            raise self.leave(f"return {self.say('absent', message)};")
        raise self.refusal(message)

    def refusal(self, message: Sequence[str | Node]) -> Left:
        if not self.block.is_forgiven:
            return self.leave(f"return {self.say('refuse', message)};")
        return self.leave(_RETURN_FALSE.text)

    def apply(self, node: Node, args: Sequence[Code]) -> Code:
        if same := operations.shortcut(node.op, list(args), self.known):
            return same
        if folded := self._by_the_same_dtype(node.op, args):
            return folded
        bounds = self.facts.of_result(node.op, [arg.bounds for arg in args])
        if bounds is None:  # its guard always refuses, which the bounds could not show there
            raise self.leave(self.overflow(node).text)
        bounds = self.facts.narrowed(node, bounds)
        if node.kind in ("int", "bool") and bounds.low == bounds.high:
            return Code("", INT if node.kind == "int" else BOOL, bounds)
        args = [self.held(node, arg) for arg in args]
        if node.op in ("align_up", "align_down") or (node.op == "slice" and args[0].type != VIEW):
            args[0] = self.kept(args[0], self.hint(node.args[0]))  # it is read twice, or pointed at
        code = self._computed(node, bounds, self.CASES[node.op](bounds, *args))
        return code._replace(made_by=node.op, args=tuple(args))

    def _computed(self, node: Node, bounds: Any, found: Code | operations.Checked | operations.Limited) -> Code:
        if isinstance(found, Code):
            return found._replace(bounds=meet(INT64, bounds)) if found.type == INT else found
        if bounds.low > INT64.high or bounds.high < INT64.low:
            raise self.leave(self.overflow(node).text)
        if isinstance(found, operations.Limited):
            self.write(conditional(found.overflows, [self.overflow(node)]))
            return found.code._replace(bounds=meet(bounds, INT64))
        call = f"{found.function}({', '.join(arg.text for arg in found.args)}, "
        if call not in self.known:
            name = self.names.new(self.hint(node))
            self.write(Statement(f"Int {name} = 0;", name), conditional(f"!{call}{name})", [self.overflow(node)]))
            self.known[call] = Code(name, INT, meet(bounds, INT64))
        return self.known[call]  # type: ignore[no-any-return]

    def among(self, node: Node, args: Sequence[Code]) -> Code:
        return self._among(args[0], node.detail)

    def _among(self, item: Code, others: Sequence[Any]) -> Code:
        if item.type == NAME:
            inside, outside = sorted(item.bounds & set(others)), sorted(item.bounds - set(others))
            if len(outside) < len(inside):
                return negated(self._among(item, outside))
            members = [*map(self.name, inside)]
        elif item.constant is not None:
            return TRUE if item.constant in others else FALSE
        else:
            members = [whole(other) for other in others if item.bounds.low <= other <= item.bounds.high]
        item = self.kept(item, "value") if len(members) > 1 else item
        tests = [infix(item, "==", member, BOOL, MAYBE) for member in members]
        return Code(" || ".join(test.text for test in tests), BOOL, MAYBE, "||") if tests[1:] else [*tests, FALSE][0]

    def lookup(self, node: Node, args: Sequence[Code]) -> Code:
        key = self.kept(args[0], "key")
        if key.type == NAME:
            return self._looked_up(key, {name: value for name, value in node.detail if name in key.bounds} or {"": 0})
        found = self.name(node.detail[-1][1])
        for size, dtype in node.detail[-2::-1]:
            test, then = self._among(key, [size]), self.name(dtype)
            found = found if test is FALSE else chosen(test, then, found, then.bounds | found.bounds)
        return found

    def _looked_up(self, dtype: Code, values: Mapping[str, int]) -> Code:
        results = [whole(value) for value in sorted(set(values.values()))]
        bounds = hull(each.bounds for each in results)
        found = Code(self.by_dtype(dtype, values), INT, bounds) if results[1:] else results[0]
        return found._replace(is_power=all(each.is_power for each in results), cases=(dtype, values))

    def _by_the_same_dtype(self, op: str, args: Sequence[Code]) -> Code | None:
        """Arithmetic on the size of a dtype is done here, for each dtype."""
        dtypes = {arg.cases[0].text: arg.cases[0] for arg in args if arg.cases}
        if len(dtypes) != 1 or any(arg.constant is None and not arg.cases for arg in args):
            return None
        (dtype,) = dtypes.values()
        names = set.intersection(*(set(arg.cases[1]) for arg in args if arg.cases))
        with suppress(ArithmeticError):
            values = {n: RUN[op](*(a.cases[1][n] if a.cases else a.constant for a in args)) for n in sorted(names)}
            if values and all(type(value) is bool for value in values.values()):
                return self._among(dtype._replace(bounds=frozenset(values)), [n for n in values if values[n]])
            if values and all(type(value) is int and fits(Span(value, value)) for value in values.values()):
                return self._looked_up(dtype, values)
        return None

    def insist(self, test: Node, truth: bool, fail: Callable[[], object], is_rare: bool = True) -> None:
        """Goes on only where the test comes out so. Elsewhere `fail` writes a way out of the block."""
        key = self.key(test)
        is_new = key not in self.known and (key, "later") not in self.known
        if is_new and test.op in ("not", "and" if truth else "or"):
            for operand in test.args:
                self.insist(operand, truth != (test.op == "not"), fail, is_rare)
            self.known[key] = TRUE if truth else FALSE
            return
        code = self.value(test)
        broken = negated(code) if truth else code
        if broken.constant == 0:
            return
        with self.inside(self.inner(is_rare=is_rare or self.block.is_rare)) as failure:
            if self.facts.assume(test, not truth) or broken.constant:
                fail()
        if broken.constant:
            self.write(*failure.lines)
            raise Left
        if failure.is_left:
            self.write(conditional(broken.text, failure.lines))
        self.facts.assume(test, truth)
        if code.made_by in ("<", "<=", ">", ">=") and code.args[0].type == INT:
            low, high = code.args if (code.made_by[0] == "<") == truth else code.args[::-1]
            self.known[BELOW, high.text] = (*self.known.get((BELOW, high.text), ())[-5:], low)
        for compared in [arg for arg in test.args if self.key(arg) in self.known]:
            self.value(compared)  # which passes what is now known of it on to its variable

    def junction(self, node: Node) -> Code:
        self.value(node.args[0])
        if node.op == "or" or len(node.args) > _MOST_AT_ONCE or not all(map(self._is_at_hand, node.args[1:])):
            return self.branch(node)
        tests = [test for test in map(self.value, node.args) if test.constant != 1]
        if any(test.constant == 0 for test in tests):
            return FALSE
        return operations.call("all_of", BOOL)(MAYBE, *tests) if tests[1:] else [*tests, TRUE][0]

    def _is_at_hand(self, node: Node, depth: int = 4) -> bool:
        """Whether it takes a few instructions at most, and cannot refuse or overflow."""
        if node.op == "const":
            return node.kind != "int" or LOWEST <= node.detail <= HIGHEST
        if not node.args or self.key(node) in self.known:
            return node.kind in ("int", "bool", "choice")
        is_cheap = node.op in _CHEAP or (node.op == "%" and node.args[1].op == "const" and node.args[1].detail > 0)
        is_of_lists = node.args[0].kind == "shape"
        return bool(is_cheap and depth and not is_of_lists and all(self._is_at_hand(x, depth - 1) for x in node.args))

    def branch(self, node: Node) -> Code:
        """Each arm is written in a block of its own, and what follows it in another. One that refuses needs neither."""
        start, otherwise = self.block, node.args[-1]
        is_flat = sum(row.then.kind != "unknown" for row in rows(node)) > NESTED_ROWS
        arms: list[tuple[Block, int, Code, Block, Code]] = []  # where its test stands, the test, the arm, its value
        last = None
        try:
            for at, (test, truth, then) in enumerate(rows(node)):
                if then.kind == "unknown":
                    self.insist(test, not truth, lambda then=then: self.value(then))  # type: ignore[misc]
                    continue
                if is_flat and self.block is start:
                    self.move_to(self.inner(node))
                taken = self.value(test) if truth else negated(self.value(test))
                if taken.constant == 1:
                    otherwise = then
                    break
                code = None
                with self.inside(self.inner((node, "then", at))) as arm:
                    if taken.constant is None and self.facts.assume(test, truth):
                        code = self.lasting(self.held(then))
                if code:
                    arms.append((self.block, len(self.block.lines), taken, arm, code))
                    if not is_flat:
                        self.move_to(self.inner((node, "else", at)))
                elif arm.is_left:
                    self.write(conditional(taken.text, arm.lines))
                self.facts.assume(test, not truth)
            last = self.value(otherwise)
            last = self.lasting(self.held(otherwise, last)) if self.block is not start else last
        except Left:
            last = None
        rest = self.block
        self.move_to(start)
        if not arms:
            self.write(*(rest.lines if rest is not start else ()))
            if last is None:
                raise Left
            if rest is not start:
                start.known.update(rest.known.maps[0])
            return last
        return self._joined(node, arms, rest, last, is_flat)

    def _joined(
        self, node: Node, arms: list[tuple[Block, int, Code, Block, Code]], rest: Block, last: Code | None, flat: bool
    ) -> Code:
        codes = [*(arm[-1] for arm in arms), *([last] if last else [])]
        kind, bounds = codes[0].type, hull(code.bounds for code in codes)
        if codes[0].is_list and any(code.type != VIEW for code in codes):
            kind = holder(len(bounds.spans))
        known = {"is_power": all(code.is_power for code in codes), "lasts": kind == VIEW}

        def typed(code: Code) -> Code:
            return made("copy", bounds, code)._replace(bounds=code.bounds) if code.type != kind else code

        while last and not flat and not rest.lines and not arms[-1][3].lines:
            where, _, test, _, code = arms.pop()
            last, rest = chosen(test, typed(code), typed(last), hull([code.bounds, last.bounds])), where
            last = typed(code) if code.constant is not None and last.constant is not None else last
            if not arms:
                return last._replace(bounds=bounds, **known)  # type: ignore[arg-type]
        name = self.names.new(self.hint(node))

        def setting(code: Code | None) -> list[Statement]:
            return [Statement(f"{name} = {typed(code).text};", name)] if code else []

        if len(arms) == 1 and not flat and not arms[0][3].lines and arms[0][4].constant is not None:
            _, _, test, _, code = arms[0]
            self.write(Statement(f"{kind} {name} = {code.text};", name))
            self.write(conditional(negated(test).text, [*rest.lines, *setting(last)]))
            return Code(name, kind, bounds, **known)  # type: ignore[arg-type]
        lines = [*rest.lines, *setting(last)]
        for where, place, test, arm, code in reversed(arms):
            if flat:
                lines.insert(place, conditional(test.text, [*arm.lines, *setting(code), Statement("break;")]))
            else:
                before = [] if where is self.block else where.lines
                lines = [*before, conditional(test.text, [*arm.lines, *setting(code)], lines)]
        self.write(Statement(f"{kind} {name}{{}};", name))
        self.write(*([Statement("do", "", lines, end="} while (false);")] if flat else lines))
        return Code(name, kind, bounds, **known)  # type: ignore[arg-type]

    def attempt(self, node: Node) -> Code:
        def fail() -> None:
            raise self.leave(_RETURN_FALSE.text)

        with self.inside(self.inner((node, "attempt", 0), is_forgiven=True)) as body:
            self.insist(node.args[0], True, fail, is_rare=False)
            self.write(Statement("return true;"))
        name = self.names.new("passes")
        self.write(Statement(f"const bool {name} = [&]() TILERULES_INLINE", "", body.lines, end="}();"))
        worst = "State::overflowed" * bool(node.detail)
        self.write(conditional(f"!{name} && !notes.forgive({worst})", [_RETURN_FALSE]))
        return Code(name, BOOL, MAYBE)

    @contextmanager
    def _turns(self, node: Node, before: Sequence[Statement]) -> Iterator[Code | None]:
        """Writes `before`, and the loop around what is written inside. Gives None if it has no turn."""
        items = self.value(node.args[0])
        is_list = items.type != CANDIDATES
        if items.made_by == "counted":
            source = operations.call("count_up")(None, *items.args).text
        else:
            source = f"View({self.kept(items, 'items').text})" if is_list else items.text
        span = hull(items.bounds.spans) if is_list else items.bounds
        if span is None or span.low > span.high:
            self.write(*before)
            yield None
            return
        count = (
            len(items.bounds.spans) if is_list else 64 if node.args[0].op == "halvings" else span.high - span.low + 1
        )
        variable = Code(self.names.new("item" if node.op == "each" else "candidate"), INT, span)
        bindings = {**self.block.bindings, node.detail.level: (next(self._binding_numbers), variable)}
        body = self.inner((node, "turn", 0), bindings=bindings, turns=self.block.turns * count, is_loop=True)
        with self.inside(body):
            if node.detail.steps:
                self.most_search_steps += node.detail.steps * body.turns
                too_long = Statement(f"return {self.say('too_long', [node.detail.too_long])};")
                test = f"({STEPS} += {node.detail.steps}) > {limits.SEARCH_STEPS}"
                self.write(Statement(f"if ({test})", STEPS, [too_long]))
            yield variable
        self.write(*before, Statement(f"for ([[maybe_unused]] const Int {variable.text} : {source})", "", body.lines))

    def _skip(self) -> None:
        raise self.leave("continue;")

    def first(self, node: Node) -> Code:
        name, flag, bounds = self.names.new(self.hint(node)), self.names.new("any"), None
        with self._turns(node, _declared(name, flag)) as candidate:
            if candidate:
                self.insist(node.args[1], True, self._skip, is_rare=False)
                bounds = self._candidate(node).bounds
                self.write(*_assigned({name: candidate.text, flag: "true"}), Statement("break;"))
        return self._or_else(node, node.args[2], name, flag, bounds)

    def best(self, node: Node) -> Code:
        _, where, until, otherwise, *keys = node.args
        name, flag, bounds = self.names.new(self.hint(node)), self.names.new("any"), None
        ranks = [self.names.new("best key") for _ in keys]
        before = [*_declared(name, flag), *(Statement(f"Int {rank} = 0;", rank) for rank in ranks)]
        with self._turns(node, before) as candidate:
            if candidate:
                passes = self.value(where)
                with self.inside(self.inner()) as ranking:
                    if passes.constant != 0 and self.facts.assume(where):
                        found = [self.kept(self.held(key), "key").text for key in keys]
                        better = f"{found[-1]} > {ranks[-1]}"
                        for key, rank in zip(found[-2::-1], ranks[-2::-1], strict=True):
                            better = f"{key} != {rank} ? {key} > {rank} : {better}"
                        better = f"({better})" if keys[1:] else better
                        taken = {name: candidate.text, flag: "true"} | dict(zip(ranks, found, strict=True))
                        self.write(conditional(f"!{flag} || {better}", _assigned(taken)))
                        bounds = self._candidate(node).bounds
                self.write(conditional(passes.text, ranking.lines))
                if (stops := self.value(until)).constant != 0:
                    self.write(conditional(stops.text, [Statement("break;")]))
        return self._or_else(node, otherwise, name, flag, bounds)

    def _candidate(self, loop: Node) -> Code:
        return self.value(nodes.make("var", "int", detail=loop.detail.level))

    def _or_else(self, node: Node, otherwise: Node, name: str, flag: str, bounds: Span | None) -> Code:
        with self.inside(self.inner((node, "none", 0))) as block:
            code = self.held(otherwise)
            bounds = hull([bounds, code.bounds])
            self.write(*_assigned({name: code.text}))
        self.write(conditional(f"!{flag}", block.lines))
        return Code(name, INT, bounds or INT64)

    def each(self, node: Node) -> Code:
        name, bounds = self.names.new(self.hint(node)), Items(0, ())
        source = self.value(node.args[0]).bounds
        kind = holder(len(source.spans))
        with self._turns(node, [Statement(f"{kind} {name};", name)]) as variable:
            if variable:
                self.insist(node.args[1], True, self._skip, is_rare=False)
                item = self.held(node.args[2])
                self.write(Statement(f"{name}.push_back({item.text});", name))
                bounds = Items(source.shortest * (node.args[1] is nodes.TRUE), (item.bounds,) * len(source.spans))
        return Code(name, kind, bounds)


def _declared(name: str, flag: str) -> list[Statement]:
    return [Statement(f"Int {name} = 0;", name), Statement(f"bool {flag} = false;", flag)]


def _assigned(values: Mapping[str, str]) -> list[Statement]:
    return [Statement(f"{name} = {text};", name) for name, text in values.items()]
