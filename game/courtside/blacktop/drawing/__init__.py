"""The court as an SVG that is styled by attributes alone, for the page, a picture file or a notebook."""

from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.drawing.pieces import Piece
from courtside.blacktop.drawing.scene import Scene, Shade, court_svg, pieces_of

__all__ = ["Piece", "Scene", "Shade", "court_svg", "outcome_scene", "pieces_of"]
