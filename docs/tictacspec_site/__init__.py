"""The site's Markdown extension. It fills in fenced blocks, and puts its trace under each rule.

| Block | Holds | Becomes |
| --- | --- | --- |
| `example` | A record | Its telling positions, the record and a link to the board |
| `example-of` | Ids of the spec's examples | The same, with each record folded away |
| `pictures` | Records, a blank line between | The last move of each, under its first comment |
| `exchange` | Requests and replies | Code |
| `lines` | The id of a rule on lines | Every line that the rule allows |
| `round-board` | Nothing | The board of tictactactic, with its parts named |
| `listing` | A key of `sources.LISTINGS` | Source code |
| `schemas`, `vectors`, `theorems`, `matrix` | Nothing | What the name says |

An extension isn't told where its page is. `theorems` and `matrix` link as from the top of docs/,
and the others as from a folder in it.
"""

from .extension import makeExtension

__all__ = ["makeExtension"]
