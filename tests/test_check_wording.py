"""What `check` says of an operator of one's own."""

import shlex

import tilerules

OPERATOR = """
tables:
  my.op:
    archs: [DAV_2201, DAV_3510]
    inputs: {n: int}
    outputs: {turns: chip.vector_cores // n}
    templates:
      small: {when: n < 8}
      large: {}
"""


def test_a_division_is_reported_once_with_a_command_that_shows_it(cli, write):
    problems = tilerules.check(write(OPERATOR, "my op.yaml"), prove=True).problems
    (message,) = (problem.message for problem in problems if "divide by zero" in problem.message)
    assert "by zero" in cli(*shlex.split(message.partition("To see it: tilerules ")[2])).err


def test_a_template_that_no_example_reaches_is_named(write):
    said = [problem.message.partition(";")[0] for problem in tilerules.check(write(OPERATOR)).problems]
    assert said == ["no example reaches the template small", "no example reaches the template large"]
