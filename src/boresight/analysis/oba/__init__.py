"""Exact odds for offboard artillery, found by running its rules on every chit and roll."""
