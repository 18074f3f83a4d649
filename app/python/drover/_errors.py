"""What Drover raises and warns of."""

import re


class Error(Exception):
    """Bad data, a failed write, or a rule of your own that failed. The message names the place and the cause."""

    __module__ = "drover"

    def __init__(self, message: str) -> None:
        super().__init__(re.sub(r"/<memory \d+>/", "", message))  # the folder of what is not on a disk


class UsageError(Error, ValueError):
    """A wrong call: an unknown key or name, or a value out of range."""

    __module__ = "drover"


class ResultWarning(UserWarning):
    """About a result that was still produced. Its `code` stays the same in every release."""

    __module__ = "drover"

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code
