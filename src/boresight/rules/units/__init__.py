"""From a unit's stated facts to the unit that the rules see, with every default that a rule supplies."""
