"""The conformance kit: it plays cases against an engine, and explains what differs."""
