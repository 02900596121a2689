"""What a puzzle looks like: walls, marks, and notes as sentences.

It is decided here, once. The terminal, the pictures and the game's page only paint it.
"""

from kenmodel.drawing.scene.layouts import CornerClue, Layout, abridged
from kenmodel.drawing.scene.notes import instructions
from kenmodel.drawing.scene.scene import Scene, scene_of

__all__ = ["CornerClue", "Layout", "Scene", "abridged", "instructions", "scene_of"]
