"""Logs of real play, read from spreadsheets."""
