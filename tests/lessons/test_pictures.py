"""Every frame of every picture, against brute force, the thesis's equations and the reference engine."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, product
from math import ceil, prod

import pytest

from tests.oracle import all_supports
from ufpm_core import mine
from ufpm_core.model.numbers import show
from walkthroughs.lessons import large_trial, screens
from walkthroughs.lessons.course import course
from walkthroughs.lessons.data import algorithm_of
from walkthroughs.lessons.facts import facts
from walkthroughs.lessons.pictures import PICTURES
from walkthroughs.lessons.screens import home

PARTS = {f"{key}/{part.key}": part for key, lesson in course().items() for part in lesson.parts if part.steps}
close = partial(pytest.approx, abs=1e-9)


@lru_cache(maxsize=4)
def supports_of(known):
    return defaultdict(Fraction, all_supports(known.rows.values()))


def support(known, items):
    return supports_of(known)[frozenset(known.named(items))]


@lru_cache(maxsize=16)
def mined(known, algorithm):
    return mine(
        known.database, known.minsup, algorithm_of(algorithm), engine="reference", keep_candidates=True
    )


def cap_and_factor(algorithm, ps, place):
    """Equations 2.4, 2.5, 4.1 and 4.4, for the item at this place of an ordered transaction."""
    top, before, p = [*sorted(ps, reverse=True), 1, 0], [*sorted(ps[:place], reverse=True), 0, 0], ps[place]
    item_cap = p * (before[0] or 1)
    return {
        "cuf": (top[0] * top[1], None),
        "cuf-star": (top[0] * top[1], top[2]),
        "puf": (item_cap, None),
        "tube-s": (item_cap, before[1]),
        "tube-p": (item_cap, p),
        "product": (p, p),
    }[algorithm]


def chances_of(known, items):
    """The chance of each support, from every way in which the transactions can hold the itemset or not."""
    terms = [term for name in known.rows if (term := prod(known.p(name, item) for item in items))]
    chances = [Fraction(0)] * (len(terms) + 1)
    for holds in product((True, False), repeat=len(terms)):
        chances[sum(holds)] += prod(p if held else 1 - p for p, held in zip(terms, holds, strict=True))
    return chances


def check_baskets(known, picture, itemset="", only=""):
    items = set(known.named(itemset))
    assert [row["name"] for row in picture["rows"]] == (only.split() or list(known.rows))
    for drawn in picture["rows"]:
        row = known.rows[drawn["name"]]
        cells = {item: cell for item, cell in zip(picture["items"], drawn["cells"], strict=True) if cell}
        assert {item: cell["p"] for item, cell in cells.items()} == {
            item: float(p) for item, p in row.items()
        }
        assert all(
            cell["text"] == item or Fraction(cell["text"]) == row[item] for item, cell in cells.items()
        )
        holds = items and items <= set(row)
        assert drawn["adds"] == (show(prod(map(row.get, items))) if holds else None)
        assert {item for item, cell in cells.items() if cell["lit"]} == (items if holds else set())
        if drawn["working"]:
            assert sorted(map(Fraction, drawn["working"].split("×"))) == sorted(map(row.get, items))
    assert not itemset or picture["total"]["text"] == show(support(known, itemset))


def check_bars(known, picture, transaction):
    drawn = [(bar["item"], bar["p"], Fraction(bar["text"])) for bar in picture["bars"]]
    assert drawn == [(item, float(p), p) for item, p in known.rows[transaction].items()]


def check_bound_in(known, picture, transaction, itemset, algorithm="", earlier="", kept=None):
    check_bars(known, picture, transaction)
    ps = list(known.rows[transaction].values())
    *others, last = (list(known.rows[transaction]).index(item) for item in known.named(itemset))
    truth = prod(ps[place] for place in (*others, last))

    def bound_by(key):
        cap, factor = cap_and_factor(key, ps, last)
        own = {"tube-p": [ps[place] for place in others[:-1]], "product": [ps[place] for place in others]}
        factors = own.get(key, [factor] * (len(others) - 1) if factor else [])
        return cap * prod(kept or factor for factor in factors)

    results = [bound_by(algorithm), truth, abs(bound_by(algorithm) - truth)] if algorithm else [truth]
    assert [line["result"] for line in picture["equations"]] == list(map(show, results))
    areas = {"truth": truth, "bound": algorithm and results[0], "earlier": earlier and bound_by(earlier)}
    for name, value in areas.items():
        if value:
            assert abs(picture[name]["width"] * picture[name]["height"] - value) < 1e-9
            assert prod(map(Fraction, " × ".join(picture[name]["sides"]).split("×"))) == value


def check_shared(known, pictures, algorithm, itemset, item, keep=None):
    place = known.items.index(*known.named(item))
    factors = [cap_and_factor(algorithm, list(known.rows[name].values()), place)[1] for name in ("t1", "t2")]
    kept = keep and (max if keep == "larger" else min)(factors)
    for name, picture in zip(("t1", "t2"), pictures, strict=True):
        check_bound_in(known, picture, name, itemset, algorithm, kept=kept)


def check_gauges(picture, expected, threshold=None, digits=6):
    """`expected` has each row's solid and hatched value. The lengths must keep to one scale."""
    drawn = [(picture["line"]["at"], threshold)] if threshold else []
    for row, values in zip(picture["rows"], expected, strict=True):
        written = [show(Fraction(value), threshold, digits) for value in values if value is not None]
        assert [text.replace(",", "") for text in row["texts"]] == written
        drawn += [(row[bar], value or 0) for bar, value in zip(("value", "bound"), values, strict=True)]
    length, value = max(drawn)
    assert length <= 1
    assert [share * value for share, _ in drawn] == close([length * other for _, other in drawn])


