"""Dice, exact odds, errors, dates and words: what everything else stands on, with no rule of the game."""
