"""Units and weapons as frozen values; the catalogue and its import."""
