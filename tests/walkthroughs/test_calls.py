"""The functions that page components call, as both hosts call them."""

import json
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from ufpm_core import InputError, read
from walkthroughs import calls
from walkthroughs.calls.settings import load, resolve, word_for
from walkthroughs.calls.steps import prepared_calls


def ask(name, content=None, **arguments):
    return json.loads(calls.answer(name, arguments, content))


@pytest.mark.parametrize(
    "name", ["", "steps", "steps.walk", "steps.walkthrough_of", "settings.load", "os.system", "..cli.main"]
)
def test_only_what_is_listed_can_be_called(name):
    with pytest.raises(InputError, match="no call"):
        calls.answer(name, {})


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("data.show", {}),
        ("data.show", {"data": 1}),
        ("data.show", {"data": "example:thesis", "more": 1}),
        ("data.read", {"choices": {}, "content": "README.md"}),
        ("data.read_grid", {"grid": {"items": ["a"], "ids": None, "rows": [["1"], [1]]}}),
        ("data.data_file", {"settings": {}, "format": "../x"}),
        ("steps.walkthrough", {"view": {"settings": {"minsup": 2}}}),
    ],
)
def test_wrong_arguments_are_refused(name, arguments):
    with pytest.raises(InputError, match="cannot take"):
        calls.answer(name, arguments)


def test_a_released_address_means_what_it_did():
    work = resolve({})
    assert (work.example, str(work.minsup), work.order, work.algorithm) == ("thesis", "2", "name", "tube-s")
    assert str(resolve({"data": "example:blimp"}).minsup) == "1.1"
    assert str(resolve({"data": word_for(read([{"x": 1}]))}).minsup) == "2"


def test_a_bad_setting_is_named_and_replaced():
    facts = ask("workspace.describe", settings={"data": "example:blimp", "order": "size", "k": "11"})
    assert facts["settings"] == {"data": "example:blimp", "minsup": "1.1", "algorithm": "tube-s"}
    assert set(facts["problems"]) == {"order", "k"}
    earlier = {"data": "example:blimp", "minsup": "3"}
    facts = ask("workspace.describe", settings={**earlier, "minsup": "lots", "order": "a,z"}, earlier=earlier)
    assert facts["settings"] == {**earlier, "algorithm": "tube-s"}
    assert facts["problems"]["minsup"].endswith("It is still 3.")
    assert "no item 'z'" in facts["problems"]["order"]


def test_an_examples_order_outlasts_an_edit_that_removes_items():
    settings = ask("workspace.describe", settings={"data": "example:han"})["settings"]
    assert settings["order"] == "f,c,a,b,m,p"
    for rows, order in (([{"a": 1, "f": 1}], "f,a"), ([{"x": 1}], "support")):
        facts = ask("workspace.describe", settings={**settings, "data": word_for(read(rows))})
        assert (facts["settings"]["order"], facts["problems"]) == (order, {})


def test_switching_minsups_unit_never_moves_the_threshold():
    def other(rows, minsup):
        settings = {"data": word_for(read([{"a": 1}] * rows)), "minsup": minsup}
        return ask("workspace.describe", settings=settings)["otherMinsup"]

    assert other(8, "1") == {"shown": "= 12.5%", "text": "12.5%"}
    assert other(8, "12.5%") == {"shown": "= 1", "text": "1"}
    assert other(3, "2") == {"shown": "≈ 66.6667%", "text": None}


def test_the_text_and_the_grid_read_back_as_the_data():
    cases = [read(random_case(seed)[0]) for seed in range(30)]
    cases.append(read([dict.fromkeys(AWKWARD_NAMES, 0.25), {}]).with_ids(["<b>", "T 2"]))
    for database in cases:
        shown = ask("data.show", data=word_for(database))
        for reply in (
            ask("data.read", text=shown["text"], choices={}),
            ask("data.read_grid", grid=shown["grid"]),
        ):
            again = load(reply["data"])
            assert (list(again.rows()), again.ids) == (list(database.rows()), database.ids)


def test_each_prepared_call_has_an_answer():
    prepared = prepared_calls({"data": "example:section-5.1"})
    assert all(calls.answer(name, arguments) for name, arguments in prepared)
    assert {name for name, _ in prepared} >= {"steps.walkthrough", "data.show"}


def test_editing_loads_nothing_that_pyodide_lacks():
    script = """
import sys
from walkthroughs.calls import answer
answer("data.read", {"text": "tid,a,b\\n1,50%,0.4\\n2,1,", "choices": {}})
answer("data.read_grid", {"grid": {"items": ["a"], "ids": None, "rows": [["50%"]]}})
for name in ("workspace.describe", "data.itemsets"):
    answer(name, {"settings": {}})
answer("workspace.random", {})
print(*{"pandas", "pyarrow", "numba", "streamlit"} & set(sys.modules), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b""


@pytest.mark.parametrize(
    ("body", "headers", "status", "said"),
    [
        (b'{"choices": {}}\na:0.5\nb:1', {"X-Ufpm-Tab": "x"}, 200, "Read 2 transactions"),
        (b'{"choices": {}}\na:0.5', {}, 403, "Forbidden"),
        (b"[]", {"X-Ufpm-Tab": "x"}, 422, "JSON object"),
        (b"\xff{", {"X-Ufpm-Tab": "x"}, 422, "JSON object"),
    ],
)
def test_the_apps_route(app_url, body, headers, status, said):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        reply = direct.open(urllib.request.Request(f"{app_url}/ufpm/call/data.read", body, headers))
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        assert (reply.status, said in reply.read().decode()) == (status, True)
