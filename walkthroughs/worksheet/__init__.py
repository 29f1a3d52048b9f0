"""Worksheets, their worked keys and a Moodle question bank, from a seed.

>>> sorted(Batch("puf", seed=7, variants=1).files())
['puf-key-01.pdf', 'puf-moodle.xml', 'puf-worksheet-01.pdf']
"""

from walkthroughs.worksheet.batch import MAX_SEED, MAX_VARIANTS, Batch, new_seed

__all__ = ["MAX_SEED", "MAX_VARIANTS", "Batch", "new_seed"]
