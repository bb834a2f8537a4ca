"""The table-side page: its files, the Python behind it, and the server that offers both."""
