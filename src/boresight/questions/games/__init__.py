"""`play` and `options`: a whole game, with its log."""
