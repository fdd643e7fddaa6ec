"""A conformance run as pytest tests."""
