"""Writing cells that a spreadsheet will show as they are."""

import re

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?%?", re.ASCII | re.IGNORECASE)
_FRACTION = re.compile(r"\d+/\d+|\d\d?/\d\d?/\d\d?|\d\d?-\d\d?", re.ASCII)
# Some spreadsheets also obey the full-width forms of = + - and @.
_FORMULA_MARKS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
# A spreadsheet that expects another separator ignores the quotes, and starts a new cell after one of these.
_INNER_FORMULA = re.compile(rf'[;|\t\r\n](?=[ "]*[{re.escape("".join(_FORMULA_MARKS))}])')


def safe_cell(value: object) -> str:
    """The cell for a CSV file. Numbers stay numbers; a leading apostrophe keeps risky text as text.

    A spreadsheet would run `=1+1` as a formula, and would turn the fraction `1/6` into a date. One that
    splits at semicolons would also run the middle of `x;=1+1;`, so that gets an apostrophe too.
    """
    text = "" if value is None else str(value)
    bare = text.strip()
    if _NUMBER.fullmatch(bare) or bare == "-":
        return text
    risky = bare.startswith(_FORMULA_MARKS) or text.startswith(("\t", "\r")) or _FRACTION.fullmatch(bare)
    text = _INNER_FORMULA.sub(r"\g<0>'", text)
    return f"'{text}" if risky else text
