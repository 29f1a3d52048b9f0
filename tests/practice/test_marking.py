"""Marking a tree that a student has built, as a good examiner would."""

import json
import random
from collections import Counter

import pytest

from tests.oracle import AWKWARD_NAMES, random_case
from tests.practice.student import Student
from ufpm_core import InputError, LimitError
from walkthroughs import walk
from walkthroughs.practice import LEVELS, exercise
from walkthroughs.practice.building import BUILT, TASKS, mark, model_answer, problem
from walkthroughs.practice.feedback import FEEDBACK

SEEDS = range(200)
# The item that each of the first seeds is projected on.
PROJECTED = {
    "fp-growth": "defdefdefded",
    "uf": "cefdefceddef",
    "cuf": "defdeededdee",
    "cuf-star": "defdefdefdef",
    "puf": "defdeedefdef",
    "tube-s": "deedefdefdef",
    "tube-p": "defdefdefdef",
    "blimp": "defdefdefdef",
}


def seeded(algorithm, seed, level=None):
    given = exercise(algorithm, seed, level or list(LEVELS)[seed % len(LEVELS)])
    return problem(given.database, given.minsup, algorithm)


def faults_of(marks):
    return [(task, fault) for task, marked in marks.items() for fault in marked.faults]


def lost(marks):
    return {task: marked.out_of - marked.earned for task, marked in marks.items() if marked.faults}


@pytest.mark.parametrize("algorithm", BUILT)
def test_the_model_answer_scores_full_marks_and_a_slip_costs_once_and_is_named(algorithm):
    """On each seed the student makes the slip that has been made least so far."""
    made, possible = Counter(), set()
    for seed in SEEDS:
        given, generator = seeded(algorithm, seed), random.Random(seed)
        careful = Student(given)
        right = careful.answer()
        marks = mark(given, right if seed % 2 else model_answer(given))
        assert {task: marked.share for task, marked in marks.items()} == dict.fromkeys(TASKS, 1)
        possible |= careful.chances.keys()
        for name in sorted(careful.chances, key=made.__getitem__):
            student = Student(given, {name: generator.randrange(careful.chances[name])})
            answer = student.answer()
            # A slip that leaves nothing to project gets no credit for projecting nothing.
            if answer != right and answer["projection"]["nodes"]:
                made[name] += 1
                faults = faults_of(mark(given, answer))
                found = [(task, fault.cost, name in fault.mistakes) for task, fault in faults]
                assert found == [(*student.slipped_in, 1, True)], (seed, name, faults)
                assert FEEDBACK[faults[0][1].mistake] in faults[0][1].says
                break
    assert made.keys() == possible


@pytest.mark.parametrize("algorithm", BUILT)
def test_the_candidates_are_the_miner_s_on_any_data_and_in_any_order(algorithm):
    for seed in range(6):
        rows, minsup = random_case(seed, 1 if algorithm == "fp-growth" else None)
        names = dict(zip("abcde", AWKWARD_NAMES, strict=False))
        rows = [{names[item]: p for item, p in row.items() if item in names} for row in rows]
        rows, order = [row for row in rows if row][:12], ("name", "support")[seed % 2]
        given = problem(rows, minsup, algorithm, order)
        answer = model_answer(given)
        assert not faults_of(mark(given, json.loads(json.dumps(answer))))
        assert not faults_of(mark(given, Student(given).answer()))
        if given.projected:
            listed = {frozenset([given.projected, *row["items"]]) for row in answer["candidates"]["rows"]}
            steps = walk(rows, minsup, algorithm, order, only=[given.projected]).steps
            assert listed == {
                frozenset(one.itemset) for one in steps[-1].event.verdicts if len(one.itemset) > 1
            }


def shuffled(nodes, generator):
    """The same tree, drawn in another order."""
    new, drawn = {0: 0}, []
    while len(drawn) < len(nodes):
        number = generator.choice(
            [n for n, node in enumerate(nodes, 1) if n not in new and node["parent"] in new]
        )
        drawn.append({**nodes[number - 1], "parent": new[nodes[number - 1]["parent"]]})
        new[number] = len(drawn)
    return drawn


