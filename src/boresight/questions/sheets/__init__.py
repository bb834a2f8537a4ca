"""A flat row of cells or flags as a question."""
