"""Fills in the templates of this folder."""

import textwrap

from jinja2 import Environment, PackageLoader, StrictUndefined

_WIDTH = 100


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("tictacspec.starters", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        comment=_comment, commented_out=_commented_out, pascal=_pascal, camel=_camel
    )
    return environment.get_template(template).render(values)


def _comment(prose: str, mark: str, margin: str = "") -> str:
    """Wrap each line as a paragraph of a comment. An indented line is an item of a list."""
    start = f"{margin}{mark} "
    return "\n".join(
        textwrap.fill(
            line,
            _WIDTH,
            initial_indent=start,
            subsequent_indent=start + "    " * line.startswith(" "),
            break_on_hyphens=False,
        )
        for line in prose.strip().splitlines()
    )


def _commented_out(code: str, mark: str) -> str:
    return textwrap.indent(code.strip(), f"{mark} ")


def _pascal(name: str) -> str:
    return name.title().replace("_", "")


def _camel(name: str) -> str:
    return name[0] + _pascal(name)[1:]
