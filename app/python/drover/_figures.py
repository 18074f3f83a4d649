"""Draws a described figure with Matplotlib. It knows the parts of a chart, and no figure by name."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib import colors, font_manager, patheffects, ticker
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar
from numpy.typing import NDArray

Part = dict[str, Any]
POINTS_PER_PIXEL = 72 / 96
MM_PER_INCH = 25.4


class ShownFigure(Figure):  # type: ignore[misc]
    """A Figure that a notebook shows though pyplot never saw it."""

    caption = ""

    def _repr_png_(self) -> bytes:
        return _bytes_of(self, "png", 130)


def _bytes_of(figure: Any, kind: str, dpi: float) -> bytes:
    out = io.BytesIO()
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(kind)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "drover", "pdf.fonttype": 42}):
        figure.savefig(out, format=kind, dpi=dpi, metadata=undated)
    return out.getvalue()


def _plain(text: str) -> str:
    """A dollar sign would start a formula."""
    return text.replace("$", r"\$")


def _pieces(points: NDArray[Any]) -> list[NDArray[Any]]:
    parts = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    return [part[np.isfinite(part).all(axis=1)] for part in parts if len(part) > 2]


def _draw_layer(axes: Any, layer: Part) -> Any:
    """Returns what stands for it in a legend."""
    points = np.frombuffer(layer["points"]).reshape(-1, 2)
    line = colors.to_rgba(layer["colour"], layer["line_opacity"])
    fill = colors.to_rgba(layer["colour"], layer["fill_opacity"])
    width = POINTS_PER_PIXEL * layer["line_width"]
    label = _plain(layer["legend"])
    if layer["marker"]:
        size = POINTS_PER_PIXEL * layer["marker_size"]
        return axes.plot(*points.T, layer["marker"], ms=size, mec=line, mew=width, mfc=fill, label=label)[0]
    if layer["fill_opacity"] > 0:
        return axes.add_collection(
            PolyCollection(_pieces(points), facecolor=fill, edgecolor=line, lw=width, label=label)
        )
    return axes.plot(*points.T, "--" if layer["dashed"] else "-", color=line, lw=width, label=label)[0]


def _scale_of(bar: Part) -> tuple[Any, Any]:
    values, positions = np.array(bar["values"]), np.array(bar["positions"])
    shades = colors.ListedColormap(bar["colours"])
    if np.allclose(positions, np.linspace(0, 1, len(positions))):
        return shades, colors.Normalize(values[0], values[-1])
    there_and_back = (lambda v: np.interp(v, values, positions), lambda p: np.interp(p, positions, values))
    return shades, colors.FuncNorm(there_and_back, values[0], values[-1])


def _draw_colours(axes: Any, panel: Part) -> None:
    shades, norm = _scale_of(panel["bar"])
    coloured = matplotlib.cm.ScalarMappable(norm, shades)
    if surface := panel.get("surface"):
        values, opacity = (np.frombuffer(surface[key]).reshape(surface["shape"]) for key in ("values", "opacity"))
        alpha = surface["most_opaque"] * opacity
        coloured = axes.imshow(
            values, shades, norm, "auto", "bilinear", alpha, extent=surface["extent"], origin="upper"
        )
    if len(cells := np.frombuffer(panel["cells"]).reshape(-1, 3)):
        corners = panel["cell"] / 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        shown = np.isfinite(cells[:, 2])
        axes.add_collection(PolyCollection(cells[~shown, None, :2] + corners / 2, facecolor="0.75", lw=0))
        squares = cells[shown, None, :2] + corners
        coloured = PolyCollection(squares, array=cells[shown, 2], cmap=shades, norm=norm, edgecolor="face", lw=0.2)
        axes.add_collection(coloured)
    strip = axes.inset_axes([1.03, 0, 0.035, 1])
    ticks = None if type(norm) is colors.Normalize else panel["bar"]["ticks"]
    axes.figure.colorbar(coloured, cax=strip, label=_plain(panel["bar"]["label"]), ticks=ticks).outline.set_visible(
        False
    )


def _draw_notes(axes: Any, panel: Part, width: float) -> None:
    """As many as do not lie on each other, in axes that are about `width` points wide."""
    size = matplotlib.rcParams["font.size"]
    per_point = np.ptp(panel["x"]["range"]) / width
    halo = {"color": "white", "path_effects": [patheffects.withStroke(linewidth=0.9, foreground="black")]}
    look = halo if "picture" in panel else {"color": "0.3"}
    taken: list[tuple[float, float]] = []
    for x, y, text in panel["notes"]:
        room = (0.6 * len(text) * size * per_point, size * per_point)
        if not any(abs(x - east) < room[0] and abs(y - north) < room[1] for east, north in taken):
            taken.append((x, y))
            note = axes.annotate(_plain(text), (x, y), (2, -2), textcoords="offset points", va="top", **look)
            note.set_in_layout(False)


def _set_axis(axes: Any, name: str, described: Part, own: Sequence[Any], is_map: bool) -> None:
    label, ends, logarithmic = own
    axis = getattr(axes, name + "axis")
    low, high = ends or described["range"]
    if logarithmic and not is_map and not described["names"] and high > 0:
        axes.set(**{name + "scale": "log"})
        low = low if low > 0 else None
    elif described["names"]:
        names = [_plain(textwrap.fill(one, 28 if name == "y" else 14)) for one in described["names"]]
        every = len(names) // (40 if name == "y" else 12) + 1
        axis.set_ticks(range(0, len(names), every), names[::every])
    else:
        axis.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5, 10], integer=described["whole"]))
    axis.set_label_text(_plain(label or described["label"]))
    axes.set(**{name + "lim": (high, low) if described["downwards"] else (low, high)})


def _draw_legend(axes: Any, handles: list[Any], title: str, place: str, width: float) -> None:
    labels = [handle.get_label() for handle in handles]
    look = {"title": _plain(title) or None, "frameon": False, "handlelength": 1.5, "columnspacing": 1}
    if place in ("above", "below"):
        across = int(width / matplotlib.rcParams["font.size"] / (3.3 + 0.5 * max(map(len, labels))))
        loc, height = ("lower left", 1) if place == "above" else ("upper left", -0.2)
        axes.legend(handles, labels, loc=loc, bbox_to_anchor=(0, height), ncol=max(1, across), borderpad=0, **look)
    else:
        axes.legend(handles, labels, loc=place, **look)


def _draw_panel(axes: Any, panel: Part, look: Part, is_first: bool, width: float) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    if panel["message"]:
        axes.set_axis_off()
        axes.text(0.5, 0.5, _plain(textwrap.fill(panel["message"], 50)), ha="center", va="center", color="0.3")
        return
    if picture := panel.get("picture"):
        pixels = np.frombuffer(picture["pixels"], np.uint8).reshape(*picture["shape"], 4)
        axes.imshow(pixels[..., [2, 1, 0, 3]], extent=picture["extent"], origin="upper", aspect="auto")
    if "bar" in panel:
        _draw_colours(axes, panel)
    handles = [_draw_layer(axes, layer) for layer in panel["layers"]]
    for name in "xy":
        _set_axis(axes, name, panel[name], look[name] if is_first else ("", None, False), panel["is_map"])
    axes.set_aspect("equal" if panel["is_map"] else "auto")
    if look["grid"]:
        axes.grid(color="0.9")
    if not panel["has_axes"]:
        axes.set_axis_off()
    _draw_notes(axes, panel, width)
    if "scale_bar" in panel:
        length, words = panel["scale_bar"]
        bar = AnchoredSizeBar(axes.transData, length, _plain(words), "lower right", 0.3, 0.3, label_top=True)
        bar.patch.set(alpha=0.85, linewidth=0)
        axes.add_artist(bar)
    named = [handle for handle, layer in zip(handles, panel["layers"], strict=True) if layer["legend"]]
    if named and look["legend"]:
        _draw_legend(axes, named, panel["legend_title"], look["legend"], width)


def _height_of(panel: Part, width: float) -> float:
    """Millimetres, with its text."""
    if panel["is_map"]:
        shape = np.ptp(panel["y"]["range"]) / np.ptp(panel["x"]["range"])
        return float(np.clip(shape, 0.45, 1) * (width - 28) + 20)
    return float(max(0.68 * (width - 15), 6 * len(panel["y"]["names"][:40])) + 20)


def drawn(described: Part) -> Any:
    """A Matplotlib Figure, with its `caption`."""
    panels, look = described["panels"], described["look"]
    columns, width = look["columns"], look["width"] / look["columns"]
    rows = [panels[first : first + columns] for first in range(0, len(panels), columns)]
    heights = [max(_height_of(panel, width) for panel in row) for row in rows]
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = [name for name in (look["font"], "Arial", "Liberation Sans", "DejaVu Sans") if name in installed]
    with matplotlib.rc_context({"font.size": look["font_size"], "font.family": fonts, "text.usetex": False}):
        size = np.array([look["width"], look["height"] or sum(heights)]) / MM_PER_INCH
        figure = ShownFigure(size, layout="constrained")
        figure.caption = described["caption"]
        grid = figure.add_gridspec(len(rows), columns, height_ratios=heights)
        for index, panel in enumerate(panels):
            axes = figure.add_subplot(grid[index])
            _draw_panel(axes, panel, look, index == 0, (width - 25) * 72 / MM_PER_INCH)
            title = (look["title"] if index == 0 else "") or (panel["title"] if look["titles"] else "")
            words = [chr(ord("a") + index) if len(panels) > 1 else "", title, panel["caption"] * look["captions"]]
            heading = textwrap.fill("  ".join(filter(None, words)), int(5 * width / look["font_size"]))
            if heading:
                above = look["legend"] == "above" and axes.get_legend() is not None
                lines = -(-len(axes.get_legend().texts) // 2) if above else 0
                pad = 4 + 1.4 * look["font_size"] * lines
                axes.set_title(_plain(heading), {"size": "medium", "weight": "bold"}, "left", pad, x=-0.12)
        # Ticks take their font when they are first made, and a map's margins settle in the second round.
        for _ in range(2):
            figure.draw_without_rendering()
    return figure


def printed(described: Part, kinds: list[str]) -> list[bytes]:
    figure = drawn(described)
    dpi = described["look"]["dpi"]
    return [_bytes_of(figure, kind, dpi if kind == "png" else max(dpi, 300)) for kind in kinds]
