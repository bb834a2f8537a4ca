"""Questions about offboard artillery."""
