"""Two or three algorithms in one player, aligned by the places of their steps."""

from walkthroughs.compare.together.merge import MOST_TREES, walk_together, with_trees

__all__ = ["MOST_TREES", "walk_together", "with_trees"]
