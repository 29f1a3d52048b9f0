"""Choosing an engine, budgets, cancelling, and what happens around a compilation."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

from ufpm_core import Database, InputError, LimitError, Rule, fast, mine, rules
from ufpm_core.fast import engine as fast_engine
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
    with pytest.raises(LimitError, match=r"more than 200,000 candidates.*Raise minsup.*max_length.*budget"):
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


def test_a_budget_has_a_limit_and_is_reserved_only_as_it_is_needed(monkeypatch):
    with pytest.raises(InputError, match="at most 200,000,000"):
        mine("example:thesis", budget=200_000_001)
    monkeypatch.setattr(fast_engine, "_FIRST_CAPACITY", 10)
    for algorithm in ("exact", "cuf"):
        assert len(mine(one_line(12), 1, algorithm, engine="fast", budget=4095).itemsets) == 4095
        with pytest.raises(LimitError, match="more than 4,094"):
            mine(one_line(12), 1, algorithm, engine="fast", budget=4094)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_the_largest_budget_under_a_cap_on_memory_gives_a_result_or_a_refusal():
    printed = python("""
import resource, psutil, ufpm_core
def line(items):
    return [dict.fromkeys(map(str, range(items)), 1)]
ufpm_core.mine(line(3), 1, engine="fast")
cap = psutil.Process().memory_info().vms + 1_500_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
print(len(ufpm_core.mine(line(40), 1, engine="fast", max_length=2, budget=200_000_000).itemsets))
try:
    ufpm_core.mine(line(27), 1, engine="fast", budget=200_000_000)
except ufpm_core.LimitError as error:
    print(error)
""").stdout
    assert printed.startswith("820\n")
    assert "ran out of memory" in printed


@pytest.mark.parametrize("algorithm", ["exact", "uf", "tube-s"])
def test_one_long_transaction_with_too_many_pairs_is_refused_before_any_mining(algorithm):
    phases = set()
    with pytest.raises(LimitError, match="more than 5,000,000"):
        mine(one_line(100_000, 0.5), 0.25, algorithm, progress=lambda phase, done: phases.add(phase))
    assert phases <= {"load", "scan"}


@pytest.mark.parametrize(
    ("probabilities", "minsup", "frequent"),
    [([0.5] * 100_000, 0.3, 100_000), ([0.5] * 100_000 + [1], 0.3, 200_001), ([0.5] * 1000, 0.25, 500_500)],
    ids=["no pair", "pairs with one item", "no triple"],
)
def test_one_long_transaction_takes_steps_for_its_result_alone(probabilities, minsup, frequent, monkeypatch):
    monkeypatch.setattr(workers, "STEPS_PER_CANDIDATE", 2)
    data = Database.from_rows([{str(item): p for item, p in enumerate(probabilities)}])
    assert len(mine(data, minsup).itemsets) == frequent


@pytest.mark.parametrize("seed", range(20))
def test_skipping_improbable_items_changes_no_result(seed, monkeypatch):
    monkeypatch.setattr(fast_engine, "_LONG_ROW", 0)
    data = generate(1 + seed % 5, 12, 9, distribution=(0.5, 0.3), seed=seed, decimals=1)
    for algorithm in ("exact", "tube-s"):
        found = [mine(data, 0.12, algorithm, engine=engine).itemsets for engine in ("fast", "reference")]
        assert [items for items, _ in found[0]] == [items for items, _ in found[1]]


def test_time_spent_waiting_in_progress_is_no_part_of_a_phase(monkeypatch):
    real, waited = time.perf_counter, []
    monkeypatch.setattr(time, "perf_counter", lambda: real() + 1000 * len(waited))
    monkeypatch.setattr(workers, "POLL_SECONDS", None)
    result = mine("example:thesis", algorithm="cuf", engine="fast", progress=lambda *_: waited.append(1))
    assert waited
    assert 0 < result.seconds < 1000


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


def test_cached_code_runs_without_the_compiler():
    fast.warm_up()
    run = python("""
import sys, ufpm_core
for algorithm in ("exact", "uf", "cuf", "tube-s", "tube-p"):
    print(len(ufpm_core.mine("example:thesis", algorithm=algorithm, engine="fast").itemsets))
print("numba.np.linalg" in sys.modules)
""")
    assert (run.stdout.split(), run.stderr) == (["20"] * 5 + ["False"], "")


def test_an_edit_to_a_shared_file_outdates_the_cache(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    edited = "from ufpm_core.fast import jit; jit._SHARED += ('errors.py',)"
    runs = [python(code + COMPILE_A_RULE, env=environment) for code in ("", edited, edited)]
    assert [run.stderr for run in runs] == [ANNOUNCEMENT + "\n"] * 2 + [""]


def test_a_users_carry_is_compiled_afresh_for_each_function():
    def scaled(share):
        return Rule(rules.item_cap, lambda cap, factor, own, depth: (cap * share / 4, 0))

    counts = [mine("example:thesis", 2, scaled(4), engine=e).candidates for e in ("fast", "reference")]
    looser = [mine("example:thesis", 2, scaled(8), engine=e).candidates for e in ("fast", "reference")]
    assert counts[0] == counts[1] < looser[0] == looser[1]


@pytest.mark.parametrize("carry", [partial(rules.carry_cap), lambda cap, *_: (cap * Fraction(1), 0)])
def test_a_carry_that_cannot_be_compiled_gets_a_message(carry):
    with pytest.raises(InputError, match="cannot compile this rule"):
        mine("example:thesis", 2, Rule(rules.item_cap, carry), engine="fast")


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


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda content: b""),
        ("*.nbc", lambda content: content[:100]),
        ("*.nbc", lambda content: content.replace(b"\x7fELF", b"\x7fELG").replace(b"carry", b"curry")),
    ],
    ids=["empty index", "cut code", "changed code"],
)
def test_a_damaged_cache_heals(files, damage, tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    right = python(COMPILE_A_RULE, env=environment).stdout
    for path in tmp_path.rglob(files):
        path.write_bytes(damage(path.read_bytes()))
    runs = [python(COMPILE_A_RULE, env=environment) for _ in range(2)]
    assert [(run.stdout, run.stderr) for run in runs] == [(right, ANNOUNCEMENT + "\n"), (right, "")]


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_it_compiles_on_a_full_disk(tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    run = python(full + COMPILE_A_RULE, env=environment)
    assert (run.stdout, run.stderr) == ("(0.5, 0.25) (0.25, 0.5)\n", ANNOUNCEMENT + "\n")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("caller", ["command", "python"])
def test_ctrl_c_during_the_first_compilation(caller, tmp_path):
    script = """
import signal, sys, ufpm_core
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits none
try:
    ufpm_core.mine("example:thesis", engine="fast")
except KeyboardInterrupt:
    print("ufpm: stopped.", file=sys.stderr)
    sys.exit(130)
"""
    words = ["-m", "ufpm_cli", "mine", "example:thesis", "--engine", "fast"]
    command = [sys.executable, *(words if caller == "command" else ["-c", script])]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith(ANNOUNCEMENT))
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == ("ufpm: stopped.", 130)
    assert not list(tmp_path.rglob("*find_supports*.nbc"))
