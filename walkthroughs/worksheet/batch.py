"""A set of variants from one seed, and its files."""

import io
import secrets
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

from ufpm_core import InputError, LimitError
from ufpm_core.algorithms import find_algorithm
from ufpm_core.model.task import Progress, no_progress
from walkthroughs import practice
from walkthroughs.export.typesetting import joined
from walkthroughs.practice import exercises
from walkthroughs.worksheet import moodle, printing
from walkthroughs.worksheet.variant import Variant

MAX_VARIANTS = 300
# Seed S owns the exercise seeds from 1000 S + 1 to 1000 S + 999. People keep seeds: this cannot change.
_SEEDS_EACH = 1000
MAX_SEED = exercises.MAX_SEED // _SEEDS_EACH - 1


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Batch:
    """Asking for more variants of a seed leaves the earlier ones as they were."""

    algorithm: str
    seed: int
    variants: int = 1
    level: str = "medium"

    def __post_init__(self) -> None:
        for name, value, low, high in (
            ("seed", self.seed, 0, MAX_SEED),
            ("number of variants", self.variants, 1, MAX_VARIANTS),
        ):
            if not (isinstance(value, int) and low <= value <= high):
                raise InputError(
                    f"The {name} must be a whole number from {low} to {high:,}, not '{str(value)[:40]}'."
                )
        # This refuses an unknown algorithm or level.
        next(iter(self))

    def __iter__(self) -> Iterator[Variant]:
        """No two have the same data."""
        seen: set[str] = set()
        for offset in range(1, _SEEDS_EACH):
            exercise = practice.exercise(self.algorithm, self.seed * _SEEDS_EACH + offset, self.level)
            if exercise.database.fingerprint not in seen:
                seen.add(exercise.database.fingerprint)
                yield Variant(len(seen), exercise)
                if len(seen) == self.variants:
                    return
        raise LimitError(
            f"This seed has only {len(seen)} different variants. Ask for fewer, or go up a level."
        )

    def files(self, progress: Progress = no_progress) -> dict[str, bytes]:
        """By name. With several variants there is also one PDF of all the worksheets, for the printer."""
        algorithm = find_algorithm(self.algorithm)
        title = f"{algorithm.name}, {self.level}, seed {self.seed}"
        files, worksheets, variants = {}, [], []
        for variant in self:
            progress(f"variant {variant.number} of {self.variants}", (variant.number - 1) / self.variants)
            variants.append(variant)
            worksheets += printing.printed(printing.worksheet(variant))
            files[f"worksheet-{variant.number:02}.pdf"] = worksheets[-1]
            files[f"key-{variant.number:02}.pdf"] = printing.printed(printing.key(variant, self.seed))[0]
        if len(worksheets) > 1:
            files["all-worksheets.pdf"] = joined(worksheets, f"{algorithm.name} worksheets", two_sided=True)
        files["moodle.xml"] = moodle.bank(variants, title)
        return {f"{algorithm.key}-{name}": content for name, content in files.items()}

    def zipped(self, progress: Progress = no_progress) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, made in self.files(progress).items():
                archive.writestr(name, made)
        return content.getvalue()

    def preview(self, key: bool) -> list[bytes]:
        """The first variant's worksheet or key, as a PNG for each page."""
        variant = next(iter(self))
        return printing.printed(
            printing.key(variant, self.seed) if key else printing.worksheet(variant), "png"
        )
