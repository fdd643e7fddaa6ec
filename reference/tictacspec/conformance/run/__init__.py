"""From cases to a verdict: select, detect readings, execute, judge. Nothing here guesses."""
