"""What a command gives back."""

import html
import io
import json
import os
import textwrap
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from . import _core
from ._errors import UsageError
from ._progress import shown


def _table(content: bytes) -> pd.DataFrame:
    # Only an empty cell is missing: an animal may well be named NA.
    table = pd.read_csv(
        io.BytesIO(content), float_precision="round_trip", keep_default_na=False, na_values=[""], low_memory=False
    )
    # A file puts an apostrophe before text that a spreadsheet would take for a formula.
    return table.replace(r"^'(?='*[-=+@\t\r])", "", regex=True) if b"'" in content else table


class Result:
    """The numbers of one command. It can be given to another as data, as a law or as a scenario."""

    __module__ = "drover"

    summary: dict[str, Any]
    """What the command writes as summary.json."""
    files: Mapping[str, bytes]
    """Each file that the command writes, by its name, but for the summary and the figures."""

    def __init__(self, command: str, answer: dict[str, Any], inputs: object) -> None:
        self.summary = json.loads(answer["summary"])
        self.files = answer["files"]
        self._command = command
        self._facts: list[tuple[str, str]] = answer["facts"]
        self._text: str = answer["text"]
        self._study: _core.Study = answer["study"]
        self._inputs = inputs  # the study's data stays in memory for as long as this does

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table as a DataFrame, by the name of its file without .csv."""
        return {name[:-4]: _table(content) for name, content in self.files.items() if name.endswith(".csv")}

    @property
    def tracks(self) -> pd.DataFrame:
        """The table of tracks from `simulate`, `track` or `convert`."""
        return self.tables[self._name_of("tracks.csv")[:-4]]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves a .drover study, for the window or `drover run`. Data from memory goes into a folder beside it."""
        with shown(None) as show:
            self._study.save(os.fsencode(path), show)

    def _name_of(self, file: str) -> str:
        for name in self.files:
            if name.rpartition("/")[2] == file:
                return name
        raise UsageError(f"This result of {self._command} has no {file}. It has: {', '.join(self.files) or 'no file'}.")

    def _lines(self) -> list[tuple[str, str]]:
        tables = ", ".join(name[:-4] for name in self.files if name.endswith(".csv"))
        return self._facts + ([("Tables", tables)] if tables else [])

    def __repr__(self) -> str:
        return self._text or "\n".join(
            textwrap.fill(text, 99, initial_indent=f"{label:<18} ", subsequent_indent=" " * 19)
            for label, text in self._lines()
        )

    def _repr_html_(self) -> str:
        row = '<tr><th>{}</th><td style="text-align: left">{}</td></tr>'
        rows = "".join(row.format(html.escape(label), html.escape(text)) for label, text in self._lines())
        return f"<pre>{html.escape(self._text)}</pre>" if self._text else f"<table>{rows}</table>"
