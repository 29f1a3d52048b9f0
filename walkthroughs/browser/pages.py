"""The pages, by the name in their address, with their titles. A page's component has the same name."""

PAGES = {
    "home": "Home",
    "learn": "Lessons",
    "steps": "Step through",
    "practice": "Practice",
    "compare": "Compare",
    "data": "Data",
    "large": "Large files",
    "worksheets": "Worksheets",
    "reference": "Reference",
}
APP_ONLY = ("large", "worksheets")
