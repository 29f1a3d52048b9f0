"""What is said when several algorithms take a step together."""

from collections.abc import Iterable, Sequence

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from walkthroughs.compare.together.track import Focus, Track
from walkthroughs.steps.text.arithmetic import Numbers, listing


def names(tracks: Iterable[Track]) -> str:
    return listing([track.name for track in tracks])


def do(tracks: Sequence[Track], one: str, several: str) -> str:
    return f"{names(tracks)} {one if len(tracks) == 1 else several}"


def each_says(tracks: Sequence[Track], focus: Focus) -> str:
    """A line for each different thing that is said, and one sentence if all say the same."""
    speakers: dict[str, list[Track]] = {}
    for track in tracks:
        speakers.setdefault(track.step.caption if track.step else _waiting(track, focus), []).append(track)
    if len(speakers) == 1:
        return next(iter(speakers))
    lines = [
        caption if caption.startswith(f"{names(group)} ") else f"{names(group)}: {caption}"
        for caption, group in speakers.items()
    ]
    going = [
        track for track in tracks if track.step and isinstance(track.step.event, events.ProjectionStarted)
    ]
    if going and (stopped := [track for track in tracks if track.projects and track not in going]):
        lines.insert(
            0, f"{do(going, 'goes', 'go')} on to {braces(focus.projection)}; {do(stopped, 'does', 'do')} not."
        )
    return "\n".join(lines)


def judging(tracks: Sequence[Track], itemset: Items, show: Numbers) -> str:
    keeping = [track for track in tracks if track.judged and track.judged.kept]
    pruning = [track for track in tracks if track.judged and not track.judged.kept]
    name = braces(itemset)
    if keeping and pruning:
        lines = [
            f"They part at {name}: {do(pruning, 'prunes', 'prune')} it, while {do(keeping, 'goes', 'go')} on."
        ]
    else:
        lines = [f"{do(keeping, 'keeps', 'keep') if keeping else do(pruning, 'prunes', 'prune')} {name}."]
    for group, reaches in ((keeping, True), (pruning, False)):
        if sums := [f"{track.name} {show(track.judged.value)}" for track in group if track.judged]:
            lines.append(
                f"{listing(sums)}: {'each sum' if len(sums) > 1 else 'that'} {show.versus(reaches)}."
            )
    if absent := [
        f"{track.name} never gets here{_because(track, itemset)}." for track in tracks if not track.judged
    ]:
        lines.append(" ".join(absent))
    return "\n".join(lines)


def verifying(tracks: Sequence[Track], event: events.CandidateVerified, show: Numbers) -> str:
    checking = [track for track in tracks if track.step]
    outcome = "frequent" if event.frequent else "a false positive"
    lines = [
        f"{do(checking, 'checks', 'check')} {braces(event.itemset)} against the transactions. "
        f"Its expected support, {show(event.support)}, {show.versus(event.frequent)}, "
        f"so it is {outcome}."
    ]
    for track in tracks:
        if not track.step:
            why = ": its sums are exact" if event.frequent else _because(track, event.itemset)
            lines.append(f"{track.name} is spared this work{why}.")
    return "\n".join(lines)


def _waiting(track: Track, focus: Focus) -> str:
    if not track.projects:
        return "Nothing to do: there are no projected trees."
    itemset = focus.projection
    if itemset not in track.trees:
        return f"There is no {braces(itemset)}-projected tree{_because(track, itemset)}."
    if (
        focus.item
        and focus.item not in track.sums[focus.header]
        and (why := _because(track, (*itemset, focus.item)))
    ):
        return f"There is no {focus.item} to carry{why}."
    return "No such step, because the tree has other paths here."


def _because(track: Track, itemset: Items) -> str:
    halt = track.halt(itemset)
    return f": {halt.reason}" if halt else ""
