"""The map: hexes and arcs."""
