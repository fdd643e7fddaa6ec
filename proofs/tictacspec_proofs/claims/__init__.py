"""Checking a user's own claims. `tictacspec.claims` is the public face of this package."""
