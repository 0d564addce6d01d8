"""The error that the commands show as one line."""


class InputError(ValueError):
    """Something the user can mend. The message names the input and the cause."""
