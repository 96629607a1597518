"""Rewrite the generated parts of docs/performance.md, and its plots, from bench/results."""

import json
import re
import statistics
import sys
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.ticker import FuncFormatter

BENCH = Path(__file__).resolve().parent
PAGE = BENCH.parent / "docs" / "performance.md"
PLOTS = PAGE.with_suffix("")

STORES = {
    "none": "none",
    "memory": "memory",
    "sqlite": "SQLite",
    "postgres": "Postgres",
    "redis": "Redis",
}
PEERS = {
    "langgraph": "LangGraph",
    "delta": "LangGraph, DeltaChannel",
    "plain": "LangGraph, add_messages",
    "dev-server": "LangGraph's dev server",
    "eino": "Eino",
    "dbos": "DBOS",
    "aegra": "aegra",
    "temporal": "Temporal",
}
OTHERS = PEERS | {
    "floor": "bare commits",
    "turn-10": "its turn 10",
    "thousand": "among a thousand",
    "small": "on 1 KB",
    "10-KB": "on 10 KB",
    "tenth": "a tenth as many",
}
MET, MISSED, PEER = "#2b6cb0", "#c05621", "#718096"


@dataclass(frozen=True)
class Row:
    workload: str
    store: str
    measure: str
    unit: str
    heddle: float
    against: str = ""
    other: float = 0
    ratio: float = 0
    ahead: float = 0
    within: float = 0
    at_most: float | None = None
    missed: bool = False

    @property
    def short(self) -> bool:
        """Whether it misses its target or loses to a peer."""
        return self.missed or (self.against in PEERS and self.ratio < 1)

    def amount(self, value: float) -> str:
        return f"{number(value)} {self.unit}".strip()

    def comparison(self) -> str:
        if not self.against:
            return ""
        if self.against in PEERS and self.ratio >= 1:
            return f"{number(self.ratio)}x ahead"
        return f"takes {number(1 / self.ratio)}x"

    def target(self) -> str:
        if self.at_most is not None:
            return f"at most {self.amount(self.at_most)}"
        if self.within:
            return f"within {number(self.within)}x"
        return f"{number(self.ahead)}x" if self.ahead else ""


@dataclass(frozen=True)
class Case:
    workload: str
    store: str
    setting: dict[str, str]
    rows: list[Row]
    series: dict[str, list[float]] = field(default_factory=dict)
    failed: bool = False

    @property
    def name(self) -> str:
        return f"{self.workload} on {STORES[self.store]}"

    def order(self) -> tuple[str, int]:
        """Its place in the table, where W9 comes before W10."""
        padded = re.sub(r"\d+", lambda digits: digits.group().zfill(3), self.workload)
        return padded, list(STORES).index(self.store)


def load() -> list[Case]:
    cases = []
    for path in (BENCH / "results").glob("*.json"):
        case = json.loads(path.read_text())
        rows = [Row(case["workload"], case["store"], **row) for row in case["rows"] or []]
        cases.append(Case(**case | {"rows": rows}))
    return sorted(cases, key=Case.order)


def number(value: float) -> str:
    short = float(f"{value:.3g}")
    return f"{short:,.0f}" if short >= 100 else f"{short:g}"


