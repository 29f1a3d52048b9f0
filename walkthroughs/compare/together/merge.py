"""A joint walkthrough has a step at each place where any of its algorithms has one."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from cachetools import LRUCache, cached

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT, Algorithm, AlgorithmLike
from ufpm_core.analysis.scores import find_algorithms
from ufpm_core.formats import Source
from ufpm_core.mining import prepare
from ufpm_core.reference import events
from ufpm_core.reference.events import Items
from ufpm_core.task import DEFAULT_CLUSTERS
from ufpm_core.threshold import MinsupLike
from walkthroughs.compare.together import captions, panels
from walkthroughs.compare.together.lane import Focus, Lane, focus_of
from walkthroughs.compare.together.mirror import Mirror, mark_differences
from walkthroughs.limits import MAX_STEPS
from walkthroughs.model import Look, Step, Walkthrough
from walkthroughs.phrases import Numbers
from walkthroughs.walking import walk

MOST_TREES = 3
WITH_TREES = tuple(key for key in TAUGHT if ALGORITHMS[key].family != "uapriori")


def walk_together(
    data: Source = "example:thesis",
    minsup: MinsupLike | None = None,
    algorithms: Iterable[AlgorithmLike] = ("cuf-star", "tube-s", "tube-p"),
    order: str = "name",
    *,
    clusters: int = DEFAULT_CLUSTERS,
    only: Sequence[str] | None = None,
) -> Walkthrough:
    """Two or three tree algorithms in step. The arguments are those of `walk`.

    >>> walk_together(algorithms=["puf", "tube-p"]).title
    'PUF and Tube-P'
    """
    chosen = find_algorithms(algorithms)
    if not 2 <= len(chosen) <= MOST_TREES:
        raise InputError("Choose two or three algorithms to set side by side.")
    for algorithm in chosen:
        if algorithm.family in ("uapriori", "exact"):
            raise InputError(f"{algorithm.name} builds no tree to set beside the others.")
    database, task = prepare(data, minsup, "exact", order)
    singles = [walk(database, task.minsup, one, order, clusters=clusters, only=only) for one in chosen]
    return _merge(tuple(chosen), tuple(singles), task.minsup, only is None)


@cached(
    LRUCache(2 * MOST_TREES * MAX_STEPS, getsizeof=lambda joint: MOST_TREES * (len(joint.steps) + 50)),
    condition=threading.Condition(),
)
def _merge(
    algorithms: tuple[Algorithm, ...], singles: tuple[Walkthrough, ...], minsup: Fraction, whole: bool
) -> Walkthrough:
    show = Numbers(minsup)
    joint = _Joint([Lane(algorithm, show) for algorithm in algorithms], show, whole)
    by_place = [{step.place: step for step in single.steps} for single in singles]
    places = sorted({place for steps in by_place for place in steps})
    steps = tuple(joint.step([own.get(place) for own in by_place], now) for now, place in enumerate(places))
    return Walkthrough(captions.names(joint.lanes), singles[0].subtitle, steps)


class _Joint:
    def __init__(self, lanes: list[Lane], show: Numbers, whole: bool) -> None:
        self.lanes = lanes
        self.show = show
        self.whole = whole
        self.headers = panels.Headers(lanes, show)
        self.compared: dict[Items, list[Mirror]] = {}

    def step(self, own: list[Step | None], now: int) -> Step:
        lanes = self.lanes
        for lane, step in zip(lanes, own, strict=True):
            lane.take(step, now)
        told = [step for step in own if step]
        leader, focus = told[0], focus_of(told[0].event)
        notes = " ".join(dict.fromkeys(step.note for step in told if step.note))
        stop = any(
            step.stop for lane in lanes if (step := lane.step) and (lane.projects or not focus.projection)
        )
        step = Step(
            leader.place,
            leader.chapter,
            captions.each_says(lanes, focus),
            leader.stage,
            leader.data,
            trail=leader.trail,
            stop=stop,
            note=notes,
        )
        if isinstance(leader.event, events.CandidateVerified):
            stage = (leader.stage[0], panels.gauge(lanes, leader.event, self.show))
            return replace(step, stage=stage, caption=captions.verifying(lanes, leader.event, self.show))
        if endings := [one.event for one in told if isinstance(one.event, events.Finished)]:
            stage = (leader.stage[0], panels.totals(lanes, endings))
            if any(one.chapter == "Verify" for one in told):
                step = replace(step, chapter="Verify")
            if self.whole:
                return replace(step, stage=stage)
        if not any(lane.look for lane in lanes):
            return step
        if judged := next((lane.judged for lane in lanes if lane.judged), None):
            parting = len({lane.judged.kept for lane in lanes if lane.judged}) > 1
            step = replace(
                step, caption=captions.judging(lanes, judged.itemset, self.show), stop=stop or parting
            )
        elif leader.stop:  # it closes a transaction or a projection, and is about no one item
            focus = focus._replace(item="")
        return replace(step, stage=self._trees(focus, now), tables=(self.headers.look(focus),))

    def _trees(self, focus: Focus, now: int) -> tuple[Look, ...]:
        looks, live = [], []
        for lane in self.lanes:
            here = lane.look or focus.projection in lane.trees
            halt = None if here or not lane.projects else lane.halt(focus.projection)
            if halt:
                looks.append(halt.look._replace(lit=(), item="", keys=("stopped",)))
                continue
            mirror = lane.trees[focus.tree if lane.projects and here else ()]
            looks.append(lane.look or Look(mirror.view, now))
            if lane.has_caps and here:
                live.append(mirror)
        paths = {path for mirror in live for path in mirror.take_changes()}
        if self.compared.get(focus.tree) != live:
            paths = {path for mirror in live for path in mirror.node_at}
            self.compared[focus.tree] = live
        mark_differences(live, paths, now)
        return tuple(looks)
