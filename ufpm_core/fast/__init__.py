"""The fast engine: numba kernels over arrays. Importing this package loads nothing heavy."""

from ufpm_core.fast.loading import is_loaded, mine_fast, warm_up

__all__ = ["is_loaded", "mine_fast", "warm_up"]
