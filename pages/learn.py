"""The course: an overview, or one screen of a lesson."""

from ufpm_ui.learn import lessons
from ufpm_ui.learn.lesson_parts import show_part
from ufpm_ui.shell.frame import use_style
from walkthroughs.lessons import course

use_style("lessons")
position = lessons.current_position()
lessons.follow_clicker(position)
if position.lesson:
    lessons.show_bar(position)
    show_part(course()[position.lesson], position.part, position.key)
else:
    lessons.show_overview()
