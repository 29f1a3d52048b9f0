"""Hand-ins to mark, and a reader for what marking writes."""

import csv
import io
import json
import random

from tests.practice.student import answer_with
from walkthroughs.homework import hand_in
from walkthroughs.practice.building import model_answer


def work(given, student, answer=model_answer, **changed):
    answers = {key: answer(given.problem(student, key)) for key in given.algorithms}
    return json.dumps(json.loads(hand_in(given, student, answers)[1]) | changed).encode()


def slip(problem):
    return answer_with(problem, "larger-cap", random.Random(1))


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