def table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    cells = [header, ["---"] * len(header), *lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def save(figure: Any, name: str, caption: str) -> str:
    PLOTS.mkdir(exist_ok=True)
    figure.savefig(PLOTS / name, metadata={"Date": None, "Creator": None})
    return f"![{caption}]({PLOTS.name}/{name})"


def plot_ratios(rows: list[Row]) -> str:
    rows = [row for row in rows if row.against in PEERS]
    if not rows:
        return ""
    figure, axes = plt.subplots(figsize=(10, 1 + 0.27 * len(rows)), layout="constrained")
    labels = [f"{r.workload} {STORES[r.store]}, {r.measure}: {PEERS[r.against]}" for r in rows]
    axes.barh(
        labels,
        [r.ratio - 1 for r in rows],
        left=1,
        color=[MISSED if r.short else MET for r in rows],
    )
    for line, row in enumerate(rows):
        axes.text(1.15 * max(row.ratio, row.ahead, 1), line, f"{number(row.ratio)}x", va="center")
        if row.ahead:
            axes.plot(row.ahead, line, "k|", markersize=13)
    axes.set(xscale="log", xlabel="times ahead (| target, orange: missed)", ylim=(len(rows), -1))
    axes.set_xlim(right=3 * max(max(row.ratio, row.ahead) for row in rows))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    return save(figure, "peers.svg", "How far Heddle is ahead of each peer")


def plot_chat(cases: list[Case]) -> str:
    chats = [case for case in cases if case.workload == "W3" and case.series]
    if not chats:
        return ""
    figure, axes = plt.subplots(figsize=(10, 3.5), layout="constrained")
    for case in chats:
        for name, label, color in (("delta", PEERS["delta"], PEER), ("heddle", "Heddle", MET)):
            times = case.series[name]
            ends = range(10, len(times) + 1, 10)
            medians = [1e3 * statistics.median(times[end - 10 : end]) for end in ends]
            style = "-" if case.store == "sqlite" else "--"
            axes.plot(ends, medians, style, color=color, label=f"{label}, {STORES[case.store]}")
    axes.set(yscale="log", xlabel="turn", ylabel="ms a turn (median of ten)")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    figure.legend(loc="outside right upper", frameon=False)
    return save(figure, "chat.svg", "The time of each turn of a long chat")


def results(cases: list[Case], rows: list[Row]) -> list[str]:
    lines = (
        [
            row.workload,
            STORES[row.store],
            row.measure,
            row.amount(row.heddle),
            f"{OTHERS[row.against]}: {row.amount(row.other)}" if row.against else "",
            row.comparison(),
            row.target() + (", **missed**" if row.missed else ""),
        ]
        for row in rows
    )
    header = ["", "store", "measure", "Heddle", "against", "ratio", "target"]
    return [plot_ratios(rows), table(header, lines), plot_chat(cases)]


def misses(cases: list[Case], rows: list[Row]) -> list[str]:
    causes = tomllib.loads((BENCH / "causes.toml").read_text())
    lines = [f"- **{case.name}** failed before its end." for case in cases if case.failed]
    by_cause: dict[str, list[str]] = {}
    for row in (row for row in rows if row.short):
        keys = [f"{row.workload} {row.store} {row.measure}", f"{row.workload} {row.measure}"]
        cause = next((causes[key] for key in keys if key in causes), None)
        if cause is None:
            print(f'bench: say why in bench/causes.toml, under "{keys[0]}"', file=sys.stderr)
        against = f" against {OTHERS[row.against]}" if row.against else ""
        name = f"**{row.workload} on {STORES[row.store]}, {row.measure}**{against}"
        by_cause.setdefault(cause or "The cause is not known.", []).append(name)
    lines += [f"- {'; '.join(names)}. {cause}" for cause, names in by_cause.items()]
    return ["## Where Heddle misses or loses", "\n".join(lines) or "Every target is met."]


def capacity(rows: list[Row]) -> list[str]:
    found = {(row.workload, row.measure): row.heddle for row in rows if row.store == "postgres"}
    try:
        thread_kb = found["W5", "stored for a thread of one turn"]
        turn_kb = found["W3", "bytes stored a byte of text"]
        turns = found["W5", "256 callers"]
        steps = 256 * 20 / (found["W4", "256 threads of 20 steps"] / 1e3)
    except KeyError:
        return []
    threads, day = 100e6, 86_400

    def terabytes(kb: float) -> str:
        return f"{number(kb / 1e9)} TB"

    lines = [
        [
            "100 million threads of one 1 KB turn",
            terabytes(threads * thread_kb),
            "W5's size of a thread",
        ],
        [
            "the same, of 20 turns",
            terabytes(threads * (thread_kb + 19 * turn_kb)),
            "and W3's of a turn",
        ],
        [
            "a tenth of them taking 10 turns a day",
            f"{number(threads / day)} turns a second",
            "the mean",
        ],
        ["their growth", f"{terabytes(threads * turn_kb)} a day", "W3"],
        ["this Postgres, on steps alone", f"{number(steps)} steps a second", "W4"],
        [
            "this Postgres, on turns of threads not in memory",
            f"{number(turns)} turns a second",
            "W5",
        ],
        [
            "threads it could serve at that use, at a third of its peak",
            f"{number(turns / 3 * day / 1e6)} million",
            "W5",
        ],
    ]
    return [table(["", "needs or gives", "from"], lines)]


def setting(cases: list[Case]) -> list[str]:
    """Where cases differ, each value but the most common names its workloads."""
    values: dict[str, dict[str, list[str]]] = {}
    for case in cases:
        for name, value in (case.setting or {}).items():
            values.setdefault(name, {}).setdefault(value, []).append(case.workload)
    lines = []
    for name, workloads in values.items():
        usual, *others = sorted(workloads, key=lambda value: -len(workloads[value]))
        exceptions = [f"for {', '.join(dict.fromkeys(workloads[v]))}, {v}" for v in others]
        lines.append(f"- {name}: {'; '.join([usual, *exceptions])}")
    return ["## Measured on", "\n".join(lines)]


def main() -> None:
    plt.switch_backend("svg")
    plt.rcParams.update({"svg.hashsalt": "heddle", "svg.fonttype": "none", "font.size": 9})
    plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    cases = load()
    if not cases:
        raise SystemExit("bench/results is empty: run bench/run --publish")
    rows = [row for case in cases for row in case.rows]
    page = PAGE.read_text()
    for name, parts in {
        "results": results(cases, rows) + misses(cases, rows),
        "capacity": capacity(rows),
        "setting": setting(cases),
    }.items():
        start, end = f"<!-- {name}: written by bench/report.py -->", "<!-- end -->"
        old = re.search(f"{re.escape(start)}.*?{end}", page, re.DOTALL)
        if old is None:
            raise SystemExit(f"{PAGE} needs the lines {start} and {end}")
        page = page.replace(old.group(), "\n\n".join([start, *filter(None, parts), end]))
    PAGE.write_text(page)


if __name__ == "__main__":
    main()