def check_supports(known, picture, itemsets, most=0, judged=True):
    values = [support(known, items) for items in itemsets.split()]
    check_gauges(picture, [(value, None) for value in values], known.minsup)
    verdicts = ["frequent" if value >= known.minsup else "not frequent" for value in values]
    assert not judged or [row["verdict"] for row in picture["rows"]] == verdicts


def check_header(known, picture, algorithm, suffix):
    itemsets = ["".join(item[0] for item in row["label"][1:-1].split(",")) for row in picture["rows"]]
    assert all(len(items) == len(suffix) + 1 and set(suffix) < set(items) for items in itemsets)
    check_supports(known, picture, " ".join(itemsets))


def fate_of(known, algorithm, items):
    listed = mined(known, algorithm).candidate_list
    bounds = {frozenset(one.items): bound for one, bound in zip(listed.itemsets, listed.bounds, strict=True)}
    bound = bounds.get(frozenset(known.named(items)))
    if bound is None:
        assert len(items) == 1 or (known.bound(algorithm, items) or 0) < known.minsup
        return "pruned"
    assert len(items) == 1 or bound == close(known.bound(algorithm, items))
    return "frequent" if support(known, items) >= known.minsup else "false positive"


def check_fates(known, picture, algorithm, itemsets, most, verified=False):
    fates = {items: fate_of(known, algorithm, items) for items in itemsets.split()}
    fates = {items: fate if verified or fate == "pruned" else "candidate" for items, fate in fates.items()}
    assert [row["verdict"].replace("never generated", "pruned") for row in picture["rows"]] == [
        *fates.values()
    ]
    truths = [
        None if fate in ("pruned", "candidate") else support(known, items) for items, fate in fates.items()
    ]
    check_gauges(picture, zip(truths, map(partial(known.bound, algorithm), fates), strict=True), known.minsup)


def check_bounds(known, picture, itemset, algorithms, most):
    fates = [fate_of(known, key, itemset) for key in algorithms.split()]
    assert [row["verdict"].replace("never generated", "pruned") for row in picture["rows"]] == fates
    expected = [(support(known, itemset), known.bound(key, itemset)) for key in algorithms.split()]
    check_gauges(picture, expected, known.minsup)


def check_counts(known, picture, measure, algorithms=""):
    keys = [row["label"].lower().replace("-growth", "").replace("*", "-star") for row in picture["rows"]]
    field = measure.replace("nodes", "tree_nodes")
    check_gauges(picture, [(getattr(mined(known, key), field), None) for key in keys])


def check_contest(known, picture, algorithms, example, title):
    check_counts(known.on(example), picture, "false_positives")
    (winner,) = (row for row in picture["rows"] if not row["tone"])
    assert winner["value"] == min(row["value"] for row in picture["rows"])


def check_large_contest(known, picture, data):
    counts = large_trial.recorded(data)["false_positives"]
    check_gauges(picture, [(count, None) for count in counts.values()])
    assert (counts["product"] < counts["tube-p"]) == (data == "generated")


