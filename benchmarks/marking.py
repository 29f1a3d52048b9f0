"""Time `ufpm mark` on a class as a whole process: `python -m benchmarks.marking`.

Each student has tables of their own, and changes a few values of the model answer. The rows of 120 are the
median of three runs. The exit status is 1 if a target is missed.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.timing import command_seconds, table, verdict
from walkthroughs.export.archive import zipped
from walkthroughs.homework import Assignment, hand_in
from walkthroughs.homework.assignment import USUAL_MARKS
from walkthroughs.practice.building import model_answer

TARGET = 10  # seconds, for 120 hand-ins
CASES = (
    (120, ["tube-s"], "medium"),
    (120, ["uf", "puf", "tube-s"], "hard"),
    (1_200, ["tube-s"], "medium"),
)


def careless(answer: Any, generator: random.Random) -> Any:
    for task in answer.values():
        for node in task.get("nodes", ()):
            if generator.random() < 0.1:
                node["values"][0] = round(generator.random(), 2)
    return answer


def delivered(given: Assignment, students: int) -> bytes:
    files, generator = {}, random.Random(1)
    for number in range(students):
        student = f"s{number}"
        answers = {
            key: careless(model_answer(given.problem(student, key)), generator) for key in given.algorithms
        }
        name, text = hand_in(given, student, answers)
        files[f"Student_{number}_assignsubmission_file/{name}"] = text.encode()
    return zipped(files)


def main() -> int:
    rows, missed = [], False
    for students, algorithms, level in CASES:
        given = Assignment("Benchmark", algorithms, USUAL_MARKS, 1, level)
        with tempfile.TemporaryDirectory() as name:
            assignment, hand_ins = Path(name, "assignment.json"), Path(name, "class.zip")
            assignment.write_text(given.to_json(), encoding="utf-8")
            hand_ins.write_bytes(delivered(given, students))
            runs = range(3 if students == 120 else 1)
            seconds = median(
                command_seconds("mark", assignment, hand_ins, "-o", Path(name, str(run)), runs=1)
                for run in runs
            )
        target = f"{TARGET} s: {verdict(seconds <= TARGET)}" if students == 120 else ""
        missed |= students == 120 and seconds > TARGET
        rows.append([f"{students:,}", f"{', '.join(algorithms)}; {level}", f"{seconds:.2f}", target])
    print(table(["Hand-ins", "Parts", "Seconds", "Target"], rows))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
