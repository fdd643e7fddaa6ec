"""A list of known failures: the wrong replies that an engine is known to give."""
