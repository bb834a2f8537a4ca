"""Commands that answer a file of questions."""
