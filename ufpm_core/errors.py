"""The errors that users meet. Each message is plain text that names the cause and the mend."""


class UfpmError(Exception):
    """Shown to the user as it stands, with no traceback."""


class InputError(UfpmError, ValueError):
    """The data or a setting cannot be read."""


class LimitError(UfpmError):
    """The job is larger than a stated limit."""


class RuleError(InputError):
    """A user's rule cannot be compiled."""
