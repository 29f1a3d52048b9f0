import json
from itertools import combinations

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from ufpm_core import InputError, mine, read
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis import explain
from ufpm_core.analysis.threshold_checks import judgement
from ufpm_core.reference import events
from walkthroughs import walk
from walkthroughs.browser import payload
from walkthroughs.compare import why
from walkthroughs.compare.together import walk_together
from walkthroughs.steps.model import TreeView, at

UNCERTAIN = [key for key in TAUGHT if ALGORITHMS[key].family.builds_tree and key != "fp-growth"]
TRIOS = list(combinations(UNCERTAIN, 3))


def shown(look):
    """Each visible node's path, with its entry."""
    tree = look.view
    entries = {node: at(history, look.time) for node, history in enumerate(tree.histories) if node}
    return {tuple(tree.items[n] for n in tree.path(node)): entry for node, entry in entries.items() if entry}


def texts(look):
    return sorted((path, entry.texts) for path, entry in shown(look).items())


@pytest.mark.parametrize("seed", range(12))
def test_each_tree_is_its_algorithms_own_at_every_place(seed):
    rows, minsup = random_case(seed) if seed % 3 else ("example:thesis", 2.2)
    keys, order = TRIOS[seed * 7 % len(TRIOS)], ("name", "support")[seed % 2]
    joint = walk_together(rows, minsup, keys, order)
    singles = [{step.place: step for step in walk(rows, minsup, key, order).steps} for key in keys]
    assert [step.place for step in joint.steps] == sorted({place for own in singles for place in own})
    for step in joint.steps:
        if not isinstance(step.stage[0].view, TreeView):
            continue
        for look, own in zip(step.stage, singles, strict=True):
            if step.place in own:
                assert texts(look) in [
                    texts(o) for o in own[step.place].stage if isinstance(o.view, TreeView)
                ]
        header = step.tables[0].view
    counts = [int(history[0].texts[-1]) for history in header.histories]
    assert counts == [mine(rows, minsup, key, order).candidates for key in keys]
    assert len(json.loads(payload(joint))["steps"]["place"]) == len(joint.steps)


@pytest.mark.parametrize("keys", [("cuf-star", "tube-s", "tube-p"), ("cuf", "tube-p"), ("tube-p", "blimp")])
def test_just_the_caps_that_differ_are_marked(keys):
    marked = 0
    for step in walk_together(algorithms=keys).steps:
        trees = [
            shown(look)
            for look in step.stage
            if isinstance(look.view, TreeView) and "stopped" not in look.keys
        ]
        for tree in trees:
            for path, entry in tree.items():
                alike = sum(path in other and other[path].texts[0] == entry.texts[0] for other in trees)
                assert entry.state in ("dropped", "differs" if alike == 1 < len(trees) else "")
                marked += entry.state == "differs"
    assert bool(marked) == ("blimp" not in keys)


def test_it_says_where_one_prunes_and_another_goes_on():
    steps = walk_together(algorithms=["cuf", "tube-p"]).steps
    [parting] = [step for step in steps if step.caption.startswith("They part at {e,d,a}")]
    assert "Tube-P prunes it, while CUF goes on" in parting.caption
    assert "Tube-P: 1.74473 < minsup 2" in parting.text
    assert parting.stop
    [opening] = [step for step in steps if step.trail[-1:] == ("{b,a}",) and step.chapter == "Mine"]
    assert "Tube-P: There is no {b,a}-projected tree: {b,a} was pruned at 1.344." in opening.text
    assert [look.keys for look in opening.stage] == [(), ("stopped",)]


def test_it_marks_the_steps_where_they_differ():
    steps = walk_together(algorithms=["puf", "tube-p"]).steps
    verdicts = [step for step in steps if step.differs == "verdict"]
    assert verdicts == [step for step in steps if step.caption.startswith("They part")] != []
    # Their caps agree until the second projection.
    assert {len(step.trail) > 1 and step.chapter for step in steps if step.differs == "node"} == {"Mine"}
    assert next(step.trail for step in walk_together(algorithms=["cuf", "puf"]).steps if step.differs) == (
        "t1",
        "a",
    )
    assert not any(step.differs for step in walk_together(algorithms=["blimp", "tube-p"]).steps)


def test_parts_certain_data_and_empty_results():
    part = walk_together(only=["f"])
    assert {step.trail[0] for step in part.steps if step.chapter == "Mine" and step.trail} == {"{f}"}
    assert walk_together("example:table-2.1", algorithms=["fp-growth", "cuf"]).title == "FP-growth and CUF"
    assert "0 frequent itemsets" in walk_together(minsup=99).steps[-1].caption


@pytest.mark.parametrize("keys", [["puf"], ["puf", "uapriori"], UNCERTAIN[:4]])
def test_a_choice_that_cannot_be_shown_is_refused(keys):
    with pytest.raises(InputError):
        walk_together(algorithms=keys)


@pytest.mark.parametrize(
    ("data", "minsup", "order"), [("example:blimp", 1.1, "name"), ("example:thesis", 2, "support")]
)
def test_why_leads_to_the_step_that_decided(data, minsup, order):
    keys = [key for key in TAUGHT if key != "fp-growth"]
    itemsets = [items for size in range(1, 5) for items in combinations(read(data).items, size)]
    for itemset in itemsets[::3]:
        found = explain(data, itemset, minsup, keys, order)
        assert why.explanation_text(found).startswith("{")
        for account in found.accounts:
            told = walk(data, minsup, account.algorithm, order)
            event = told.steps[told.index_at(why.place_of(found, account))].event
            if account.fate == "skipped":
                assert (type(event), event.suffix) == (events.ProjectionSkipped, account.decided_by)
            elif account.fate == "unjoined":
                assert event.missing == account.decided_by
            elif len(account.decided_by) == 1:
                assert (type(event), event.item) == (events.ItemScanned, account.decided_by[0])
            elif account.fate != "absent":
                assert judgement(event) == account.stages[-1][:3]


def test_names_stay_text_in_a_table():
    found = explain([dict.fromkeys(AWKWARD_NAMES, 0.9)], AWKWARD_NAMES, 0.1)
    page = "".join(
        table.as_html() for table in (why.support_table(found), *why.workings(found, found.accounts[0]))
    )
    assert "<b>" not in page
    assert "&lt;b&gt;" in page
