"""From the reference engine's events to what a person sees.

>>> walkthrough = walk("example:thesis", algorithm="puf")
>>> print(walkthrough.steps[14].text)
No e stands below d yet, so it gets a new node.
item cap: e × highest before it = 0.61 × 0.44 = 0.2684
"""

from walkthroughs.steps.model import Walkthrough
from walkthroughs.walking import walk

__all__ = ["Walkthrough", "walk"]
