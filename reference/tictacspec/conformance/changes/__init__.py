"""A faulty engine's game, stated exactly as the rules with a few changes.

A diagnosis finds such changes, and a list of known failures may hold them.
"""
