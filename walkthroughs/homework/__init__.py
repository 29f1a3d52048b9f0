"""Homework with no accounts and no server: an assignment is a link, and a hand-in is a file.

>>> given = Assignment("Week 5", ("puf",), {"tree": 6}, seed=7)
>>> Assignment.from_word(given.word) == given
True
"""

from walkthroughs.homework.assignment import Assignment, student_key
from walkthroughs.homework.hand_ins import hand_in
from walkthroughs.homework.setting import OwnTable

__all__ = ["Assignment", "OwnTable", "hand_in", "student_key"]
