"""What players type and save: sheets, unit listings and saved games."""
