"""What hangs over the battlefield, and changes as the turns go by."""
