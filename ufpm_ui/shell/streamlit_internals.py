"""All Python that uses Streamlit below its documented interface.

tests/test_private_apis.py fails when one of these parts moves.
"""

from streamlit import net_util
from streamlit.runtime.scriptrunner import get_script_run_ctx


def stop_address_lookups() -> None:
    """Streamlit would ask the internet for this machine's addresses when a foreign page connects."""
    for lookup in (net_util.get_external_ip, net_util.get_internal_ip):
        setattr(net_util, lookup.__name__, _no_address)


def _no_address() -> None:
    return None


def drop_uploaded_files() -> None:
    """Free this session's uploads. Streamlit would keep each until its visitor leaves."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
