"""The course. A lesson is a file in content/, and every number in it is filled in from the engine.

>>> lesson = course()["uf-tree"]
>>> lesson.number, lesson.parts[0].say("{{ nodes('uf') }} nodes")
(4, '51 nodes')
"""

from walkthroughs.lessons.course import LECTURES, Lesson, Part, course

__all__ = ["LECTURES", "Lesson", "Part", "course"]
