"""What several commands share: flags, dice, layout and failures."""
