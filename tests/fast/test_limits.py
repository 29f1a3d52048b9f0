"""Choosing an engine, budgets, cancelling, and what happens around a compilation."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

from ufpm_core import Database, InputError, LimitError, Rule, fast, mine, rules
from ufpm_core.fast import workers
from ufpm_core.fast.jit import ANNOUNCEMENT
from ufpm_core.generate import generate


def one_line(items, probability=1):
    return Database.from_rows([dict.fromkeys(map(str, range(items)), probability)])


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, **options)


def test_small_jobs_and_small_explosions_do_not_load_numba():
    printed = python("""
import sys, ufpm_core
print(ufpm_core.mine("example:thesis", algorithm="cuf").engine, ufpm_core.mine("example:thesis").engine)
try:
    ufpm_core.mine([dict.fromkeys(map(str, range(30)), 1)], 1)
except ufpm_core.LimitError:
    print("refused", "numba" in sys.modules)
""").stdout
    assert printed.split() == ["reference", "reference", "refused", "False"]


def test_little_data_with_much_work_goes_to_the_fast_engine():
    result = mine(one_line(16), 1)
    assert (result.engine, len(result.itemsets)) == ("fast", 2**16 - 1)


@pytest.mark.parametrize("algorithm", ["ufp", "cufp", "uapriori"])
def test_algorithms_for_small_data_say_what_to_use(algorithm):
    with pytest.raises(LimitError, match=r"small data.*UF-growth"):
        mine(generate(20_000), 5, algorithm)
    with pytest.raises(InputError, match=r"only on the reference.*UF-growth"):
        mine("example:thesis", algorithm=algorithm, engine="fast")


def test_a_rule_that_cannot_be_compiled_runs_on_the_reference():
    def with_fractions(*operands):
        return rules.item_cap(*map(Fraction, operands))

    rule, data = Rule(with_fractions, rules.carry_cap), generate(1200, 30, 4)
    result = mine(data, 30, rule)
    assert (result.engine, result.candidates) == ("reference", mine(data, 30, "puf").candidates)
    with pytest.raises(InputError, match="cannot compile this rule"):
        mine(data, 30, rule, engine="fast")


@pytest.mark.parametrize("algorithm", ["exact", "uf", "cuf"])
@pytest.mark.parametrize(("items", "max_length"), [(30, None), (30, 12), (20_000, 2)])
def test_an_explosion_is_refused(algorithm, items, max_length):
    with pytest.raises(
        LimitError, match=r"more than 200,000 candidates.*Raise minsup.*--max-length.*--budget"
    ):
        mine(one_line(items), 1, algorithm, engine="fast", max_length=max_length, budget=200_000)


@pytest.mark.parametrize("engine", ["reference", "fast"])
@pytest.mark.parametrize(("algorithm", "needed"), [("exact", 20), ("uf", 20), ("cuf", 47)])
def test_the_budget_is_met_to_the_candidate(engine, algorithm, needed):
    assert len(mine("example:thesis", 2, algorithm, engine=engine, budget=needed).itemsets) == 20
    for budget in (needed - 1, 3):
        with pytest.raises(LimitError):
            mine("example:thesis", 2, algorithm, engine=engine, budget=budget)


@pytest.mark.parametrize("algorithm", ["exact", "tube-p"])
@pytest.mark.parametrize(
    ("allowance", "lacking"), [("STEPS_PER_CANDIDATE", "take longer"), ("BYTES_PER_CANDIDATE", "more memory")]
)
def test_time_and_memory_are_limited_too(algorithm, allowance, lacking, monkeypatch):
    monkeypatch.setattr(workers, allowance, 0)
    with pytest.raises(LimitError, match=lacking):
        mine("example:thesis", algorithm=algorithm, engine="fast")


@pytest.mark.parametrize(
    ("starts", "codes"), [([0, 2], [0, 0]), ([0, 2], [0, 2]), ([0, 2], [0, -1]), ([0, 3], [0, 1])]
)
def test_broken_arrays_never_reach_the_kernels(starts, codes):
    with pytest.raises(InputError, match="arrays"):
        mine(Database(("a", "b"), np.array(starts), np.array(codes), np.ones(2)), 1, engine="fast")


@pytest.mark.parametrize("algorithm", ["exact", "uf"])
def test_any_exception_from_progress_stops_the_kernels(algorithm):
    """Uncancelled, this job would end in a LimitError, long after."""
    calls = []

    def interrupt(phase, done):
        calls.append(phase)
        assert 0 <= done <= 1
        if calls.count("mine") == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mine(generate(100_000, 60, 40), 100, algorithm, progress=interrupt)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("ufpm-kernel")]


def test_runs_at_the_same_time_do_not_mix():
    def run(seed):
        result = mine(generate(3000, 60, 8, seed=seed), 3, ("exact", "tube-s", "uf")[seed % 3])
        return list(result.itemsets), result.total_nodes

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(run, range(6))) == list(map(run, range(6)))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_leaves_no_file(tmp_path):
    fast.warm_up()
    command = [sys.executable, "-m", "ufpm_cli"]
    shape = ["--transactions", "60000", "--items", "60", "--length", "40"]
    subprocess.run([*command, "generate", *shape, "-o", "data.txt"], cwd=tmp_path, check=True)
    command += ["mine", "data.txt", "--minsup", "60", "--algorithm", "uf", "-o", "out.txt"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Read "))
        time.sleep(0.5)
        process.send_signal(2)
        assert (process.stderr.read().strip(), process.wait()) == ("ufpm: stopped.", 130)
    assert [path.name for path in tmp_path.iterdir()] == ["data.txt"]


COMPILE_A_RULE = """
from ufpm_core import rules
from ufpm_core.fast import jit
print(jit.compiled(rules.carry_cap)(0.5, 0.25, 0.0, 1), jit.compiled(rules.carry_support)(0.5, 0.0, 0.5, 1))
"""


def test_a_compilation_is_announced_once_and_then_cached(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    assert [python(COMPILE_A_RULE, env=environment).stderr for _ in range(2)] == [ANNOUNCEMENT + "\n", ""]


def test_it_compiles_where_no_folder_can_be_written(tmp_path):
    # Permissions do not bind root, so numba is given one place for its cache, and that is under a file.
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    for _ in range(2):
        run = python(COMPILE_A_RULE, env={**os.environ, **nowhere})
        assert (run.stdout, run.stderr) == ("(0.5, 0.25) (0.25, 0.5)\n", ANNOUNCEMENT + "\n")
