"""Reading a player's copy of the Chapter H tables from which VASL draws its counters."""
