"""A joint walkthrough has a step at each place where any of its algorithms has one."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cachetools import LRUCache, cached

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT, Algorithm, AlgorithmLike
from ufpm_core.analysis.experiments import CONTENDERS
from ufpm_core.analysis.scores import find_algorithms, part_of
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.model.order import OrderLike
from ufpm_core.model.task import DEFAULT_CLUSTERS, Progress, no_progress
from ufpm_core.model.threshold import MinsupLike
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from walkthroughs.compare.together import captions, panels
from walkthroughs.compare.together.aligned_tree import AlignedTree, mark_differences
from walkthroughs.compare.together.track import Focus, Track, focus_of
from walkthroughs.steps.limits import MAX_STEPS
from walkthroughs.steps.model import Look, Step, Walkthrough
from walkthroughs.steps.text.arithmetic import Numbers
from walkthroughs.walking import walk

MOST_TREES = 3


def with_trees() -> list[str]:
    """The algorithms to choose from. Asked each time, since a user's own rules are added at the start."""
    return [key for key in TAUGHT if ALGORITHMS[key].family.builds_tree]


def walk_together(
    data: Source = "example:thesis",
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = CONTENDERS,
    order: OrderLike = None,
    *,
    clusters: int = DEFAULT_CLUSTERS,
    only: Sequence[str] | None = None,
    progress: Progress = no_progress,
) -> Walkthrough:
    """Two or three tree algorithms in step. The arguments are those of `walk`.

    >>> walk_together(algorithms=["puf", "tube-p"]).title
    'PUF and Tube-P'
    """
    chosen = find_algorithms(algorithms)
    if not 2 <= len(chosen) <= MOST_TREES:
        raise InputError("Choose two or three algorithms to set side by side.")
    for algorithm in chosen:
        if not algorithm.family.builds_tree:
            raise InputError(f"{algorithm.name} builds no tree to set beside the others.")
    database, task = prepare(data, minsup, "exact", order)
    singles = [
        walk(
            database,
            task.minsup,
            one,
            task.order,
            clusters=clusters,
            only=only,
            progress=part_of(progress, position, len(chosen), one.name),
        )
        for position, one in enumerate(chosen)
    ]
    return _merge(tuple(chosen), tuple(singles), task.minsup, only is None)


@cached(
    LRUCache(2 * MOST_TREES * MAX_STEPS, getsizeof=lambda joint: MOST_TREES * (len(joint.steps) + 50)),
    condition=threading.Condition(),
)
def _merge(
    algorithms: tuple[Algorithm, ...], singles: tuple[Walkthrough, ...], minsup: Fraction, whole: bool
) -> Walkthrough:
    show = Numbers(minsup)
    joint = _Joint([Track(algorithm, show) for algorithm in algorithms], show, whole)
    by_place = [{step.place: step for step in single.steps} for single in singles]
    places = sorted({place for steps in by_place for place in steps})
    steps = tuple(joint.step([own.get(place) for own in by_place], now) for now, place in enumerate(places))
    return Walkthrough(captions.names(joint.tracks), singles[0].subtitle, steps, together=True)


class _Joint:
    def __init__(self, tracks: list[Track], show: Numbers, whole: bool) -> None:
        self.tracks = tracks
        self.show = show
        self.whole = whole
        self.headers = panels.Headers(tracks, show)
        self.compared: dict[Items, list[AlignedTree]] = {}

    def step(self, own: list[Step | None], now: int) -> Step:
        tracks = self.tracks
        for track, step in zip(tracks, own, strict=True):
            track.take(step, now)
        told = [step for step in own if step]
        leader, focus = told[0], focus_of(told[0].event)
        notes = " ".join(dict.fromkeys(step.note for step in told if step.note))
        stop = any(
            step.stop for track in tracks if (step := track.step) and (track.projects or not focus.projection)
        )
        caption, equations = self._words(leader, focus)
        step = Step(
            leader.place,
            leader.chapter,
            caption,
            leader.stage,
            leader.data,
            trail=leader.trail,
            stop=stop,
            note=notes,
            equations=equations,
            differs=_difference(tracks),
        )
        if isinstance(leader.event, events.CandidateVerified):
            stage = (leader.stage[0], panels.gauge(tracks, leader.event, self.show))
            return replace(step, stage=stage)
        if endings := [one.event for one in told if isinstance(one.event, events.Finished)]:
            stage = (leader.stage[0], panels.totals(tracks, endings))
            if any(one.chapter == "Verify" for one in told):
                step = replace(step, chapter="Verify")
            if self.whole:
                return replace(step, stage=stage)
        if not any(track.look for track in tracks):
            return step
        if any(track.judged for track in tracks):
            step = replace(step, stop=stop or step.differs == "verdict")
        elif leader.stop:  # it closes a transaction or a projection, and is about no one item
            focus = focus._replace(item="")
        return replace(step, stage=self._trees(focus, now), tables=(self.headers.look(focus),))

    def _words(self, leader: Step, focus: Focus) -> captions.Words:
        tracks = self.tracks
        if isinstance(leader.event, events.CandidateVerified):
            return captions.verifying(tracks, leader.event, self.show)
        if judged := next((track.judged for track in tracks if track.judged), None):
            return captions.judging(tracks, judged.itemset, self.show)
        return captions.each_says(tracks, focus)

    def _trees(self, focus: Focus, now: int) -> tuple[Look, ...]:
        looks, live = [], []
        for track in self.tracks:
            here = track.look or focus.projection in track.trees
            halt = None if here or not track.projects else track.halt(focus.projection)
            if halt:
                looks.append(halt.look._replace(lit=(), item="", keys=("stopped",)))
                continue
            aligned_tree = track.trees[focus.tree if track.projects and here else ()]
            looks.append(track.look or Look(aligned_tree.view, now))
            if track.has_caps and here:
                live.append(aligned_tree)
        paths = {path for aligned_tree in live for path in aligned_tree.take_changes()}
        if self.compared.get(focus.tree) != live:
            paths = {path for aligned_tree in live for path in aligned_tree.node_at}
            self.compared[focus.tree] = live
        mark_differences(live, paths, now)
        return tuple(looks)


def _difference(tracks: Sequence[Track]) -> Literal["", "node", "verdict"]:
    """Whether one keeps what another rules out, or they put different things into their trees."""
    if len({track.verdict for track in tracks} - {None}) > 1:
        return "verdict"
    return "node" if len({track.written for track in tracks} - {None}) > 1 else ""