def check_chances(known, picture, itemsets):
    tails = [sum(chances_of(known, items)[ceil(known.minsup) :]) for items in itemsets.split()]
    check_gauges(picture, [(tail, None) for tail in tails], known.minprob, digits=3)
    assert [row["tone"] == "good" for row in picture["rows"]] == [tail >= known.minprob for tail in tails]


def check_rules(known, picture):
    pairs = [row["label"].split(" → ") for row in picture["rows"]]
    frequent = [pair for pair in combinations(known.items, 2) if support(known, pair) >= known.minsup]
    assert sorted(map(tuple, pairs)) == sorted([*frequent, *(pair[::-1] for pair in frequent)])
    confidences = [support(known, pair) / support(known, pair[:1]) for pair in pairs]
    check_gauges(picture, [(value, None) for value in confidences], known.minconf, digits=3)
    assert f" {sum(value >= known.minconf for value in confidences)} kept" in picture["title"]


def check_rule(known, picture, left, right, lift=False):
    holding, both, count = support(known, left), support(known, left + right), len(known.rows)
    columns = [(both, holding), (support(known, right) - both, count - holding)]
    for number, (part, whole) in enumerate(columns):
        words, share = picture["labels"][2 * number : 2 * number + 2]
        assert (*words["values"], share["name"]) == (
            f"{show(part)} of {show(whole)}",
            show(part / whole, digits=3),
        )
        outer, inner = (box["at"] for box in picture["boxes"][2 * number : 2 * number + 2])
        assert (inner[3] / outer[3], outer[2]) == (close(part / whole), close(whole / count - 0.01))
    assert not lift or picture["legend"][1][1].endswith(show(support(known, right) / count, digits=3))


def check_any_lattice(known, picture, tone_of):
    labels = {frozenset(label["name"].split()): label for label in picture["labels"]}
    assert len(labels) == 2 ** len(known.items) - 1
    tones = {items: label["tone"].removeprefix("set ") for items, label in labels.items()}
    assert tones == {items: tone_of(items) for items in labels}
    for items, label in labels.items():
        assert label["values"] == (
            () if tones[items] in ("dark", "unseen") else (show(support(known, items)),)
        )
    assert all(text.endswith(f": {Counter(tones.values())[tone]}") for tone, text in picture["legend"])


def check_lattice(known, picture, path=""):
    lit = [frozenset(known.named(items)) for items in path.split()]
    check_any_lattice(known, picture, lambda items: "lit" * (items in lit))


def check_closure(known, picture, size=99):
    rare = [
        items for items in known.itemsets() if support(known, items) < known.minsup and len(items) <= size
    ]

    def tone_of(items):
        if any(set(subset) < items for subset in rare):
            return "dark"
        return "unseen" if len(items) > size else "good" if support(known, items) >= known.minsup else "bad"

    check_any_lattice(known, picture, tone_of)
    if size >= len(known.items):
        assert (
            sum(bool(label["values"]) for label in picture["labels"]) == mined(known, "uapriori").candidates
        )


def check_candidates_of(known, picture, algorithm):
    tones = {"frequent": "good", "false positive": "bad", "pruned": "dark"}
    check_any_lattice(known, picture, lambda items: tones[fate_of(known, algorithm, items)])


def check_condensed_sets(known, picture, kind):
    frequent = {items: value for items, value in supports_of(known).items() if value >= known.minsup}

    def tone_of(items):
        above = [value for other, value in frequent.items() if items < other]
        chosen = {"frequent": False, "closed": frequent.get(items) not in above, "maximal": not above}[kind]
        return "unseen" if items not in frequent else "chosen" if chosen else "good"

    check_any_lattice(known, picture, tone_of)


def visible_nodes(picture):
    labels = [label for label in picture["labels"] if "node" in label["tone"] and "gone" not in label["tone"]]
    assert len({tuple(label["at"][:2]) for label in labels}) == len(labels) == len(picture["lines"])
    assert re.search(rf": {len(labels)} nodes?$", picture["title"])
    return sorted((label["name"], *label["values"]) for label in labels)


