"""The report's charts."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from ringsight.domain.statistics import MIN_CONTROL_POINTS, Histogram, Integers, Statistics
from ringsight.offline.reports.sheets import AMBER, BLUE, GREY, MUTED, RED, RULE, fitted

PARETO_CLASSES = 10


def draw_counts(axes: Axes, figures: Statistics) -> None:
    places, below = np.arange(len(figures.periods)), np.zeros(len(figures.periods))
    for column, name, colour in ((1, "Fail", RED), (2, "Error", AMBER), (0, "Pass", GREY)):
        axes.bar(places, figures.counts[:, column], 0.8, below, color=colour, label=name)
        below = below + figures.counts[:, column]
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set_ylabel("Parts")
    _by_period(axes, figures)


def draw_control(axes: Axes, figures: Statistics) -> None:
    chart, places = figures.control, np.arange(len(figures.periods))
    axes.plot(places, chart.shares, ".-", color=BLUE, linewidth=1, label="Rejected")
    axes.axhline(chart.centre, color=MUTED, linewidth=0.7, label="Mean")
    if np.isnan(chart.upper).all():
        axes.set_xlabel(f"Control limits need {MIN_CONTROL_POINTS} periods with parts")
    else:
        limits, names = np.c_[chart.upper, chart.lower], ["Control limits", "_"]
        axes.step(places, limits, "--", where="mid", color=MUTED, linewidth=0.8, label=names)
    if (out := chart.out_of_control).any():
        axes.plot(places[out], chart.shares[out], "D", color=RED, label="Out of control")
    axes.set_ylim(0, None if chart.centre else 0.05)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _by_period(axes, figures)


def draw_pareto(axes: Axes, figures: Statistics) -> None:
    causes = [found for found in figures.classes if found.parts]
    counts = np.array([found.parts for found in causes])
    running = counts.cumsum() / counts.sum()
    places = np.arange(min(len(causes), PARETO_CLASSES))
    bars = axes.barh(places, counts[places], 0.65, color=BLUE)
    axes.bar_label(bars, [f"{counts[n]:,} ({running[n]:.0%})" for n in places], padding=3)
    axes.set_yticks(places, [fitted(causes[n].label, 26) for n in places])
    axes.set_ylim(max(len(places), 4) - 0.5, -0.5)
    axes.set_xlim(0, counts[0] * 1.4)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set_xlabel("Parts rejected (running share)")


def draw_places(axes: Axes, places: Integers, ring_step: float) -> None:
    """As the camera sees the part: angles run clockwise from three o'clock."""
    used = np.flatnonzero(places.any(0))
    shown = places[:, used[0] : used[-1] + 1]
    angles = np.linspace(0, 2 * np.pi, len(places) + 1)[:, None]
    radii = np.arange(used[0], used[-1] + 2) * ring_step
    across, up = np.cos(angles) * radii, -np.sin(angles) * radii
    mesh = axes.pcolormesh(across, up, shown, cmap="Blues", vmin=0)
    axes.add_patch(Circle((0, 0), 1, fill=False, color=RULE))
    for degrees in (0, 90, 180, 270):
        x, y = np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))
        axes.text(1.24 * x, 1.16 * y, f"{degrees}°", ha="center", va="center", color=MUTED)
    axes.set(xlim=(-1.4, 1.4), ylim=(-1.3, 1.3), aspect="equal")
    axes.set_axis_off()
    scale = axes.inset_axes((1.04, 0.15, 0.035, 0.7))
    axes.figure.colorbar(mesh, scale, label="Defects", ticks=MaxNLocator(4, integer=True))


def draw_sizes(axes: Axes, sizes: Histogram, name: str, limit: float | None) -> None:
    axes.stairs(sizes.counts, sizes.edges, fill=True, color=GREY)
    axes.stairs(sizes.rejecting, sizes.edges, fill=True, color=RED)
    if limit:
        axes.axvline(limit, color="black", linestyle="--", linewidth=0.9)
    low, high = min(sizes.edges[0], limit or np.inf) / 1.8, max(sizes.edges[-1], limit or 0) * 1.8
    axes.set(xscale="log", xlim=(low, high), xlabel=name)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))


def _by_period(axes: Axes, figures: Statistics) -> None:
    count = len(figures.periods)
    ticks = range(0, count, -(-count // 8))
    axes.set_xticks(ticks, [fitted(figures.period_name(index), 21, 7.5) for index in ticks])
    axes.set_xlim(-0.6, max(count, 6) - 0.4)
    axes.grid(axis="y")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=4, borderaxespad=0)
