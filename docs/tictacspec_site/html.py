"""The HTML of the generated parts, from the macros in parts.jinja."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

# What a block becomes: a plain string is Markdown, and a Markup is finished HTML.
Parts = Iterable[str | Markup]

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_MACROS = _TEMPLATES.get_template("parts.jinja")


def render(macro: str, *arguments: object, **keywords: object) -> Markup:
    return Markup(getattr(_MACROS.module, macro)(*arguments, **keywords)).strip()


def render_file(name: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(name).render(values)).strip()
