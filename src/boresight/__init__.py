"""Referee and exact odds for ordnance in Advanced Squad Leader."""

from boresight.questions import ask

__version__ = "1.0.0"
__all__ = ["ask"]
