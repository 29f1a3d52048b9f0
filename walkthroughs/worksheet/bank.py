"""The questions of a bank. A quiz may show any one of them, so each stands alone and has one fair answer."""

import hashlib
import html
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from PIL import Image

from ufpm_core.model.numbers import show
from ufpm_core.reference import events
from walkthroughs.export import picture
from walkthroughs.export.panes import Tree, pane_of
from walkthroughs.practice import SKILLS, Question, questions_of
from walkthroughs.steps.model import Look, Step
from walkthroughs.worksheet.variant import Variant

_NUMBERS_EACH_SKILL = 2
_FINEST = Fraction(5, 100_000)  # a course site may keep no more than four decimal places
_SHARPNESS, _COLOURS = 1.5, 64
_PLACINGS = ("It merges into a node that is there.", "It gets a new node.")
_NOTATION = " The {d,c}-projected tree is the one reached by projecting on d and then on c."
# The classes are those of Moodle's themes; a style on each cell would make the file several times as large.
_TABLE = 'class="table table-bordered table-sm w-auto text-center" border="1" cellpadding="6"'


class Png(NamedTuple):
    name: str
    content: bytes
    width: int  # at which to show it


@dataclass(frozen=True)
class BankQuestion:
    """`asked` is a number or a choice."""

    variant: Variant
    asked: Question
    tree: Tree | None = None  # that it depends on
    about_tree: str = ""
    png: Png | None = None

    @property
    def name(self) -> str:
        return f"{self.variant.name}: {self.asked.prompt}"[:250]

    @property
    def prompt(self) -> str:
        if not self.asked.tolerance:
            return self.asked.prompt
        places = len(show(self.asked.tolerance).partition(".")[2]) - 1
        return f"{self.asked.prompt} Round to {places} decimal places."

    def feedback_on(self, choice: int) -> str:
        return "Right." if choice == self.asked.answer else self.asked.mistakes[0].feedback

    def statement(self, folder: str) -> str:
        """As HTML, with the picture in this folder."""
        rows = "".join(
            "<tr>" + "".join(_cell(words, line, column) for column, words in enumerate(row)) + "</tr>"
            for line, row in enumerate(self.variant.table)
        )
        setting = self.variant.setting + _NOTATION * ("projected" in self.prompt)
        parts = [paragraph(setting), f"<table {_TABLE}>{rows}</table>"]
        if self.tree and self.png:
            source, alt = f"{folder}/{self.png.name}", html.escape(_in_words(self.tree))
            image = f'<img src="{source}" alt="{alt}" width="{self.png.width}" style="max-width:100%"/>'
            parts += [paragraph(self.about_tree), f"<p>{image}</p>"]
        return "".join([*parts, paragraph(self.prompt)])


def paragraph(words: str) -> str:
    return f"<p>{html.escape(words, quote=False)}</p>"


def written(value: Fraction | int) -> str:
    return show(Fraction(value), digits=15)


def by_skill(questions: Sequence[BankQuestion]) -> dict[str, list[BankQuestion]]:
    """By the skill's name, for those that are asked about."""
    groups = {name: [q for q in questions if q.asked.skill == skill] for skill, name in SKILLS.items()}
    return {name: group for name, group in groups.items() if group}


def questions_for(variant: Variant) -> list[BankQuestion]:
    steps, chosen = variant.walkthrough.steps, []
    every = questions_of(variant.walkthrough)
    for skill in SKILLS:
        own = [question for question in every if question.skill == skill]
        choices = [
            choice
            for question in own
            if (choice := _as_choice(question, steps[question.step], variant)) is not None
        ]
        chosen += [*_numbers(own), *_counts(own, variant), *_matched_pair(choices, variant)]
    return [BankQuestion(variant, asked, *_tree_for(asked, steps[asked.step])) for asked in chosen]


def with_pictures(questions: Sequence[BankQuestion]) -> list[BankQuestion]:
    """Course sites differ in whether they show SVG, so the trees are PNGs of few colours."""
    figures = [picture.alone(question.tree) if question.tree else None for question in questions]
    different = {figure.svg: figure for figure in figures if figure}
    drawn = picture.typeset_pictures(different.values(), "png", _SHARPNESS) if different else []
    pngs = {svg: _png(figure, png) for (svg, figure), png in zip(different.items(), drawn, strict=True)}
    return [replace(q, png=pngs[one.svg]) if one else q for q, one in zip(questions, figures, strict=True)]


def _png(figure: picture.Picture, drawn: bytes) -> Png:
    small, name = io.BytesIO(), f"tree-{hashlib.sha256(figure.svg.encode()).hexdigest()[:12]}.png"
    Image.open(io.BytesIO(drawn)).convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(
        small, "PNG"
    )
    return Png(name, small.getvalue(), figure.width)


def _numbers(questions: Sequence[Question]) -> list[Question]:
    """Those that tell most mistakes apart. No two have the same answer."""
    by_answer: dict[str, Question] = {}
    for question in sorted(questions, key=lambda q: (-len(q.mistakes), -q.step)):
        if question.tolerance >= _FINEST:
            by_answer.setdefault(question.text, question)
    return list(by_answer.values())[:_NUMBERS_EACH_SKILL]


