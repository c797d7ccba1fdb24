"""The passes from a table as written to what the back ends read, in their order.

Before these, `loading` has read the YAML, held it to the schema, parsed the expressions, joined the included parts
and turned templates into plain values.
"""

from ..graph.graph import Graph
from ..hardware.targets import Target
from ..loading.model import Table
from .fold import fold
from .link import link
from .program import Program
from .typecheck import Meter
from .unit import Context


def resolve(table: Table, target: Target, context: Context, folded: bool = True) -> Program:
    """What the reference evaluator runs. Unfolded, it keeps every value and row as written, for tracing."""
    program = link(table, target, context, Meter())  # place it, check names and kinds, write out the tables it calls
    context.problems.raise_any()
    return fold(program)[0] if folded else program  # work out what does not depend on the inputs


def graph_of(program: Program, worded: bool = False, metered: bool = False) -> Graph:
    """What every other back end walks. `worded` keeps the text of refusals, and `metered` the steps of searches."""
    from .lower import Lowering

    return Lowering(program, worded, metered).graph()  # write out every name, and guard what may be undefined
