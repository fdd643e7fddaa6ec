"""Sending vectors to an engine, comparing its replies, and saying which rules passed."""
