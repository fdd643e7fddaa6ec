"""The example engine with a common mistake: it knows only half of the slanting lines."""

import adapter
import engine


def slants_along_a_column(line: set[engine.Hole]) -> bool:
    levels, rows, columns = (len(set(values)) for values in zip(*line, strict=True))
    return (levels, rows, columns) == (4, 4, 1)


engine.LINES = [line for line in engine.LINES if not slants_along_a_column(line)]
adapter.main()
