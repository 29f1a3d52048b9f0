"""What is said when several algorithms take a step together."""

from collections.abc import Iterable, Sequence

from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from walkthroughs.compare.together.track import Focus, Track
from walkthroughs.steps.model import Equation
from walkthroughs.steps.text.arithmetic import Numbers, listing

Words = tuple[str, tuple[Equation, ...]]  # a caption and its equations


def names(tracks: Iterable[Track]) -> str:
    return listing([track.name for track in tracks])


def do(tracks: Sequence[Track], one: str, several: str) -> str:
    return f"{names(tracks)} {one if len(tracks) == 1 else several}"


def each_says(tracks: Sequence[Track], focus: Focus) -> Words:
    """What all say alike is said once. The rest is a line for each group of algorithms that agree."""
    told = [track.step for track in tracks if track.step]
    caption = told[0].caption
    going = [
        track for track in tracks if track.step and isinstance(track.step.event, events.ProjectionStarted)
    ]
    if going and (stopped := [track for track in tracks if track.projects and track not in going]):
        caption = (
            f"{do(going, 'goes', 'go')} on to {braces(focus.projection)}; {do(stopped, 'does', 'do')} not."
        )
    elif len({step.caption for step in told}) > 1:
        caption = "Each algorithm takes this step in its own way."
    shared = tuple(
        one for one in told[0].equations if all(t.step and one in t.step.equations for t in tracks)
    )
    speakers: dict[str, list[Track]] = {}
    for track in tracks:
        speakers.setdefault(
            _own_words(track, caption, shared) if track.step else _waiting(track, focus), []
        ).append(track)
    own = tuple(Equation(names(group), words) for words, group in speakers.items() if words)
    if own and len(shared) > 1:
        shared = (Equation("all", "; ".join(map(str, shared))),)
    return caption, shared + own


def _own_words(track: Track, caption: str, shared: Sequence[Equation]) -> str:
    assert track.step
    equations = "; ".join(str(equation) for equation in track.step.equations if equation not in shared)
    return equations if track.step.caption == caption else f"{track.step.caption} {equations}".strip()


def judging(tracks: Sequence[Track], itemset: Items, show: Numbers) -> Words:
    keeping = [track for track in tracks if track.judged and track.judged.kept]
    pruning = [track for track in tracks if track.judged and not track.judged.kept]
    name = braces(itemset)
    if keeping and pruning:
        caption = (
            f"They part at {name}: {do(pruning, 'prunes', 'prune')} it, while {do(keeping, 'goes', 'go')} on."
        )
    else:
        caption = f"{do(keeping, 'keeps', 'keep') if keeping else do(pruning, 'prunes', 'prune')} {name}."
    return caption, tuple(
        Equation(
            track.name,
            show.against(show(track.judged.value), track.judged.kept)
            if track.judged
            else f"never gets here{_because(track, itemset)}",
        )
        for track in tracks
    )


def verifying(tracks: Sequence[Track], event: events.CandidateVerified, show: Numbers) -> Words:
    checking = [track for track in tracks if track.step]
    outcome = "frequent" if event.frequent else "a false positive"
    equations = [Equation("expected support", show.against(show(event.support), event.frequent))]
    for track in tracks:
        if not track.step:
            why = ": its sums are exact" if event.frequent else _because(track, event.itemset)
            equations.append(Equation(track.name, f"is spared this work{why}"))
    return f"{do(checking, 'finds', 'find')} that {braces(event.itemset)} is {outcome}.", tuple(equations)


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
