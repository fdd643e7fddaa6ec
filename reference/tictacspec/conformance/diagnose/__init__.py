"""Asking a faulty engine more, to find out what is wrong. None of this decides red or green."""
