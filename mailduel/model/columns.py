"""Rows as aligned plain text."""

import unicodedata
from collections.abc import Iterable, Sequence

from mailduel.model.text import one_line


def aligned(rows: Iterable[Sequence[object]], heading: Sequence[str] = ()) -> str:
    cells = [[one_line(str(cell)) for cell in row] for row in ([heading, *rows] if heading else rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
