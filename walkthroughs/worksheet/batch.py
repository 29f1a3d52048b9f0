"""A set of variants from one seed, or the lecturer's own table, and its files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ufpm_core import InputError, LimitError
from ufpm_core.algorithms import find_algorithm
from ufpm_core.model.task import Progress, no_progress
from walkthroughs import practice
from walkthroughs.export.archive import zipped
from walkthroughs.export.typesetting import in_threads, joined
from walkthroughs.homework.setting import OwnTable, check_whole, checked_marks
from walkthroughs.practice import exercises
from walkthroughs.worksheet import bank, moodle, printing, qti, sheet_latex
from walkthroughs.worksheet.tasks import USUAL_MARKS, tasks_of
from walkthroughs.worksheet.variant import Variant, own_variant

MAX_VARIANTS = 300
# Seed S owns the exercise seeds from 1000 S + 1 to 1000 S + 999. People keep seeds: this cannot change.
_SEEDS_EACH = 1000
MAX_SEED = exercises.MAX_SEED // _SEEDS_EACH - 1


@dataclass(frozen=True)
class Batch:
    """Asking for more variants of a seed leaves the earlier ones as they were.

    algorithm: its key or name.
    seed: decides the tables of all the variants.
    variants: how many different tables.
    level: "easy", "medium" or "hard".
    marks: for each task that is set, its marks. None sets all that suit the algorithm, as in USUAL_MARKS.
    table: one table of the lecturer's own, in place of the seed and the level.
    """

    algorithm: str
    seed: int = 0
    variants: int = 1
    level: str = "medium"
    marks: Mapping[str, int] | None = None
    table: OwnTable | None = None

    def __post_init__(self) -> None:
        check_whole("seed", self.seed, 0, MAX_SEED)
        check_whole("number of variants", self.variants, 1, MAX_VARIANTS)
        if self.table and self.variants > 1:
            raise InputError("A table of your own has one variant.")
        if self.marks is not None:
            object.__setattr__(self, "marks", checked_marks(self.marks, USUAL_MARKS))
        # This refuses an unknown algorithm or level, too large a table, and a task that does not suit.
        tasks_of(next(iter(self)), self.marks)

    def __iter__(self) -> Iterator[Variant]:
        """No two have the same data."""
        algorithm = find_algorithm(self.algorithm)
        if self.table:
            yield own_variant(algorithm, self.table)
            return
        seen: set[str] = set()
        for offset in range(1, _SEEDS_EACH):
            exercise = practice.exercise(self.algorithm, self.seed * _SEEDS_EACH + offset, self.level)
            if exercise.database.fingerprint not in seen:
                seen.add(exercise.database.fingerprint)
                yield Variant(len(seen), algorithm, OwnTable.of(exercise.database), exercise)
                if len(seen) == self.variants:
                    return
        raise LimitError(
            f"This seed has only {len(seen)} different variants. Ask for fewer, or go up a level."
        )

    def files(self, progress: Progress = no_progress) -> dict[str, bytes]:
        """By name. With several variants there is also one PDF of all the worksheets, for the printer."""
        algorithm = find_algorithm(self.algorithm)
        stem, files, questions = algorithm.key, dict[str, bytes](), []

        def report(done: int) -> None:
            progress(f"variant {done + 1} of {self.variants}", done / self.variants)

        for own, asked in in_threads(self._files_and_questions, list(self), report):
            files |= own
            questions += asked
        if self.variants > 1:
            worksheets = (pdf for name, pdf in files.items() if name.startswith(f"{stem}-worksheet-"))
            files[f"{stem}-all-worksheets.pdf"] = joined(
                worksheets, f"{algorithm.name} worksheets", two_sided=True
            )
        origin = next(iter(self)).name if self.table else f"{self.level}, seed {self.seed}"
        files[f"{stem}-moodle.xml"] = moodle.moodle_xml(questions, f"{algorithm.name}, {origin}")
        files[f"{stem}-canvas-qti.zip"] = qti.package(questions, f"{algorithm.name}, {origin}")
        return files

    def zipped(self, progress: Progress = no_progress) -> bytes:
        return zipped(self.files(progress))

    def preview(self, key: bool, progress: Progress = no_progress) -> list[bytes]:
        """The first variant's worksheet or key, as a PNG for each page."""
        progress("variant 1", 0.0)
        return printing.printed(self._sheet(next(iter(self)), key), "png")

    def _files_and_questions(self, variant: Variant) -> tuple[dict[str, bytes], list[bank.BankQuestion]]:
        files = {}
        for kind in ("worksheet", "key"):
            sheet, name = (
                self._sheet(variant, kind == "key"),
                f"{variant.algorithm.key}-{kind}-{variant.number:02}",
            )
            (files[f"{name}.pdf"],) = printing.printed(sheet)
            files[f"source/{name}.tex"] = sheet_latex.source(sheet).encode()
        return files, bank.with_pictures(bank.questions_for(variant))

    def _sheet(self, variant: Variant, key: bool) -> printing.Sheet:
        return (
            printing.key(variant, self.seed, self.marks) if key else printing.worksheet(variant, self.marks)
        )
