"""After a change to a command: python -m drover._stubs > app/python/drover/_commands.pyi"""

import json

from . import _core
from ._functions import REQUIRED, arguments_of


def stubs() -> str:
    text = "# Written by `python -m drover._stubs`.\n"
    text += "from ._inputs import Data, File, Path, Paths, Settings, Source\n"
    text += "from ._progress import Progress\nfrom ._result import Result\n"
    for command in json.loads(_core.commands()):
        arguments = arguments_of(command)
        lines = [f"{a.name}: {a.type}" + ("" if a.default is REQUIRED else " | None = None") for a in arguments]
        lines.insert([argument.by_name for argument in arguments].index(True), "*")
        listed = "".join(f"    {line},\n" for line in lines)
        text += f'\ndef {command["name"]}(\n{listed}) -> Result:\n    """{command["summary"]}"""\n'
    return text


if __name__ == "__main__":
    print(stubs(), end="")