def _counts(questions: Sequence[Question], variant: Variant) -> list[Question]:
    """Most whole answers are 1 or 2. So each different one is asked for once, if there are several."""
    # A pruned tree's size is left out, since the size of its picture would hint at it.
    counts = [q for q in questions if q.kind == "number" and not q.tolerance and q.skill != "prune"]
    by_answer = {q.answer: q for q in sorted(counts, key=lambda q: _lot(variant, q.id))}
    return sorted(by_answer.values(), key=lambda question: question.step) if len(by_answer) > 1 else []


def _lot(variant: Variant, *names: str) -> float:
    """From 0 to 1. It settles a choice without favour, and the same way each time."""
    digest = hashlib.sha256("\n".join([variant.data.fingerprint, *names]).encode()).digest()
    return int.from_bytes(digest[:6], "big") / 2**48


class _Choice(NamedTuple):
    """A question of two answers, and what its wording shows to someone who guesses."""

    question: Question
    kind: tuple[str, int]  # its topic, and how many items it is about
    items: frozenset[str]
    transaction: int = 0


def _as_choice(question: Question, step: Step, variant: Variant) -> _Choice | None:
    event = step.event
    if question.kind == "node":
        return _placing(question, event, variant) if isinstance(event, events.ItemInserted) else None
    match event:
        case _ if question.kind != "choice":
            return None
        # A seed's rare item is never the last.
        case events.ItemScanned() if event.item != variant.data.database.items[-1]:
            items: Sequence[str] = [event.item]
        case events.ItemJudged():
            items = [*event.suffix, event.item]
        case (
            events.SupportCounted()
            | events.ItemsetBounded()
            | events.ArraysSummed()
            | events.ItemsetsJoined()
        ):
            items = event.itemset
        case _:
            return None
    return _Choice(question, (type(event).__name__, len(items)), frozenset(items))


def _placing(question: Question, event: events.ItemInserted, variant: Variant) -> _Choice | None:
    """A quiz cannot take a click on a tree. An item with no node yet would make it too plain."""
    errors = [m for m in question.mistakes if m.name in ("merge-missed", "item-alone", "other-branch")]
    if not errors:
        return None
    answer = int(event.change.before is None)
    name = variant.data.database.label(event.transaction)
    asked = question._replace(
        kind="choice",
        prompt=f"{name} is inserted next. What becomes of its {event.item}?",
        choices=_PLACINGS,
        answer=answer,
        text=_PLACINGS[answer],
        mistakes=(errors[0]._replace(value=1 - answer, text=_PLACINGS[1 - answer]),),
    )
    return _Choice(asked, ("placing", 1), frozenset([event.item]), event.transaction)


def _matched_pair(choices: Sequence[_Choice], variant: Variant) -> list[Question]:
    """One question of each answer, as alike as can be, so that nothing but the work tells which is which."""
    first, second = ([choice for choice in choices if choice.question.answer == answer] for answer in (0, 1))
    pairs = [(one, other) for one, other in product(first, second) if one.kind == other.kind]
    if not pairs:
        return []

    def unlikeness(pair: tuple[_Choice, _Choice]) -> tuple[float, ...]:
        one, other = pair
        apart = len(one.items - other.items), abs(one.transaction - other.transaction)
        return -min(len(one.items), 2), *apart, _lot(variant, one.question.id, other.question.id)

    return sorted(
        (choice.question for choice in min(pairs, key=unlikeness)), key=lambda question: question.step
    )


def _tree_for(question: Question, step: Step) -> tuple[Tree | None, str]:
    """The tree that a question is to be worked out from, as it stood before the step."""
    look, event = step.stage[0], step.event
    if isinstance(event, events.ItemInserted) and question.skill == "place":
        when, look = " so far", Look(look.view, _start_of(look, event))
    elif isinstance(event, events.ItemInserted) and "merged" in question.about:
        when, look = " just before this merge", Look(look.view, look.time - 1)
    elif isinstance(event, events.AncestorCarried | events.ItemJudged):
        when = ", from which the projection is made"
    elif isinstance(event, events.ItemsetBounded):
        when = ""
    else:
        return None, ""
    tree = pane_of(look)
    assert isinstance(tree, Tree)
    return tree.unmarked(), f"This is the {tree.title}{when} ({tree.values})."


def _start_of(look: Look, event: events.ItemInserted) -> int:
    """The last time at which the tree held nothing of this transaction."""
    entries = (entry for history in look.view.histories for entry in history)
    return min(entry.time for entry in entries if event.transaction in entry.transactions) - 1


def _in_words(tree: Tree) -> str:
    """For those who cannot see the picture."""

    def below(parent: int) -> Iterator[str]:
        for number, node in tree.nodes.items():
            if node.parent == parent:
                children = "; ".join(below(number))
                yield f"{node.item} ({', '.join(node.texts)})" + f" above [{children}]" * bool(children)

    return f"The root above [{'; '.join(below(0))}]"


def _cell(words: str, line: int, column: int) -> str:
    if line and column:
        return f"<td>{html.escape(words)}</td>"
    return f'<th scope="{"row" if line else "col"}">{html.escape(words)}</th>'
