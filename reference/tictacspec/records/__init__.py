"""Reading and writing records, and the spec's own text."""
