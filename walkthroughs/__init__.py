"""From the reference engine's events to what a person sees.

>>> walkthrough = walk("example:thesis", algorithm="puf")
>>> walkthrough.steps[14].caption[:52]
'e: 0.61 × 0.44, the highest before it, = 0.2684. No '
"""

from walkthroughs.steps.model import Walkthrough
from walkthroughs.walking import walk

__all__ = ["Walkthrough", "walk"]
