"""What there is: counters, units, what one unit sees of another, and the game. It holds no procedure."""
