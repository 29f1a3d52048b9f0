"""A walkthrough as a file: the offline player, slides, a picture, DOT or LaTeX.

>>> from walkthroughs import walk
>>> figure = export(walk("example:thesis", algorithm="puf"), "svg")
>>> b"The PUF-tree is complete: 16 nodes" in figure.content()
True
"""

from walkthroughs.export.files import FORMATS, TREE_FORMATS, Export, export

__all__ = ["FORMATS", "TREE_FORMATS", "Export", "export"]
