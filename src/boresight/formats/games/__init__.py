"""The saved game, and the earlier record that it replaces."""
