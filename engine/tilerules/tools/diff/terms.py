"""Only tests/test_shipped_rules.py still builds a Sampler by these names."""

from ...resolve.program import Program
from .calls import Call

Terms = object


def meaning_of(program: Program, terms: object) -> Call:
    return Call(program)
