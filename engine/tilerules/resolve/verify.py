"""Finds the mistakes that would make an answer wrong, in every branch and on every architecture."""

from fnmatch import fnmatchcase

from .. import limits
from ..errors import Position, Problem, RuleError, suggestion
from ..hardware.targets import Target
from ..loading.model import ADAPTED, AS_VENDOR, Definition, Table
from ..loading.reader import Map, items, section
from .fold import fold
from .library import Library
from .link import link
from .placement import except_keys
from .program import Program
from .typecheck import Meter, mismatch


class Verifier:
    """Adds what it finds to the library's problems."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.problems = library.problems
        size = sum(len(file.raw) for file in library.sources.files if not file.shipped)
        self.allowed_steps = limits.LOAD_STEPS + limits.LOAD_STEPS_PER_BYTE * size
        self.steps = 0
        self.thorough = False  # whether to parse every table, for all that an `except` bears on
        self.sound: list[Table] = []
        self._searched: set[tuple[str, str]] = set()

    def overlays(self) -> None:
        self.opened(only_overlays=True)

    def everything(self) -> None:
        shipped = sum(len(file.raw) for file in self.library.sources.files if file.shipped)
        self.allowed_steps += limits.LOAD_STEPS_PER_BYTE * shipped
        self.library.sources.open_all()
        self.thorough = True
        self.opened(only_overlays=False)

    def opened(self, only_overlays: bool) -> None:
        library = self.library
        for kind, read in (("parts", library.assembler.part), ("structs", library.assembler.structs.read)):
            for entry in library.sources.opened(kind):
                if entry.overlay or not only_overlays:
                    read(entry)
        if not only_overlays or any(entry.overlay for entry in library.sources.opened("memories")):
            _ = library.hardware.memories  # reading them reports their mistakes
        for entry in library.sources.opened("tables"):
            if (entry.overlay or not only_overlays) and (table := library.find_table(entry.name)):
                self.table(table)
                library.own_examples(table)
        for name, architecture in library.hardware.architectures.items():
            if architecture.entry.overlay or not only_overlays:
                self.architecture(name)

    def spend(self, steps: int, at: Position) -> None:
        self.steps += steps
        if self.steps > self.allowed_steps + limits.LOAD_STEPS_PER_BYTE * self.library.sources.written_out_bytes():
            message = "the rules, written out for every architecture, are over the limit for files of their size"
            advice = "load fewer tables or architectures at once"
            raise RuleError(*self.problems.sorted(), Problem(at, f"{message}; {advice}"))

    def link(self, table: Table, arch: str, target: Target | None = None) -> Program | None:
        """None where the table does not exist on the architecture, or has a fault there."""
        self.spend(len(table.values) // 8 + 1, table.at)
        if not self.library.supports(table, arch):
            return None
        meter, before = Meter(), self.problems.sightings
        try:
            target = target or self.library.hardware.of_architecture(arch)
            program = link(table, target, self.library.context, meter, thorough=True)
        except RuleError as error:  # past a limit, which each table that calls this one would take as long to reach
            raise RuleError(*dict.fromkeys([*self.problems.sorted(), *error.problems])) from None
        self.spend(meter.steps + 10, table.at)
        return program if self.problems.sightings == before else None

    def table(self, table: Table) -> None:
        architectures = self.library.hardware.architectures
        faulty = [arch for arch in architectures if self.link(table, arch) is None and arch in table.groups]
        if not faulty:
            self.sound.append(table)
        for overload in table.reproduces:
            for arch in table.groups:
                adapter = self.link(overload.adapter, arch)
                for name in adapter.outputs if adapter else ():
                    wanted = table.inputs[name.removeprefix(ADAPTED)].kind
                    if adapter and (message := mismatch(wanted, adapter.kinds[name])):
                        self.problems.add(adapter.values[name].at, message)
            self.distinct(overload.function, table)

    def distinct(self, function: str, table: Table) -> None:
        """Overloads are told apart by their parameter names alone."""
        seen: dict[frozenset[str], Position] = {}
        library = self.library
        overloads, stated = library.overloads(function), library.stated_overloads(function)
        if len(overloads) < len(stated):
            library.sources.note(overloads[0].at, f"{function} hides a shipped function; rename yours to call that one")
        for overload in overloads:
            first = seen.setdefault(frozenset(overload.adapter.inputs), overload.at)
            if first != overload.at:
                here, there = (overload.at, first) if overload.table == table.name else (first, overload.at)
                self.problems.add(here, f"{function} is also defined at {there} with these parameters; rename it")

    def architecture(self, arch: str) -> None:
        library = self.library
        _, body, _, own = library.hardware.architectures[arch].entry
        models = section(body, "like_for") if isinstance(body, Map) else Map(Position(""))
        for name, at in models.key_at.items():
            library.called_table(name, at, self.problems)
        # A rule set that is cut down to some folders keeps its lists of the others' tables.
        for pattern, at in [*items(body, "only"), *items(body, "unsupported")] if isinstance(body, Map) and own else ():
            library.sources.open_all()
            names = library.sources.entries("tables")
            if not any(fnmatchcase(name, pattern) for name in names):
                self.problems.add(at, f"no table is called {pattern}; {suggestion(pattern, names, 'remove it')}")
        replacements = library.replacements(arch)
        owners = {key.rsplit(".", dots)[0] for key in replacements for dots in (1, 2)}  # 2 for OWNER.TEMPLATE.VALUE
        unread = dict(replacements)
        self.read_by(library.tables_using(owners, library.likely_users(owners)), arch, unread)
        if unread or self.thorough:
            self.read_by(library.tables_using(owners), arch, unread)
        for key, replacement in unread.items():
            if not library.sources.has_unreadable_file:
                self.problems.add(replacement.at, self.why_unread(key, arch))

    def read_by(self, tables: list[Table], arch: str, unread: dict[str, Definition]) -> None:
        """Strike out the replacements that these tables read."""
        for table in tables:
            if (table.name, arch) in self._searched:
                continue
            self._searched.add((table.name, arch))
            for as_vendor in (False, True):
                read = set()
                target = self.library.hardware.of_architecture(arch)._replace(as_vendor=as_vendor)
                if program := self.link(table, arch, target):
                    places = {program.values[name].at for name in fold(program)[1]}
                    read = {key for key, replacement in unread.items() if replacement.at in places}
                elif self.library.supports(table, arch):  # a fault hides what it would read
                    read = except_keys(table)
                for key in read:
                    unread.pop(key, None)
                if not (program and AS_VENDOR in program.reads):
                    break

    def why_unread(self, key: str, arch: str) -> str:
        known = {key for table in self.library.all_tables() for key in except_keys(table)}
        if key in known:
            return f"nothing reads {key} on {arch}; remove it, or choose a model that reads it with `like_for`"
        same_name = sorted(other for other in known if other.endswith("." + key.rpartition(".")[2]))
        hint = suggestion(
            key, known, f"did you mean {same_name[0]}?" if same_name else "`tilerules new-arch` lists them"
        )
        return f"there is no value {key}; {hint}"
