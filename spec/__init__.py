"""Makes this folder package data, so that an installed kit can quote the rules."""
