"""The messages between the runner and an adapter."""
