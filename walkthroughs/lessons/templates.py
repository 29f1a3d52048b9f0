"""Content files hold Jinja templates of HTML, and Jinja expressions that name pictures."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from importlib.resources import files
from typing import Any

import jinja2
from jinja2 import meta

from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures import PICTURES, Picture

CONTENT = files("walkthroughs.lessons") / "content"


@jinja2.pass_context
def _shown(context: jinja2.runtime.Context, value: object) -> object:
    if value is None or isinstance(value, float):
        raise TypeError(f"A content file would show {value}, which is no exact number.")
    return context["show"](value) if isinstance(value, Fraction) else value


_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_shown)


@cache  # only content files are ever compiled
def _template(source: str) -> tuple[jinja2.Template, set[str]]:
    return _JINJA.from_string(source), {"show", *meta.find_undeclared_variables(_JINJA.parse(source))}


@cache
def _expression(source: str) -> Callable[..., Any]:
    return _JINJA.compile_expression(f"[{source}]", undefined_to_none=False)


def fill(source: str, known: Facts, more: Mapping[str, object] | None = None) -> str:
    """
    >>> from walkthroughs.lessons.data import Data
    >>> fill("{{ nodes('uf') }} nodes, {{ support('a') }}", Facts(Data("thesis")))
    '51 nodes, 2.93'
    """
    template, names = _template(source)
    quoted = {name: getattr(known, name) for name in names if hasattr(known, name)}
    return template.render(quoted, **(more or {})).strip()


def draw(source: str, known: Facts) -> list[Picture]:
    """`source` is calls of PICTURES, joined by commas. A call gives one picture, or a list of them."""
    made = _expression(source)({name: partial(make, known) for name, make in PICTURES.items()})
    return [picture for some in made for picture in (some if isinstance(some, list) else [some])]
