"""One call of a table, as `calc` and `explain` make it."""

import argparse
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..api.ruleset import RuleSet
from ..backends.reference import interpret
from ..backends.remark import vendor_remark
from ..backends.result import Result
from ..errors import InputError
from ..hardware.targets import Target
from ..loading.model import AS_VENDOR
from ..resolve.program import Program
from .options import assignments, with_facts


class Answer(NamedTuple):
    """It has a result or a refusal. `remark` says what the vendor gives, if that differs."""

    target: Target | None
    result: Result | None
    refusal: str = ""
    remark: str = ""

    def accepted(self) -> Result:
        if self.result is None:
            raise InputError(self.refusal + f"\nnote: {self.remark}" * bool(self.remark))
        return self.result


def answer(
    rules: RuleSet,
    arch: str | None,
    options: argparse.Namespace,
    run: Callable[[Program, Mapping[str, str]], Result] = interpret,
    folded: bool = True,
) -> Answer:
    target, inputs = with_facts(rules, arch, assignments(options.inputs))
    outcome: Result | InputError
    try:
        program = rules.program(options.table, target, folded, options.as_vendor)
    except InputError as error:
        return Answer(target, None, str(error))
    if AS_VENDOR in inputs.keys() - program.inputs.keys():
        raise InputError(f"{AS_VENDOR} is an option, not an input; write --as-vendor")
    try:
        outcome = run(program, inputs)
    except InputError as error:
        outcome = error
    remark = vendor_remark(program, lambda table: rules.program(table, target, False, True), inputs, outcome)
    if isinstance(outcome, InputError):
        return Answer(target, None, str(outcome), remark)
    if options.strict and outcome.warnings:
        return Answer(target, None, "; ".join(outcome.warnings), remark)
    return Answer(target, outcome, "", remark)
