"""Questions about one shot."""
