"""A student who works a building exercise from the definitions, makes slips, and follows them through.

Nothing here uses the reference engine or the marker.
"""

from dataclasses import dataclass, field
from fractions import Fraction

# A smaller error would pass for rounding.
VISIBLE = Fraction(1, 100)
SUFFIX_FACTOR, OWN_FACTOR = ("cuf-star", "tube-s"), ("tube-p", "blimp")


@dataclass(eq=False)
class Node:
    """In a UF-tree or an FP-tree, `amount` is the count or s, and `factor` the probability."""

    item: str = ""
    parent: "Node | None" = None
    amount: Fraction = Fraction(0)
    factor: Fraction = Fraction(0)
    children: list = field(default_factory=list)

    def below(self):
        return [node for child in self.children for node in (child, *child.below())]

    def above(self):
        return [*self.parent.above(), self.parent] if self.parent.parent else []


def nth_highest(values, n):
    return [*sorted(values, reverse=True), 0, 0, 0][n - 1]


class Student:
    """Makes each named slip at that turn among its chances. `chances` counts those of each name."""

    def __init__(self, problem, turns=None):
        self.problem, self.turns, self.chances = problem, turns or {}, {}
        self.key, self.minsup = problem.algorithm.key, problem.task.minsup
        self.exact = self.key in ("fp-growth", "uf")
        self.task, self.slipped_in = "", []

    def slips(self, name, possible=True):
        if possible:
            self.chances[name] = self.chances.get(name, 0) + 1
            if self.turns.get(name) == self.chances[name] - 1:
                self.slipped_in.append(self.task)
                return True
        return False

    def value(self, right, **wrong):
        for name, value in wrong.items():
            if self.slips(name.replace("_", "-"), value is not None and abs(value - right) >= VISIBLE):
                return value
        return right

    def cap(self, node):
        return node.amount * node.factor if self.exact else node.amount

    def insert(self, root, parent, item, amount, factor, pruning=False):
        same = [child for child in parent.children if child.item == item]
        node = next((child for child in same if not self.exact or child.factor == factor), None)
        others = [other for other in root.below() if other.item == item and other.parent is not parent]
        if self.task == "candidates":
            pass
        elif self.slips("paths-not-merged" if pruning else "merge-missed", node):
            node = None
        elif self.slips("item-alone", same and not node):
            node = same[0]
        elif not pruning and self.slips("other-branch", others):
            node = others[0]
        elif not pruning and self.slips("from-the-root", parent is not root):
            return self.insert(root, root, item, amount, factor)
        if node is None:
            parent.children.append(Node(item, parent, amount, factor))
            return parent.children[-1]
        old, total, largest = node.amount, node.amount + amount, max(node.factor, factor)
        if self.task == "candidates":
            node.amount, node.factor = total, largest
        elif self.exact:
            node.amount = self.value(total, not_added=old)
        else:
            node.amount = self.value(total, cap_replaced=amount, larger_cap=max(old, amount), not_added=old)
            node.factor = self.value(
                largest,
                factors_summed=node.factor + factor,
                factor_replaced=factor,
                factor_unchanged=node.factor,
            )
        return node

    def entering(self, row):
        """Each item's amount and factor."""
        ps = list(row.values())
        top, second, third = (nth_highest(ps, n) for n in (1, 2, 3))
        if self.exact:
            return [(Fraction(1), p) for p in ps]
        if self.key.startswith("cuf"):
            whole = self.value(top * (second or 1), highest_alone=top)
            bronze = self.value(third, second_for_third=second) if self.key == "cuf-star" else 0
        values = []
        for position, p in enumerate(ps):
            before, others = ps[:position], ps[:position] + ps[position + 1 :]
            highest = max(before, default=1)
            if self.key.startswith("cuf"):
                values.append((self.value(whole, item_cap=p * highest if before else None), bronze))
                continue
            cap = self.value(
                p * highest,
                parent=p * before[-1] if before else None,
                whole_transaction=p * max(others, default=1),
                transaction_cap=top * (second or 1),
                probability_alone=p,
            )
            factor = 0
            if self.key == "tube-s":
                wrong = {
                    "highest_for_second": nth_highest(before, 1),
                    "second_of_whole": second,
                    "own_for_second": p,
                }
                factor = self.value(nth_highest(before, 2), **wrong)
            elif self.key in OWN_FACTOR:
                factor = self.value(p, cap_for_own=cap, highest_for_own=highest if before else None)
            values.append((cap, factor))
        return values

    def build(self):
        root, rows = Node(), self.problem.rows
        rare = [item for item in self.problem.supports if sum(row.get(item, 0) for row in rows) < self.minsup]
        if self.slips("infrequent-used", rare):
            rare = []
        for row in rows:
            items = [item for item in self.problem.supports if item in row and item not in rare]
            if self.slips("item-skipped", len(items) > 1):
                del items[0]
            if self.slips("out-of-order", len(items) > 2):
                items[:2] = items[1], items[0]
            for _ in range(1 + self.slips("path-repeated", items)):
                node = root
                for item, values in zip(
                    items, self.entering({item: row[item] for item in items}), strict=True
                ):
                    node = self.insert(root, node, item, *values)
        return root

    def project(self, source, item, depth):
        root = Node()
        with_suffix = depth == 1 and self.slips("suffix-kept")
        for end in (node for node in source.below() if node.item == item and node.above()):
            node, carried = root, self.cap(end)
            if self.key == "uf" and depth == 1:
                carried = self.value(carried, suffix_probability_forgotten=end.amount)
            if self.key in SUFFIX_FACTOR and depth == 1:
                carried = self.value(carried, factor_early=carried * end.factor or None)
            elif self.key in SUFFIX_FACTOR:
                carried = self.value(carried * end.factor, factor_forgotten=carried)
            for above in end.above():
                own, other = (end, above) if self.key in SUFFIX_FACTOR else (above, end)
                amount, factor = carried, own.factor
                if self.key in OWN_FACTOR and depth > 1:
                    amount = self.value(
                        amount * factor, factor_forgotten=amount, other_factor=amount * other.factor
                    )
                elif self.key in SUFFIX_FACTOR + OWN_FACTOR and depth == 1:
                    factor = self.value(factor, other_factor=other.factor)
                amount = self.value(amount, **{"own_support" if self.exact else "own_cap": above.amount})
                node = self.insert(root, node, above.item, amount, factor)
            if with_suffix:
                self.insert(root, node, item, end.amount, end.factor)
        return root

    def sums(self, tree):
        sums = {}
        for item in self.problem.supports:
            if nodes := [node for node in tree.below() if node.item == item]:
                caps = [self.cap(node) for node in nodes]
                capped_header = self.task == "header" and not self.exact
                sums[item] = self.value(
                    sum(caps),
                    largest_alone=max(caps),
                    node_missed=sum(caps[1:]) or None,
                    probability_left_out=sum(node.amount for node in nodes) if self.exact else None,
                    support_for_header=self.problem.supports[item] if capped_header else None,
                )
        return sums

    def keeps(self, tree, item, total):
        if total < self.minsup:
            return self.slips("infrequent-kept")
        lone = max(self.cap(node) for node in tree.below() if node.item == item)
        return not self.slips(
            "tie" if total == self.minsup else "no-node-reaches" if lone < self.minsup else "sum-too-low"
        )

    def prune(self, tree, kept):
        root = Node()
        image = {tree: root}
        for node in tree.below():
            image[node] = parent = image[node.parent]
            if node.item in kept:
                image[node] = self.insert(root, parent, node.item, node.amount, node.factor, pruning=True)
        return root

    def candidates(self, tree, suffix, sums):
        for item, total in sums.items():
            if item not in suffix:
                yield {"items": [*suffix[1:], item], "value": float(total)}
                projected = self.project(tree, item, len(suffix) + 1)
                kept = {one: s for one, s in self.sums(projected).items() if self.keeps(projected, one, s)}
                yield from self.candidates(self.prune(projected, kept), (*suffix, item), kept)

    def written(self, tree):
        nodes = [tree, *tree.below()]

        def values(node):
            if self.key in ("fp-growth", "cuf", "puf"):
                return [float(node.amount)]
            pair = (node.factor, node.amount) if self.exact else (node.amount, node.factor)
            return [float(value) or None for value in pair]

        return [
            {"parent": nodes.index(node.parent), "item": node.item, "values": values(node)}
            for node in nodes[1:]
        ]

    def answer(self):
        self.task = "tree"
        tree = self.build()
        self.task = "header"
        header = [{"items": [item], "value": float(total)} for item, total in self.sums(tree).items()]
        answer = {"tree": {"nodes": self.written(tree)}, "header": {"rows": header}}
        if not self.problem.projected:
            return answer
        self.task = "projection"
        projected = self.project(tree, self.problem.projected, 1)
        self.task = "pruning"
        sums = self.sums(projected)
        kept = {item: total for item, total in sums.items() if self.keeps(projected, item, total)}
        pruned = self.prune(projected, kept)
        self.task = "candidates"
        judged = [
            {"items": [item], "value": float(total), "kept": item in kept} for item, total in sums.items()
        ]
        return answer | {
            "projection": {"nodes": self.written(projected)},
            "pruning": {"rows": judged, "nodes": self.written(pruned)},
            "candidates": {"rows": list(self.candidates(pruned, (self.problem.projected,), kept))},
        }


def answer_with(problem, name, generator):
    """An answer with this slip made once. None if the table gives it no chance, or it leaves no trace."""
    careful = Student(problem)
    right = careful.answer()
    if name not in careful.chances:
        return None
    answer = Student(problem, {name: generator.randrange(careful.chances[name])}).answer()
    return None if answer == right else answer
