"""Theorems about the conformance kit's fixed cases."""
