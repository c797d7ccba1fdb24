"""Every limit on files and inputs. docs/safety.md states them; each is far above real use."""

import sys

FILE_BYTES = 1 << 20
FILE_NODES = 100_000
MEMBERS = 5000  # of one list or mapping
FILES = 10_000
TOTAL_BYTES = 16 << 20  # of all the files of one rule set
NESTING = 32
PROBLEMS = 200

EXPRESSION_CHARACTERS = 1000
MESSAGE_CHARACTERS = 1000
CHAIN_DEPTH = 600  # operations that wait on one another
INCLUDE_DEPTH = 32
LIKE_DEPTH = 32

# A step is one name, number or operation.
TABLE_STEPS = 150_000  # one table, with its functions and the tables it calls written out
SEARCH_STEPS = 400_000  # all the searches and lists of one call
CALL_DISCOUNT = 8  # a table that a search calls counts this much less, since one call takes few of its branches
LIST_DISCOUNT = 4  # and so does an item of a list
STRUCT_ELEMENTS = 16_384
DIVISOR_TRIALS = 1 << 16
LOAD_STEPS = 600_000  # checking a rule set, plus LOAD_STEPS_PER_BYTE for each byte of its files
LOAD_STEPS_PER_BYTE = 2

PLAN_TILES = 1 << 32
PLAN_STEPS = 2_000_000  # with all its operators written out
PLAN_SECONDS = 30
PROOF_SECONDS = 10  # the default for one table and group of architectures

INPUT_BITS = 63
RANK = 16
LIST_ITEMS = 1024
PRODUCT_BITS = 2048


def make_room(depth: int) -> None:
    """Every pass recurses. Python's usual stack holds a chain of 240, and only a longer one changes that setting."""
    if depth > 240:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 5 * CHAIN_DEPTH))
