"""What spans several rolls or choices."""
