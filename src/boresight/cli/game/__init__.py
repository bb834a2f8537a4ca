"""`boresight game`: a whole game, kept in a file."""