@pytest.mark.parametrize("algorithm", ["uf", "tube-s"])
def test_the_order_of_siblings_does_not_matter_however_wrong_the_tree(algorithm):
    for seed in range(12):
        given, generator = seeded(algorithm, seed), random.Random(seed)
        nodes = model_answer(given)["tree"]["nodes"]
        for _ in range(seed % 4):
            number = generator.randrange(len(nodes))
            nodes[number] = {**nodes[number], "parent": generator.randint(0, number)}
            generator.choice(nodes)["values"][0] += 0.1
        marks = [
            mark(given, {"tree": {"nodes": shuffled(nodes, generator)}}, ["tree"])["tree"] for _ in range(3)
        ]
        assert len({tuple(fault.says for fault in marked.faults) for marked in marks}) == 1
        assert (marks[0].share == 1) == (seed % 4 == 0)


def test_a_slip_is_told_with_its_working_and_leads_to_its_step():
    given = problem("example:thesis", 2, "tube-s")
    answer = model_answer(given)
    # The item cap of d in t3 is 0.68 × 0.7 = 0.476; with its parent's probability it is 0.34.
    answer["tree"]["nodes"][3]["values"][0] -= 0.476 - 0.34
    marks = mark(given, answer)
    ((_, fault),) = faults_of(marks)
    assert fault.says.startswith(
        "The cap of a – b – c – d is 1.9855, not 1.8495. It went wrong with t3, as 0.68 × 0.5. You took the"
    )
    assert (fault.nodes, marks["tree"].nodes[3].should, marks["tree"].earned) == ([4], ["1.9855", ""], 15)
    walkthrough = walk()
    event = walkthrough.steps[walkthrough.index_at(fault.place)].event
    assert (event.transaction, event.item) == (2, "d")


def test_an_error_of_arithmetic_in_a_transaction_cap_costs_once():
    given = problem([{"a": 0.8, "b": 0.7, "c": 0.5}, {"a": 0.5, "b": 0.4}], 0.1, "cuf")
    nodes = [{"parent": n, "item": "abc"[n], "values": [cap]} for n, cap in enumerate([0.74, 0.74, 0.54])]
    (fault,) = mark(given, {"tree": {"nodes": nodes}}, ["tree"])["tree"].faults
    assert (fault.cost, fault.mistake, fault.nodes) == (1, "", [1, 2, 3])


def test_two_slips_cost_two_and_the_rest_follows():
    given = seeded("tube-s", 4, "medium")
    answer = Student(given, {"infrequent-used": 0}).answer()
    answer["header"]["rows"][-1]["value"] += 0.3
    marks = mark(given, answer)
    assert lost(marks) == {"tree": 1, "header": 1}
    assert marks["projection"].followed


@pytest.mark.parametrize(
    ("algorithm", "seed", "turns"),
    [
        # The likeliest single slip is neither of those that were made.
        ("fp-growth", 41, {"item-skipped": 4, "merge-missed": 6}),
        ("fp-growth", 57, {"merge-missed": 0, "out-of-order": 0, "from-the-root": 4}),
        # Two in one transaction.
        ("fp-growth", 26, {"item-skipped": 4, "out-of-order": 4}),
        ("uf", 29, {"infrequent-used": 0, "out-of-order": 0}),
        ("tube-p", 13, {"infrequent-used": 0, "item-skipped": 1, "probability-alone": 10}),
    ],
)
def test_slips_that_hide_each_other_cost_one_each(algorithm, seed, turns):
    given = seeded(algorithm, seed)
    assert lost(mark(given, Student(given, turns).answer())) == {"tree": len(turns)}


def test_slips_that_leave_little_to_do_leave_the_marks_of_that_little():
    given = seeded("fp-growth", 52)
    marked = mark(given, Student(given, {"path-repeated": 2, "from-the-root": 7}).answer())["projection"]
    assert [fault.says for fault in marked.faults] == [
        "Your earlier mistakes left work for only 2 of these 5 marks."
    ]
    assert marked.earned == 2


def test_work_on_a_tree_with_many_slips_still_gets_its_credit():
    given = seeded("puf", 4, "medium")
    halved = [{item: p / 2 for item, p in row.items()} for row in given.rows]
    answer = Student(problem(halved, given.task.minsup / 2, "puf")).answer()
    marks = mark(given, answer, ["tree", "header"])
    assert (marks["tree"].share, marks["header"].share, marks["header"].followed) == (0, 1, True)


