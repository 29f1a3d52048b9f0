"""The Reference page, from the templates in content/reference/. Its facts are the running example's."""

from functools import cache
from urllib.parse import urlencode

from walkthroughs.lessons import refinements
from walkthroughs.lessons.data import Data
from walkthroughs.lessons.facts import facts
from walkthroughs.lessons.templates import CONTENT, fill
from walkthroughs.steps.errata import ERRATA, Erratum
from walkthroughs.steps.places import Places
from walkthroughs.steps.text.glossary import GLOSSARY

SECTIONS = {
    "formulas": "Formulas",
    "glossary": "Glossary",
    "refinements": "Refinements",
    "sources": "Sources",
    "errors": "Errors in the sources",
}


def template(section: str) -> str:
    return (CONTENT / "reference" / f"{section}.html").read_text(encoding="utf-8")


@cache
def section_html(section: str) -> str:
    more = {"glossary": GLOSSARY, "errata": ERRATA, "step_of": _step_of, "refinements": refinements}
    return fill(template(section), facts(Data("thesis")), more)


def _step_of(erratum: Erratum) -> str:
    """A link to the step that shows the right value."""
    place = ",".join(map(str, erratum.place(Places(facts(Data(erratum.example)).items))))
    query = {"data": f"example:{erratum.example}", "algorithm": erratum.algorithm, "place": place}
    return f"steps?{urlencode(query)}"
