"""Each function that the manual shows says what its parameters are."""

import inspect
import re

import pytest

from tests.test_docs import PAGES, blocks
from walkthroughs.export import export


def documented():
    names = {"export": export}
    for page in PAGES:
        for _, code in blocks(page):
            for line in re.findall(r"(?m)^from (?:ufpm_core|walkthroughs)\S* import .+", code):
                exec(line, names)
    return [thing for thing in names.values() if inspect.isfunction(thing)]


@pytest.mark.parametrize("function", documented(), ids=lambda function: function.__name__)
def test_every_parameter_is_described(function):
    text = inspect.getdoc(function) or ""
    described = {*re.findall(r"`(\w+)[`=]", text), *re.findall(r"(?m)(?:^|, ) *(\w+)(?=(?:, \w+)*: )", text)}
    parameters = inspect.signature(function).parameters.values()
    assert {each.name for each in parameters if each.kind != each.VAR_KEYWORD} - described == set()
