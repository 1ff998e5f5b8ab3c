"""The error that users can mend themselves."""


class InputError(ValueError):
    """A file or option is wrong. Commands print the message alone, with no traceback."""