def test_the_answer_stands_over_the_student_s_own_tree():
    given = problem([{"a": 1, "b": 1, "c": 1}, {"a": 1, "d": 1}, {"e": 1}], 1, "fp-growth")
    drawn = [(0, "a", 3), (1, "b", 1), (0, "d", 1), (2, "e", 1), (3, "b", 1)]
    nodes = [{"parent": parent, "item": item, "values": [count]} for parent, item, count in drawn]
    notes = mark(given, {"tree": {"nodes": nodes}}, ["tree"])["tree"].nodes
    assert [(note.parent, note.item, note.state, *note.should) for note in notes] == [
        (0, "a", "wrong", "2"),
        (1, "b", "right", ""),
        (0, "d", "misplaced", ""),
        (2, "e", "misplaced", ""),
        (3, "b", "extra"),
        (2, "c", "missing", "1"),
        (1, "d", "belongs here", "1"),
        (0, "e", "belongs here", "1"),
    ]


def test_a_skipped_item_is_drawn_with_all_that_belongs_below_it():
    nodes = [{"parent": 0, "item": "c", "values": [0.28]}, {"parent": 1, "item": "d", "values": [0.56]}]
    marked = mark(seeded("puf", 7, "easy"), {"tree": {"nodes": nodes}}, ["tree"], through=1)["tree"]
    assert (marked.earned, marked.out_of) == (2, 3)
    assert [(note.parent, note.item, note.state, *note.should) for note in marked.nodes] == [
        (0, "c", "misplaced", ""),
        (1, "d", "misplaced", ""),
        (0, "b", "missing", "0.7"),
        (3, "c", "belongs here", "0.28"),
        (4, "d", "belongs here", "0.56"),
    ]


def redrawn(nodes, notes):
    """After removing the extra and misplaced nodes, adding the dashed ones and copying the values."""
    new, drawn = [0], []
    for number, note in enumerate(notes):
        if note.state in ("extra", "misplaced"):
            new.append(new[note.parent])
            continue
        values = [
            nodes[number]["values"][field] if not text else None if text == "–" else float(text)
            for field, text in enumerate(note.should)
        ]
        drawn.append({"parent": new[note.parent], "item": note.item, "values": values})
        new.append(len(drawn))
    return drawn


@pytest.mark.parametrize("algorithm", BUILT)
@pytest.mark.parametrize("task", ["tree", "projection"])
def test_following_the_drawing_gives_full_marks(algorithm, task):
    for seed in range(12):
        given, generator = seeded(algorithm, seed), random.Random(seed)
        new, nodes = [0], []
        for node in model_answer(given)[task]["nodes"]:
            parent, slip = new[node["parent"]], generator.choice(["skipped", "moved", "renamed", *[""] * 6])
            if slip != "skipped":
                item = generator.choice(given.order) if slip == "renamed" else node["item"]
                above = generator.randint(0, len(nodes)) if slip == "moved" else parent
                nodes.append({**node, "parent": above, "item": item})
            new.append(parent if slip == "skipped" else len(nodes))
        notes = mark(given, {task: {"nodes": nodes}}, [task])[task].nodes
        assert not faults_of(mark(given, {task: {"nodes": redrawn(nodes, notes)}}, [task])), seed


def test_a_tree_is_checked_after_each_transaction():
    given = seeded("puf", 2, "medium")
    first = problem(given.rows[:1], "0.01", "puf")
    assert set(first.order) <= set(given.order), "the first transaction has no infrequent item"
    answer = {"tree": model_answer(first)["tree"]}
    assert not mark(given, answer, ["tree"], through=1)["tree"].faults
    assert mark(given, answer, ["tree"], through=2)["tree"].faults


def test_values_rounded_to_two_places_are_right():
    given = seeded("tube-p", 5, "hard")
    answer = json.loads(
        json.dumps(model_answer(given)), parse_float=lambda text: round(float(text) + 1e-9, 2)
    )
    assert answer != model_answer(given)
    assert not faults_of(mark(given, answer))


@pytest.mark.parametrize("algorithm", BUILT)
def test_little_work_earns_little(algorithm):
    for seed in range(6):
        given = seeded(algorithm, seed)
        right = model_answer(given)
        assert {marked.earned for marked in mark(given, {}).values()} == {0}
        marks = mark(given, {"tree": right["tree"]})
        assert [marked.earned for marked in marks.values()][1:] == [0] * 4
        # One node, and all that follows from it without a slip.
        sketch = problem([{item: given.rows[0].get(item, 1) for item in given.order[:1]}], "0.01", algorithm)
        marks = mark(given, Student(sketch).answer())
        assert max(marked.earned for marked in marks.values()) <= 1


