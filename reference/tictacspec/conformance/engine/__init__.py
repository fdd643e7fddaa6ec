"""Reaching an engine."""
