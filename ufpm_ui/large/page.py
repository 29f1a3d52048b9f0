"""The parts of the Large files page, from the top down."""

from ufpm_ui.large.mining import show_run, show_shared_settings
from ufpm_ui.large.result import show_result
from ufpm_ui.large.sources import show_sources, show_summary


def show() -> None:
    # These two need no data, so they stand even when it has expired.
    data_is_coming = show_sources()
    show_shared_settings()
    show_summary()
    if done := show_run(data_is_coming):
        show_result(done)
