"""The site's Markdown extension. It fills in blocks, and puts its trace under each rule.

A page must also read well in a clone and on a code host, so a block is written as comments:

    <!-- site: NAME ARGUMENTS -->
    What a code host shows, and the site replaces. It may be left out, with the next line.
    <!-- /site -->

| Block | Arguments | On the site | On a code host |
| --- | --- | --- | --- |
| `pictures` | Records, a blank line between | Each one's last move | Images* |
| `round-board` | | The board of tictactactic, with its parts named | An image* |
| `lines` | The id of a rule on lines | Every line that it allows, drawn | Their places* |
| `example-of` | Ids of the spec's examples | Their telling positions | |
| `api` | A module | Its public names | The same* |
| `vectors` | | Each game's families | Any text |
| `repository` | | The command that installs this commit, if it has an address | Any text |
| `file` | A path from the root | Its text | The same* |
| `schemas`, `theorems` | | What the name says | A shorter list* |
| `listing` | A key of `sources.GROUPS` | Excerpts of code | Any text |
| `matrix`, `play` | | The trace matrix; the board | Any text |
| `sheet` | | A button to print the page | |

`make pins` writes what has a star, and an anchor above each heading that has an id. The spec's
`example` and `exchange` are fenced blocks, as they read well unchanged. `<!-- buttons -->` makes
buttons of the links under it, and `<!-- also: A | B -->` gives the search other ways to ask a
question.

A link to a file of the repository, or its path in backticks, becomes a link to a copy on the site.

`theorems`, `matrix`, `listing` and `play` link as from the top of docs/, and the rest as from a
folder in it.
"""

from .extension import makeExtension

__all__ = ["makeExtension"]
