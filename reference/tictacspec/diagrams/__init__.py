"""Boards and moves as inline SVG that needs no style sheet and suits light and dark pages."""

from tictacspec.diagrams.boards import board_svg, move_svg

__all__ = ["board_svg", "move_svg"]
