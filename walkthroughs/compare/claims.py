"""The sources' claims beside what an experiment measured."""

from collections.abc import Iterator, Sequence

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.analysis.claims import Claim, Side, Verdict
from ufpm_core.analysis.experiments import Setting
from ufpm_core.analysis.verdicts import (
    COUNT_MARGIN,
    LEAST_NOISE,
    LEAST_REPEATS,
    TIME_MARGIN,
    Contest,
    Finding,
)
from ufpm_core.formats import csv_row
from ufpm_core.model.notation import counted
from walkthroughs.compare.measures import distribution_name, shown
from walkthroughs.compare.tables import Table

SETTING_HEADS = ("data", "transactions", "items", "length", "distribution", "probabilities", "minsup")
# In the table's order: the news first.
_SIGNS: dict[Verdict, str] = {
    "disagrees": "✗",
    "agrees": "✓",
    "agrees as a stated exception": "✓",
    "inconclusive": "?",
}


def setting_values(setting: Setting) -> tuple[object, ...]:
    """One for each of SETTING_HEADS."""
    items, length, distribution, transactions, minsup, source = setting
    shape = source or "generated", transactions, items, length
    return *shape, str(distribution), distribution_name(distribution), float(minsup.absolute(transactions))


def claims_table(findings: Sequence[Finding], title: str) -> Table:
    rows = [
        (found.claim.words, found.claim.section, f"{sign} {verdict}", _found(found))
        for verdict, sign in _SIGNS.items()
        for found in findings
        if found.verdict == verdict
    ]
    note = f"Counts match within {COUNT_MARGIN:.0%}."
    if any("rank" in finding.claim.words for finding in findings):
        note += " Ranks are those of Table 5.2: 1 to 7 are the lower, and 9 to 15 the higher."
    if any(finding.claim.measure == "seconds" for finding in findings):
        note += (
            f" A time is the median of its runs, and times match within {TIME_MARGIN:.0%}. They decide "
            f"nothing with fewer than {LEAST_REPEATS} runs, or where their spread, or "
            f"{shown('seconds', LEAST_NOISE)}, could turn the answer. The sources timed their own programs."
        )
    return Table(
        title, ("Claim", "Section", "Verdict", "What this run found"), rows, left=4, note=note, wordy=True
    )


def contests_csv(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each claim on each data set."""
    heads = ("section", "claim", "measure", "claimed_lower", "claimed_higher", "verdict", "exception")
    yield csv_row((*SETTING_HEADS, *heads))
    for claim, contests in findings:
        for setting, lower, higher, verdict, proviso in contests:
            about = claim.section, claim.words, claim.measure
            exception = proviso and f"{proviso.section}: {proviso.words}"
            yield csv_row((*setting_values(setting), *about, lower, higher, verdict, exception))


def _found(finding: Finding) -> str:
    claim, contests = finding
    held = len(finding.having("agrees"))
    parts = [f"Holds on {held} of {counted(len(contests), 'data set')}."] * bool(held)
    if against := finding.having("disagrees"):
        parts.append(f"Fails on {len(against)}: {_example(claim, against)}.")
    for proviso in claim.provisos:
        if covered := [contest for contest in contests if contest.proviso == proviso]:
            stated = "The source’s exception" if proviso.verdict != "inconclusive" else "Undecided"
            where = f"{proviso.section}: {proviso.words}"
            parts.append(f"{stated} on {len(covered)} ({where}): {_example(claim, covered)}.")
    undecided = [contest for contest in finding.having("inconclusive") if not contest.proviso]
    gaps = sum(contest.lower is None or contest.higher is None for contest in undecided)
    parts += [f"Within the noise on {len(undecided) - gaps}."] * (len(undecided) > gaps)
    parts += [f"A run did not finish on {gaps}."] * bool(gaps)
    return " ".join(parts)


def _example(claim: Claim, contests: Sequence[Contest]) -> str:
    def distance(contest: Contest) -> float:
        least, most = sorted((contest.lower or 0, contest.higher or 0))
        return most if claim.share < 1 else (most - least) ** 2 / most

    def name(side: Side) -> str:
        own = f" at {distribution_name(side.distribution)}" if side.distribution else ""
        return f"{ALGORITHMS[side.algorithm].name}{own}"

    setting, lower, higher, *_ = max(contests, key=distance)
    shape = "" if setting.source else f"{setting.items:,} items, length {setting.length}, "
    return (
        f"{'at worst ' * (len(contests) > 1)}"
        f"{shown(claim.measure, lower)} for {name(claim.lower)} against {shown(claim.measure, higher)} for "
        f"{name(claim.higher)} ({setting.transactions:,} transactions, {shape}"
        f"{distribution_name(setting.distribution)}, minsup {setting.minsup})"
    )
