"""Known failures: what an engine is allowed to get wrong while it is being mended."""
