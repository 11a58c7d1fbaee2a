"""The report's charts, as SVG that takes its text's font and colour from the page."""

import io
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lexstore.export.report.comparisons import Comparison
from lexstore.export.report.runs import COLOURS, Row

CATEGORIES_CHARTED = 14
LONGEST_LABEL = 28
# Precision over the first few answers is mostly noise, so the curve starts at this coverage.
MIN_COVERAGE = 0.02
STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lexstore",
    "text.parse_math": False,
    "font.size": 9,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelpad": 8,
    "grid.color": "#8888882e",
    "lines.linewidth": 2,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.major.pad": 6 for axis in "xy"},
}

# Matplotlib's settings are global, so only one thread may draw at a time.
_settings_lock = threading.Lock()


def by_category(comparison: Comparison, label: str) -> str:
    """A line for each of the largest categories, with a dot for each run that has a score in it."""
    charted = comparison.categories[:CATEGORIES_CHARTED]
    figure = comparison.view.figure
    with _axes(xlim=(0, 1), ylim=(max(len(charted), 1) - 0.5, -0.5), xlabel=label) as axes:
        for y, category in enumerate(charted):
            scored = [row for row in category.scores.values() if row[figure] is not None]
            xs = [row[figure] for row in scored]
            axes.plot(xs, [y] * len(xs), color="#88888866", linewidth=1.5)
            # The best run is drawn last, so that no other dot hides it.
            for row in reversed(scored):
                axes.plot(row[figure], y, "o", color=row["colour"], markersize=8, clip_on=False)
        names = [f"{_shortened(category.name)} ({category.size:,})" for category in charted]
        axes.set_yticks(range(len(names)), names)
        for y, name in enumerate(axes.get_yticklabels()):
            name.set_gid(f"category-{y}")
        return _svg(axes)


def precision_by_coverage(comparison: Comparison, label: str) -> str:
    covered = "Items covered, most confident first"
    with _axes(xlim=(0, 1), ylim=(0, 1), xlabel=covered, ylabel=label) as axes:
        for run in comparison.runs:
            curve = comparison.curves[run["run_id"]]
            charted = [point for point in curve if point["coverage"] >= MIN_COVERAGE]
            _line(axes, charted, "coverage", "precision_both", color=run["colour"])
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.yaxis.set_major_formatter("{x:.0%}")
        return _svg(axes)


def sweep(points: list[Row], labels: Mapping[str, str]) -> str:
    with _axes(ylim=(0, 1), xlabel="Gloss size") as axes:
        for (name, label), colour in zip(labels.items(), COLOURS, strict=False):
            _line(axes, points, "gloss_size", name, color=colour, label=label, markersize=4)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1.02), ncols=len(labels), frameon=False)
        return _svg(axes)


@contextmanager
def _axes(**settings: object) -> Iterator[Any]:
    # Matplotlib is slow to import, and most reports have no chart.
    from matplotlib import figure, style

    with _settings_lock, style.context(STYLE, after_reset=True), warnings.catch_warnings():
        # A glyph that Matplotlib's font lacks does no harm, as the browser draws the text.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield figure.Figure((6, 4), layout="constrained").add_subplot(**settings)


def _line(axes: Any, points: list[Row], x: str, y: str, **style: object) -> None:
    """A line of many points has a dot only at its end."""
    xs, ys = [point[x] for point in points], [point[y] for point in points]
    axes.plot(xs, ys, "o-", markevery=[-1] if len(xs) > 20 else None, clip_on=False, **style)


def _svg(axes: Any) -> str:
    text = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(text, format="svg", transparent=True, metadata=no_metadata)
    return "<svg" + text.getvalue().partition("<svg")[2]


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
