"""The course: an overview, or one screen of a lesson."""

from ufpm_ui import lessons
from ufpm_ui.frame import use_style
from ufpm_ui.lesson_parts import show_part
from walkthroughs.lessons import course

use_style("lessons")
position = lessons.current_position()
lessons.follow_clicker(position)
if position.lesson:
    lessons.show_bar(position)
    show_part(course()[position.lesson], position.part, position.key)
else:
    lessons.show_overview()
