"""Commands that weigh several shots."""
