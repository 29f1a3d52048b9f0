import gc

from ufpm_core.model.collector import collector_paused


def test_many_new_objects_are_spared_a_search_though_as_many_were_freed():
    old = [[] for _ in range(100_000)]
    with collector_paused():
        new = [[] for _ in range(100_000)]
        old.clear()
    assert gc.isenabled()
    assert any(found is new for found in gc.get_objects(2))
