"""A module's public names as Markdown, from their signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import griffe

_LISTS = {"parameters": "Arguments", "attributes": "Attributes", "raises": "Raises"}
_LONGEST_SIGNATURE = 80


def reference(module_name: str) -> Iterator[str]:
    module = import_module(module_name)
    public = {name: getattr(module, name) for name in module.__all__}
    for name in sorted(public, key=lambda name: _place(public[name])):
        value = public[name]
        yield f"### `{name}`"
        if inspect.isfunction(value) or name == "Shot":  # users build no other class
            yield _signature(f"{module_name}.{name}", value)
        elif issubclass(value, Exception):
            yield f"A subclass of `{value.__base__.__name__}`."
        yield from _docstring(value)
        if inspect.isclass(value):
            yield from _members(value)


def _place(value: Any) -> tuple[int, int]:
    """Functions in the order of their source, then classes, then exceptions."""
    if inspect.isfunction(value):
        return 0, value.__code__.co_firstlineno
    return 1, issubclass(value, Exception)


def _members(cls: type) -> Iterator[str]:
    public = {name: member for name, member in vars(cls).items() if not name.startswith("_")}
    properties = {
        name: it for name, it in public.items() if isinstance(it, property) and it.__doc__
    }
    if properties:
        yield _list("Properties", [(name, str(it.__doc__)) for name, it in properties.items()])
    for name, method in public.items():
        if inspect.isfunction(method) and method.__doc__:
            yield f"#### `{cls.__name__}.{name}`"
            yield _signature(name, method)
            yield from _docstring(method)


def _signature(name: str, value: Any) -> str:
    signature = inspect.signature(value, eval_str=True)
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    written = str(signature.replace(parameters=parameters)).removesuffix(" -> None")
    written = name + re.sub(r"(?:\w+\.)+(?=[A-Z])", "", written)  # a type needs no module
    if len(written) > _LONGEST_SIGNATURE:
        head, _, rest = written.partition("(")
        listed, _, result = rest.rpartition(")")
        lines = re.split(r", (?=[*/]|\w+:)", listed)
        written = "".join([f"{head}(\n", *(f"    {line},\n" for line in lines), f"){result}"])
    return f"```python\n{written}\n```"


def _docstring(value: Any) -> Iterator[str]:
    for section in griffe.Docstring(inspect.getdoc(value) or "").parse("google", warnings=False):
        if section.kind == "text":
            yield section.value
        else:
            items = [(getattr(it, "name", it.annotation), it.description) for it in section.value]
            yield _list(_LISTS[section.kind.value], items)


def _list(title: str, items: list[tuple[str, str]]) -> str:
    lines = [f"- `{name}`: {' '.join(words.split())}" for name, words in items]
    return "\n".join([f"{title}:\n", *lines])
