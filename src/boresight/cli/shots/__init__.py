"""Commands about one shot."""
