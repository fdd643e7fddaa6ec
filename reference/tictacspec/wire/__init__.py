"""Everything that is read or written: records, observations and the spec's own text."""
