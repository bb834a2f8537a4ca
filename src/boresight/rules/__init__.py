"""The procedures, in modules named for the rulebook's topics."""
