"""What Drover raises and warns of."""

import re

_FLAGS = {"fps": "import.fps", "scale": "import.scale", "columns": "import.columns", "cell": "analysis.cell"}
_WORD = r"(?:'[^']*'|[^\s'])*[^\s.,;:)]"


def in_keys(message: str) -> str:
    """With the settings of a dict in the place of the program's flags."""

    def setting(match: re.Match[str]) -> str:
        key, _, value = match[2].replace("'", "").partition("=")
        return repr({key: value} if match[1] == "set" else {_FLAGS["columns"]: f"{key}={value}"})

    message = re.sub(rf"--(set|columns) ((?=\S*=|'){_WORD})", setting, message)
    return re.sub(rf"--({'|'.join(_FLAGS)})\b", lambda match: _FLAGS[match[1]], message)


class Error(Exception):
    """Bad data, a failed write, or a rule of your own that failed. The message names the place and the cause."""

    __module__ = "drover"

    def __init__(self, message: str) -> None:
        super().__init__(in_keys(re.sub(r"/<memory \d+>/", "", message)))  # the folder of what is not on a disk


class UsageError(Error, ValueError):
    """A wrong call: an unknown key or name, or a value out of range."""

    __module__ = "drover"


class ResultWarning(UserWarning):
    """About a result that was still produced. Its `code` stays the same in every release."""

    __module__ = "drover"

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(in_keys(message))
        self.code = code
