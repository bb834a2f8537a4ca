"""Spreadsheets, as text or as workbooks."""
