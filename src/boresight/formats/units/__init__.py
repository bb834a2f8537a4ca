"""The catalogue of units: the shipped list, the player's own, and imported listings."""