def check_tree(known, picture, algorithm, merged=99, above="", order="", only="", values=True, title=""):
    items = [item for item in known.named(order) or known.items if support(known, [item]) >= known.minsup]
    exact, trie = algorithm in ("fp-growth", "uf"), defaultdict(list)
    for name in only.split() or known.rows:
        path = [(item, known.rows[name][item]) for item in items if item in known.rows[name]]
        for level, (item, p) in enumerate(path):
            route = tuple(entry if exact else entry[0] for entry in path[: level + 1])
            held = (p, p) if exact else cap_and_factor(algorithm, [p for _, p in path], level)
            trie[item, route, level >= merged and name].append(held)

    def written(held):
        caps, factors = zip(*held, strict=True)
        if exact:
            return [
                str(len(held)) if known.data.certain else f"{show(caps[0])} ×{len(held)}".removesuffix(" ×1")
            ]
        return [show(sum(caps))] + ([] if None in factors else [show(max(factors)) if max(factors) else "–"])

    assert visible_nodes(picture) == sorted((key[0], *written(held) * values) for key, held in trie.items())
    if merged == 99 and not order and not only:
        assert len(trie) == mined(known, algorithm).tree_nodes


def check_projected(known, picture, algorithm, suffix, merged=99):
    sums = defaultdict(Fraction)
    for item, value in visible_nodes(picture):
        sums[item] += Fraction(value)
    assert sums == {item: support(known, [*suffix, item]) for item in sums}
    assert sums


def likelihoods(*ps):
    return [prod(chances) for chances in product(*((p, 1 - p) for p in ps))]


def check_areas(picture, expected):
    areas = [box["at"][2] * box["at"][3] for box in picture["boxes"]]
    assert [area / sum(areas) for area in areas] == close(expected)


def check_outcomes(known, picture, transaction):
    expected = likelihoods(*known.rows[transaction].values())
    check_areas(picture, expected)
    workings = [label["values"] for label in picture["labels"] if label["values"]]
    assert [prod(map(Fraction, working.split("×"))) for working, _ in workings] == expected
    assert [result for _, result in workings] == [f"= {show(p)}" for p in expected]


def check_worlds(known, picture, itemset=""):
    expected = likelihoods(*(p for row in known.rows.values() for p in row.values()))
    check_areas(picture, expected)
    assert [Fraction(*label["values"]) for label in picture["labels"] if not label["name"]] == expected
    if itemset:
        tones = [f"basket {tone}" for tone, _ in picture["legend"]]
        counted = [tones.index(box["tone"]) for box in picture["boxes"]]
        assert sum(p * count for p, count in zip(expected, counted, strict=True)) == support(known, itemset)


def check_histogram(known, picture, itemset):
    expected = chances_of(known, itemset)
    heights = Counter()
    for box in picture["boxes"]:
        heights[box["at"][0]] += box["at"][3]
    assert [height / heights.total() for _, height in sorted(heights.items())] == close(expected)
    written = [label["values"][0].lstrip("≈") for label in picture["labels"] if label["tone"] == "over"]
    assert all(
        abs(Fraction(text) - p) <= Fraction(1, 2000) for text, p in zip(written, expected, strict=True)
    )
    mean = picture["labels"][-1]
    assert mean["values"] == (show(support(known, itemset)),)
    assert mean["at"][0] * len(expected) - 0.5 == close(support(known, itemset))


def check_piles(known, picture, itemset):
    check_histogram(known, picture, itemset)


def check_distribution(known, picture, itemset, tail=False):
    check_histogram(known, picture, itemset)
    assert not tail or sum(box["tone"] == "light" for box in picture["boxes"]) == known.minsup


@pytest.fixture
def checked(monkeypatch):
    """Each picture that is made goes to its check. Gives the names of those that were made."""
    made = []

    def checking(name, make, known, *arguments, **options):
        picture = make(known, *arguments, **options)
        globals()[f"check_{name}"](known, picture, *arguments, **options)
        made.append(name)
        return picture

    for name, make in PICTURES.items():
        monkeypatch.setitem(PICTURES, name, partial(checking, name, make))
    screens.screen.cache_clear()
    return made


@pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)
def test_every_frame_shows_true_numbers_and_its_claims_hold(part, checked):
    frames = prod(len(handle.values) for handle in part.handles) * len(part.steps)
    assert len(screens.screen(part)["frames"]) == frames <= len(checked)


def test_home_shows_true_numbers(checked):
    home()
    assert "tree" in checked


def test_the_uf_tree_has_51_nodes_beside_16():
    step = PARTS["uf-tree/size"].steps[-1]
    assert [len(visible_nodes(one)) for one in screens.frame(step, facts(step.data))["pictures"]] == [51, 16]


def test_the_record_of_the_large_trial_is_what_mining_gives():
    assert large_trial.recorded("generated") == large_trial.on_generated_data()