def test_a_task_whose_source_is_not_set_starts_from_the_right_one():
    given = seeded("puf", 1, "medium")
    answer = Student(given, {"probability-alone": 3}).answer()
    assert lost(mark(given, answer)) == {"tree": 1}
    assert lost(mark(given, answer, ["header"])) == {"header": 1}


def test_any_well_formed_answer_is_marked():
    for seed in range(60):
        given, generator = seeded(BUILT[seed % len(BUILT)], seed % 9), random.Random(seed)
        answer, items = model_answer(given), list(given.supports)
        for part in answer.values():
            for number, node in enumerate(part.get("nodes", ())):
                if generator.random() < 0.2:
                    node.update(parent=generator.randint(0, number), item=generator.choice(items))
                if generator.random() < 0.1:
                    node["values"][generator.randrange(len(node["values"]))] = generator.choice(
                        [None, 0, -1, 1e9]
                    )
            for row in part.get("rows", ()):
                if generator.random() < 0.2:
                    row.update(items=generator.sample(items, seed % 3), value=generator.choice([None, 0, 5]))
        for marked in mark(given, answer).values():
            assert 0 <= marked.share <= 1
            assert all(0 < node <= len(marked.nodes) for fault in marked.faults for node in fault.nodes)


@pytest.mark.parametrize(
    "answer",
    [
        [],
        {"tree": None},
        {"tree": {"nodes": [{"parent": 1, "item": "a", "values": [1]}]}},
        {"tree": {"nodes": [{"parent": 0, "item": "z", "values": [1]}]}},
        {"tree": {"nodes": [{"parent": 0, "item": "a", "values": [1, 2]}]}},
        {"tree": {"nodes": [{"parent": 0, "item": "a", "values": [float("nan")]}]}},
        {"tree": {"nodes": [{"parent": 0, "item": "a", "values": [1]}] * 500}},
        {"header": {"rows": [{"items": ["a"], "value": "1"}]}},
        {"header": {"rows": [{"items": ["a"], "value": 10**400}]}},
    ],
)
def test_a_damaged_answer_is_refused(answer):
    with pytest.raises(InputError, match="damaged"):
        mark(seeded("puf", 1), answer)


def test_what_cannot_be_built_by_hand_is_refused():
    with pytest.raises(InputError, match="UApriori has no tree"):
        problem("example:thesis", 2, "uapriori")
    with pytest.raises(InputError, match="No item reaches minsup"):
        problem("example:thesis", 9, "puf")
    with pytest.raises(LimitError, match="up to 20 transactions"):
        problem([{"a": 1}] * 21, 1, "puf")
    with pytest.raises(LimitError, match="has 80 nodes"):
        problem([dict.fromkeys("abcd", n / 20) for n in range(1, 21)], 1, "uf")
    assert problem([{"a": 1}, {"b": 1}], 1, "puf").tasks == ("tree", "header")


def test_a_stored_answer_is_marked_alike_for_ever():
    """Hand-ins hold this form, and answer the projection that was chosen. Mend the code, not the pins."""
    chosen = {key: "".join(seeded(key, seed).projected for seed in range(12)) for key in PROJECTED}
    assert chosen == PROJECTED
    answer = {
        "tree": {
            "nodes": [
                {"parent": 0, "item": "a", "values": [2.8, 0.0]},
                {"parent": 1, "item": "d", "values": [0.35, 0.0]},
                {"parent": 1, "item": "b", "values": [1.53, 0.0]},
                {"parent": 3, "item": "d", "values": [1.35, 0.8]},
            ]
        },
        "header": {
            "rows": [
                {"items": ["a"], "value": 2.8},
                {"items": ["b"], "value": 1.53},
                {"items": ["d"], "value": 1.7},
            ]
        },
        "projection": {
            "nodes": [
                {"parent": 0, "item": "a", "values": [1.7, 0.8]},
                {"parent": 1, "item": "b", "values": [1.35, 0.8]},
            ]
        },
        "pruning": {
            "rows": [
                {"items": ["a"], "value": 1.7, "kept": True},
                {"items": ["b"], "value": 1.35, "kept": True},
            ],
            "nodes": [
                {"parent": 0, "item": "a", "values": [1.7, 0.8]},
                {"parent": 1, "item": "b", "values": [1.35, 0.8]},
            ],
        },
        "candidates": {"rows": [{"items": ["b"], "value": 1.35}, {"items": ["a"], "value": 1.7}]},
    }
    assert not faults_of(mark(seeded("tube-s", 1, "easy"), answer))
