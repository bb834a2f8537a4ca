"""The questions about offboard artillery, other than its effect."""

from boresight.questions.oba_landing import answer_oba_landing
from boresight.questions.oba_odds import answer_oba_access, answer_oba_timing
from boresight.questions.oba_step import answer_oba_step

__all__ = ["answer_oba_access", "answer_oba_landing", "answer_oba_step", "answer_oba_timing"]
