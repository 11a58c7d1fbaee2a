"""The report's charts, as SVG that takes its text's font and colour from the page."""

import io
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lexstore.export.report.runs import COLOURS, Row, Run

INCHES = (6.0, 4.0)
LONGEST_LABEL = 28
# Precision over the first few answers is mostly noise, so the curve starts at this coverage.
MIN_COVERAGE = 0.02
SWEEP_SCORES = {
    "f1": "F1",
    "wu_palmer": "Wu & Palmer",
    "recall": "Recall",
    "lemma_match": "Lemma match",
}
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lexstore",
    "text.parse_math": False,
    "font.size": 9,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelpad": 8,
    "grid.color": "#8888882e",
    "legend.frameon": False,
    "lines.linewidth": 2,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.major.pad": 6 for axis in "xy"},
}

# Matplotlib's settings are global, so only one thread may draw at a time.
_settings_lock = threading.Lock()


def by_category(categories: Mapping[tuple[str, int], Mapping[Run, float]], figure: str) -> str:
    with _axes() as axes:
        for place, scores in enumerate(categories.values()):
            axes.hlines(place, min(scores.values()), max(scores.values()), "#88888866")
            colours = [run.colour for run in scores]
            axes.scatter(
                list(scores.values()), [place] * len(scores), 48, colours, zorder=3, clip_on=False
            )
        labels = [f"{_shortened(name)} ({size:,})" for name, size in categories]
        axes.set_yticks(range(len(labels)), labels)
        for place, label in enumerate(axes.get_yticklabels()):
            label.set_gid(f"category-{place}")
        axes.set(xlim=(0, 1), ylim=(max(len(labels), 1) - 0.5, -0.5), xlabel=figure)
        return _svg(axes)


def precision_by_coverage(curves: Mapping[Run, Sequence[Row]], precision_label: str) -> str:
    with _axes() as axes:
        for run, curve in curves.items():
            points = [point for point in curve if point["coverage"] >= MIN_COVERAGE]
            axes.plot(
                [point["coverage"] for point in points],
                [point["precision"] for point in points],
                color=run.colour,
                marker="o",
                markevery=[-1] if len(points) > 20 else None,
                clip_on=False,
            )
        axes.set(
            xlim=(0, 1),
            ylim=(0, 1),
            xlabel="Items covered, most confident first",
            ylabel=precision_label,
        )
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return _svg(axes)


def sweep(points: Sequence[Row]) -> str:
    with _axes() as axes:
        sizes = [point["gloss_size"] for point in points]
        for (name, label), colour in zip(SWEEP_SCORES.items(), COLOURS, strict=False):
            values = [point[name] for point in points]
            axes.plot(sizes, values, "o-", color=colour, label=label, markersize=4, clip_on=False)
        axes.set(ylim=(0, 1), xlabel="Gloss size")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1.02), ncols=len(SWEEP_SCORES))
        return _svg(axes)


@contextmanager
def _axes() -> Iterator[Axes]:
    with _settings_lock, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        # A glyph that Matplotlib's font lacks does no harm, as the browser draws the text.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure(INCHES, layout="constrained").subplots()


def _svg(axes: Axes) -> str:
    text = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.savefig(text, format="svg", transparent=True, metadata=no_metadata)
    return "<svg" + text.getvalue().partition("<svg")[2]


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
