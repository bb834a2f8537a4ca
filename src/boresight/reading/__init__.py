"""The one reader of what players type and save. Questions, flags, sheets and unit lists all use it."""
