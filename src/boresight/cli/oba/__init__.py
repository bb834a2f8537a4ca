"""Commands about offboard artillery."""
