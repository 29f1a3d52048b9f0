import base64
import random
import zlib

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from ufpm_core import InputError, read
from ufpm_core.generate import generate
from walkthroughs.calls import links


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text)).decode()


def test_a_stored_version_1_link_opens():
    rows = list(
        links.decode("1.eNqLrlZKL0pNzVMoSU1UsjLQM9VRiik1NzJNiik1tTQ3U7Iy1DOo1akGIlR1Rqa1sQAk1hHZ").rows()
    )
    assert rows == list(read([{"green tea": 0.5, "牛奶": 1}, {}, {"green tea": 0.25}]).rows())


def test_a_stored_version_2_link_opens_with_its_ids():
    database = links.decode(
        "2.eNqrVspMKVayilYKMTQwUNJRskmyiyk1NzJNUorVUSrKLwfJVSslKlkZ6JnW6oBZhnoGOkpJIBEj09rYWgBYCRGv"
    )
    assert database.ids == ("T100", "<b>牛")
    assert list(database.rows()) == [{"a": 0.5}, {"a": 1, "b": 0.25}]


def test_only_data_with_ids_needs_version_2():
    database = read([{"a": 0.5}, {"b": 1}])
    assert links.encode(database).startswith("1.")
    assert links.decode(links.encode(database.with_ids(["x", "y"]))).ids == ("x", "y")


def test_round_trip():
    cases = [random_case(seed)[0] for seed in range(50)] + [[dict.fromkeys(AWKWARD_NAMES, 0.1 + 0.2)]]
    for database in map(read, cases):
        assert list(links.decode(links.encode(database)).rows()) == list(database.rows())


def test_examples_go_by_name_and_large_data_has_no_link():
    assert links.encode(read(list(read("example:blimp").rows()))) == "example:blimp"
    assert links.encode(generate(1500, 100, 8, seed=1)) is None


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("", "damaged"),
        ("1.", "damaged"),
        ("1.é", "damaged"),
        ("3.abcd", "newer"),
        ("2.abcd", "damaged"),
        ("2" + packed(b'[{"a": 1}]')[1:], "damaged"),
        ("2" + packed(b'{"ids": [[]], "rows": [{"a": 1}]}')[1:], "damaged"),
        ("2" + packed(b'{"ids": ["x"], "rows": "README.md"}')[1:], "damaged"),
        ("example:none", "no example"),
        ("1." + "A" * 20_000, "more data"),
        (packed(b"[" + b" " * 5_000_000 + b"]"), "more data"),
        (packed(b"[" * 100_000), "damaged"),
        (packed(b'"README.md"'), "damaged"),
        (packed(b'[{"a": 2}]'), "2"),
        (packed(b'[{"a": [1]}]'), "a"),
        (packed(b'[{"\\ud800": 1}]'), "control character"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_links_name_the_cause(word, cause):
    with pytest.raises(InputError, match=cause):
        links.decode(word)


def test_fuzzed_links_give_the_right_data_or_an_error():
    refused = 0
    for seed in range(1500):
        chance = random.Random(seed)
        database = read(random_case(seed % 20)[0])
        word = links.encode(database)
        at = chance.randrange(len(word))
        damaged = (
            word[:at] + chance.choice(["", "A", "_", "%", " ", ")"]) + word[at + chance.choice([0, 1, 999]) :]
        )
        try:
            assert list(links.decode(damaged).rows()) == list(database.rows())
        except InputError:
            refused += 1
    assert refused > 1000
