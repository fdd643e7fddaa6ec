"""What the kit, the state machines and the claims share to test by playing games."""
