"""The claims still import this; it is now `tictacspec.playtest.steering`."""
