"""What a hit does: on the IFT, on a To Kill Table, and to the men."""
