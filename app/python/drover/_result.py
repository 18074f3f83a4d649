"""What a command gives back."""

import base64
import difflib
import html
import importlib.util
import io
import json
import os
import re
import textwrap
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from . import _core
from ._errors import UsageError
from ._progress import shown

# These become numbers only where nothing is lost: 007 stays 007.
NAMES = ["id", "trial", "clip", "condition"]


def _table(content: bytes) -> pd.DataFrame:
    table = pd.read_csv(
        io.BytesIO(content),
        dtype=dict.fromkeys(NAMES, str),
        float_precision="round_trip",
        keep_default_na=False,  # a condition may well be named None
        na_values=[""],
        low_memory=False,
    )
    for column in table.columns.intersection(NAMES):
        if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", str(name)) for name in table[column].unique()):
            table[column] = table[column].astype("int64")
    # A file puts an apostrophe before text that a spreadsheet would take for a formula.
    return table.replace(r"^'(?='*[-=+@\t\r])", "", regex=True) if b"'" in content else table


class Result:
    """The numbers and the figures of one command. It can be given to another as data, as a law or as a scenario."""

    __module__ = "drover"

    summary: dict[str, Any]
    """What the command writes as summary.json."""
    files: Mapping[str, bytes]
    """Each file that the command writes, by its name, but for the summary and the figures."""

    def __init__(self, command: str, answer: dict[str, Any], inputs: object) -> None:
        self.summary = json.loads(answer["summary"])
        self.files = answer["files"]
        self._command = command
        self._facts: list[tuple[str, str, str]] = answer["facts"]
        self._drawings: dict[str, _core.Drawing | None] = answer["figures"]
        self._text: str = answer["text"]
        self._study: _core.Study | None = answer["study"]
        self._inputs = inputs  # the study's data stays in memory for as long as this does

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table as a DataFrame, by the name of its file without .csv."""
        return {name[:-4]: _table(content) for name, content in self.files.items() if name.endswith(".csv")}

    @property
    def tracks(self) -> pd.DataFrame:
        """The table of tracks from `simulate`, `track` or `convert`."""
        return self.tables[self._name_of("tracks.csv")[:-4]]

    @property
    def figures(self) -> list[str]:
        """The names of its figures, the main one first."""
        return list(self._drawings)

    def figure(self, name: str | None = None) -> Any:
        """A new Matplotlib Figure of that name, or else the main one. Its `caption` is text for a paper."""
        wanted = [one for one in self._drawings if name in (None, one, one.rpartition("/")[2])]
        if not wanted:
            near = difflib.get_close_matches(str(name), self.figures, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has: {', '.join(self.figures) or 'none'}."
            raise UsageError(f"This result of {self._command} has no figure {name!r}. {hint}")
        drawing = self._drawings[wanted[0]]
        if drawing is None:
            raise UsageError("A result that was pickled or copied keeps its numbers, but cannot draw its figures.")
        if importlib.util.find_spec("matplotlib") is None:
            raise UsageError("Figures need Matplotlib, which is not installed.")
        from ._figures import drawn  # Matplotlib takes a second to load

        with shown(False) as show:
            return drawn(drawing.described(show))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves a .drover study, for the window or `drover run`. Data from memory goes into a folder beside it."""
        if self._study is None:
            raise UsageError("A result that was pickled or copied keeps its numbers, but cannot be saved as a study.")
        with shown(None) as show:
            self._study.save(os.fsencode(path), show)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_study": None, "_inputs": None, "_drawings": dict.fromkeys(self._drawings)}

    def _name_of(self, file: str) -> str:
        for name in self.files:
            if name.rpartition("/")[2] == file:
                return name
        raise UsageError(f"This result of {self._command} has no {file}. It has: {', '.join(self.files) or 'no file'}.")

    def _lines(self, short: bool) -> list[tuple[str, str, str]]:
        """A label, its sentences, and a table as text."""
        facts = self._facts
        if short:  # first sentences, and only the tables that stand alone
            facts = [(label, text.partition(". ")[0], "" if text else table) for label, text, table in facts]
        tables = ", ".join(name[:-4] for name in self.files if name.endswith(".csv"))
        figures = ", ".join(self.figures)
        if short:
            figures = textwrap.shorten(figures, 80, placeholder=" and more: see .figures")
        lists = [("Tables", tables, ""), ("Figures", figures, "")]
        return facts + [line for line in lists if line[1]]

    def __repr__(self) -> str:
        return self._as_text(short=True)

    def __str__(self) -> str:
        return self._as_text(short=False)

    def _as_text(self, short: bool) -> str:
        return self._text or "\n".join(
            textwrap.fill(text, 99, initial_indent=f"{label:<18} ", subsequent_indent=" " * 19)
            + textwrap.indent(table and "\n" + table, " " * 21)
            for label, text, table in self._lines(short)
        )

    def _repr_html_(self) -> str:
        if self._text:
            return f"<pre>{html.escape(self._text)}</pre>"
        row = '<tr><th>{}</th><td style="text-align: left">{}<pre>{}</pre></td></tr>'
        rows = "".join(row.format(*(html.escape(part) for part in line)) for line in self._lines(short=True))
        return f"{self._main_figure}<table>{rows.replace('<pre></pre>', '')}</table>"

    @cached_property
    def _main_figure(self) -> str:
        try:
            figure = self.figure()
        except UsageError:
            return ""
        source = "data:image/png;base64," + base64.b64encode(figure._repr_png_()).decode()
        return f'<img src="{source}" alt="{html.escape(figure.caption)}" style="max-width: 100%">'
