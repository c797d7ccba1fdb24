"""Tools built on the engine. The engine never imports them."""

from collections.abc import Callable

# Told how much is done, and the total if it is known.
Progress = Callable[[int, int | None], None]
