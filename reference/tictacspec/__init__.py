"""The executable rules of Tic Tac Turn, tictactactic, Qubic and tic-tac-toe."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

__all__ = [
    "IllegalMove",
    "InvalidOption",
    "InvalidPosition",
    "MalformedMove",
    "Outcome",
    "Position",
    "Refusal",
    "Shot",
    "Step",
    "explain",
    "lines",
    "new_game",
    "new_position",
    "observe",
]
__version__ = "2.0.0"

if _TYPE_CHECKING:
    from tictacspec.api import (
        IllegalMove,
        InvalidOption,
        InvalidPosition,
        MalformedMove,
        Outcome,
        Position,
        Refusal,
        Shot,
        Step,
        explain,
        lines,
        new_game,
        new_position,
        observe,
    )
else:
    # The rules load at first use, since every run of pytest imports the plugin in this package.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tictacspec' has no attribute {name!r}")
        from tictacspec import api

        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
