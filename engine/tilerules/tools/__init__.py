"""Tools built on the engine. The engine never imports them."""

from collections.abc import Callable

# Told how much is done, and the total if it is known.
Progress = Callable[[int, int | None], None]


def is_fact(name: str) -> bool:
    """Facts are given among a call's inputs, whose own names have no dot."""
    return "." in name
