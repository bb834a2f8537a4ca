"""Questions that weigh several shots: a fire phase, the best shot, a duel, a table."""
