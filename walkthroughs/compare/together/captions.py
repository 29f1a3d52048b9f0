"""What is said when several algorithms take a step together."""

from collections.abc import Iterable, Sequence

from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.words import braces
from walkthroughs.compare.together.lane import Focus, Lane
from walkthroughs.phrases import Numbers, listing


def names(lanes: Iterable[Lane]) -> str:
    return listing([lane.name for lane in lanes])


def do(lanes: Sequence[Lane], one: str, several: str) -> str:
    return f"{names(lanes)} {one if len(lanes) == 1 else several}"


def each_says(lanes: Sequence[Lane], focus: Focus) -> str:
    """A line for each different thing that is said, and one sentence if all say the same."""
    speakers: dict[str, list[Lane]] = {}
    for lane in lanes:
        speakers.setdefault(lane.step.caption if lane.step else _waiting(lane, focus), []).append(lane)
    if len(speakers) == 1:
        return next(iter(speakers))
    lines = [
        caption if caption.startswith(f"{names(group)} ") else f"{names(group)}: {caption}"
        for caption, group in speakers.items()
    ]
    going = [lane for lane in lanes if lane.step and isinstance(lane.step.event, events.ProjectionStarted)]
    if going and (stopped := [lane for lane in lanes if lane.projects and lane not in going]):
        lines.insert(
            0, f"{do(going, 'goes', 'go')} on to {braces(focus.projection)}; {do(stopped, 'does', 'do')} not."
        )
    return "\n".join(lines)


def judging(lanes: Sequence[Lane], itemset: Items, show: Numbers) -> str:
    keeping = [lane for lane in lanes if lane.judged and lane.judged.kept]
    pruning = [lane for lane in lanes if lane.judged and not lane.judged.kept]
    name = braces(itemset)
    if keeping and pruning:
        lines = [
            f"They part at {name}: {do(pruning, 'prunes', 'prune')} it, while {do(keeping, 'goes', 'go')} on."
        ]
    else:
        lines = [f"{do(keeping, 'keeps', 'keep') if keeping else do(pruning, 'prunes', 'prune')} {name}."]
    for group, reaches in ((keeping, True), (pruning, False)):
        if sums := [f"{lane.name} {show(lane.judged.value)}" for lane in group if lane.judged]:
            lines.append(
                f"{listing(sums)}: {'each sum' if len(sums) > 1 else 'that'} {show.versus(reaches)}."
            )
    if absent := [
        f"{lane.name} never gets here{_because(lane, itemset)}." for lane in lanes if not lane.judged
    ]:
        lines.append(" ".join(absent))
    return "\n".join(lines)


def verifying(lanes: Sequence[Lane], event: events.CandidateVerified, show: Numbers) -> str:
    checking = [lane for lane in lanes if lane.step]
    outcome = "frequent" if event.frequent else "a false positive"
    lines = [
        f"{do(checking, 'checks', 'check')} {braces(event.itemset)} against the transactions. "
        f"Its expected support, {show(event.support)}, {show.versus(event.frequent)}, "
        f"so it is {outcome}."
    ]
    for lane in lanes:
        if not lane.step:
            why = ": its sums are exact" if event.frequent else _because(lane, event.itemset)
            lines.append(f"{lane.name} is spared this work{why}.")
    return "\n".join(lines)


def _waiting(lane: Lane, focus: Focus) -> str:
    if not lane.projects:
        return "Nothing to do: there are no projected trees."
    itemset = focus.projection
    if itemset not in lane.trees:
        return f"There is no {braces(itemset)}-projected tree{_because(lane, itemset)}."
    if (
        focus.item
        and focus.item not in lane.sums[focus.header]
        and (why := _because(lane, (*itemset, focus.item)))
    ):
        return f"There is no {focus.item} to carry{why}."
    return "No such step, because the tree has other paths here."


def _because(lane: Lane, itemset: Items) -> str:
    halt = lane.halt(itemset)
    return f": {halt.reason}" if halt else ""
