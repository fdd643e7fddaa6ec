"""Explaining a verdict. This may ask the engine more, and never changes the verdict."""
