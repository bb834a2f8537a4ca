"""Bounds on input, each far above real use. docs/questions.md lists them."""

RANGE = 500
DRM = 50
OTHERS = 30
CHITS = 100
TABLE_CELLS = 2_000_000
TABLE_CELLS_IN_ONE_ANSWER = 100_000
TEXT = 200
LIST = 200
NESTING = 20
LINE_BYTES = 1_000_000
FILE_BYTES = 20_000_000
