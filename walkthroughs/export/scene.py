"""What an audience sees of one step."""

from dataclasses import dataclass

from ufpm_core.reference import events
from walkthroughs.export.panes import Pane, Table, pane_of
from walkthroughs.steps.geometry.marks import SIGNS
from walkthroughs.steps.model import Equation, Look, TreeView, Walkthrough
from walkthroughs.steps.places import Places

_PROJECTING = (
    events.ProjectionStarted
    | events.PathFound
    | events.AncestorCarried
    | events.ItemJudged
    | events.TreePruned
)


@dataclass(frozen=True)
class Scene:
    title: str
    subtitle: str
    where: str  # the chapter and the place in the recursion
    counter: str
    caption: str
    equations: tuple[Equation, ...]
    note: str
    data: Table | None
    stage: tuple[Pane, ...]
    side: Pane | None
    base: Pane | None  # a projection's pattern base, for where there is room
    projects: bool  # the stage holds a tree, and then what is projected from it

    @property
    def lines(self) -> list[str]:
        return [self.caption, *map(str, self.equations)]

    @property
    def panes(self) -> list[Pane]:
        return [pane for pane in (self.data, *self.stage, self.side) if pane is not None]

    @property
    def signs(self) -> str:
        """What the signs in the tables mean, since paper cannot be asked."""
        used = {state for pane in self.panes if isinstance(pane, Table) for state in pane.states}
        return " · ".join(f"{sign.symbol} {sign.meaning}" for state, sign in SIGNS.items() if state in used)

    @property
    def footer(self) -> str:
        """For a figure, which has no title."""
        return ". ".join(filter(None, [f"{self.title}, {self.subtitle}, {self.counter}", self.signs]))


def scene_of(walkthrough: Walkthrough, number: int, errata: bool = False) -> Scene:
    step, previous = walkthrough.steps[number - 1], walkthrough.steps[max(number - 2, 0)]
    looks, tables, side = step.stage, step.tables, step.tables[:1]
    projects = isinstance(step.event, _PROJECTING) and len(looks) == 2
    if projects and isinstance(step.event, events.TreePruned):
        # The player leaves the source out here, but this slide may be all that is seen of the projection.
        projects = isinstance(previous.event, events.ItemJudged) and previous.trail == step.trail
        if projects:
            looks, tables = (previous.stage[0], *looks), previous.tables
            if not step.event.nodes:
                # An empty tree and an empty table would tell nothing.
                looks, side = looks[:2], (tables[0]._replace(changed=()),)
    if projects and not looks[0].lit:
        looks = (_with_paths_lit(looks[0]), *looks[1:])
    stage = tuple(map(pane_of, looks))
    # The stage needs the room. Only the two scans read the transactions without repeating their values,
    # and the list of itemsets adds nothing to scan 1 or to the result.
    data = pane_of(step.data) if step.data and step.chapter in ("Scan", "Build") else None
    listed = step.chapter == "Scan" or step.place == Places.end
    return Scene(
        walkthrough.title,
        walkthrough.subtitle,
        ": ".join(filter(None, [step.chapter, " › ".join(step.trail)])),
        f"step {number:,} of {len(walkthrough.steps):,}",
        step.caption,
        step.equations,
        step.note * errata,
        data if isinstance(data, Table) else None,
        stage,
        pane_of(side[0]) if side and not listed else None,
        pane_of(tables[1]._replace(changed=())) if projects and len(tables) > 2 else None,
        projects,
    )


def _with_paths_lit(look: Look) -> Look:
    """Those above the active item, which the projection is made from."""
    tree = look.view
    assert isinstance(tree, TreeView)
    ends = (node for node, item in enumerate(tree.items) if item == look.item)
    return look._replace(lit=tuple({node for end in ends for node in tree.path(end)}))
