"""Worksheets, their worked keys and question banks, from a seed or from the lecturer's own table.

>>> [name for name in Batch("puf", seed=7, variants=1).files() if "/" not in name]
['puf-worksheet-01.pdf', 'puf-key-01.pdf', 'puf-moodle.xml', 'puf-canvas-qti.zip']
"""

from walkthroughs.worksheet.batch import MAX_SEED, MAX_VARIANTS, Batch
from walkthroughs.worksheet.tasks import USUAL_MARKS

__all__ = ["MAX_SEED", "MAX_VARIANTS", "USUAL_MARKS", "Batch"]
