#!/usr/bin/env python3
"""Measure kschedlint beside its baselines, check its answers, and print a Markdown table.

docs/performance.md gives the method. The exit status is 1 if an answer is wrong; a missed target is
only marked.
"""

from __future__ import annotations

import argparse
import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import changes
import editor
import hard_inputs
import inputs
import install
import queued_jobs
import second_runs
from inputs import Object

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
# Outside the checkout, because a check searches the repository around its input for Flux and Argo CD objects.
INPUTS = Path(tempfile.gettempdir()) / "kschedlint-bench"
# The clock starts after Python has, and stops before it frees the result.
JSON_LOAD = """
import json, os, sys, time
start = time.perf_counter()
inventory = json.load(open(sys.argv[1]))
print(time.perf_counter() - start, flush=True)
os._exit(0)
"""
LEAST_JSON_LOAD = """
import json, time, timeit
print(min(timeit.repeat(lambda: json.load(open("baseline.txt")), timer=time.process_time, number=1, repeat=5)))
"""
# Ends the benchmark if the report on the named input is wrong.
Verifier = Callable[[str, Object], None]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mebibytes: float

    @staticmethod
    def typical(costs: Sequence[Cost]) -> Cost:
        return Cost(
            statistics.median(cost.wall for cost in costs),
            statistics.median(cost.cpu for cost in costs),
            max(cost.mebibytes for cost in costs),
        )


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    baseline: str = ""
    result: str = ""
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        target = self.target if self.met else f"{self.target}: **missed**"
        return f"| {self.measure} | {self.ours} | {self.baseline} | {self.result} | {target} |"


def ratio(measure: str, ours: float, baseline: float, most: float) -> Row:
    times = ours / baseline
    return Row(measure, f"{ours:.3g} s", f"{baseline:.3g} s", f"{times:.2f} times", f"at most {most:g}", times <= most)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def timed(command: Sequence[str | Path], folder: Path, statuses: Sequence[int] = (0,)) -> tuple[Cost, bytes]:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            raise SystemExit(f"{command[0]} ended with status {process.returncode}:\n{errors.read().decode()}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(wall, usage.ru_utime + usage.ru_stime, peak_bytes / 2**20), output.read()


def check_answer(size: str, report: Object) -> None:
    """The planted faults must be unschedulable, and every other workload must be placed in full."""
    found = {workload["name"]: (workload["verdict"], workload["placed"]) for workload in report["workloads"]}
    for index in range(inputs.SIZES[size].files):
        right = ("unschedulable", 0) if inputs.is_fault(index) else ("schedulable", inputs.REPLICAS)
        if (answer := found.get(f"service-{index}")) != right:
            raise SystemExit(f"wrong answer on {size}: service-{index} is {answer}, not {right}")


def check_what_if_answer(size: str, report: Object) -> None:
    """A workload that could not be placed before is not made worse."""
    blamed = {(finding["workload"] or "").rpartition("/")[2] for finding in report["findings"]}
    for index in filter(inputs.is_fault, range(inputs.SIZES[size].files)):
        if f"service-{index}" in blamed:
            raise SystemExit(f"wrong answer on {size}: the lost zone is blamed for service-{index}")


def check_jobs_answer(folder: str, report: Object) -> None:
    verdicts = [(workload["verdict"], workload["placed"]) for workload in report["workloads"]]
    if verdicts != [("schedulable", queued_jobs.PODS)] * queued_jobs.JOBS:
        raise SystemExit(f"wrong answer on {folder}: not every job is schedulable and placed in full")


class Benchmark:
    def __init__(self, binary: Path | None, store: Path, runs: int, sizes: Sequence[str]) -> None:
        self.given_binary, self.store, self.runs, self.sizes = binary, store, runs, sizes
        self.costs: dict[tuple[str, ...], Cost] = {}

    @functools.cached_property
    def binary(self) -> Path:
        if self.given_binary:
            return self.given_binary.resolve()
        subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=ROOT, check=True)
        return ROOT / "target/release/kschedlint"

    def folder(self, size: str, inventory: str = "cluster.json") -> Path:
        folder = self.store / size
        if not (folder / inventory).exists():
            say(f"writing {folder / inventory}")
            flags = ["--yaml"] if inventory.endswith(".yaml") else []
            timed([sys.executable, BENCH / "inputs.py", size, folder, *flags], ROOT)
        return folder

    def in_turn(self, size: str, inventory: str, commands: Sequence[Sequence[str]], verify: Verifier) -> list[Cost]:
        """Each command's median times and highest peak, after one run that warms the file cache.

        The commands take turns, so that a change in the machine's speed affects them alike.
        """
        folder = self.folder(size, inventory)
        say(f"running {' and '.join(command[0] for command in commands)} on {size}/{inventory}")
        lines = [
            [str(self.binary), *command, "k8s", "--cluster", inventory, "--format", "json"] for command in commands
        ]
        answers = [timed(line, folder, (0, 1))[1] for line in lines]
        for answer in answers:
            verify(size, json.loads(answer))
        each: list[list[Cost]] = [[] for _ in lines]
        for _ in range(self.runs):
            for line, answer, costs in zip(lines, answers, each, strict=True):
                cost, again = timed(line, folder, (0, 1))
                if again != answer:
                    raise SystemExit(f"the answer on {size} changes from run to run")
                costs.append(cost)
        return [Cost.typical(costs) for costs in each]

    def cost(self, size: str, inventory: str, command: Sequence[str], verify: Verifier) -> Cost:
        key = (size, inventory, *command)
        if key not in self.costs:
            [self.costs[key]] = self.in_turn(size, inventory, [command], verify)
        return self.costs[key]

    def check(self, size: str, inventory: str = "cluster.json") -> Cost:
        return self.cost(size, inventory, ["check"], check_answer)

    def among(self, *sizes: str) -> list[str]:
        return [size for size in sizes if size in self.sizes]

    def scheduler(self) -> Iterator[Row]:
        for size in self.among("repo", "monorepo"):
            ours = self.check(size).cpu
            say(f"running kube-scheduler on {size}")
            real = json.loads(timed([sys.executable, BENCH / "real_scheduler.py", self.folder(size)], ROOT)[1])["cpu"]
            target = "at most 1/300" if size == "monorepo" else ""
            measure = f"CPU time on `{size}`, against kube-scheduler"
            met = not target or 300 * ours <= real
            yield Row(measure, f"{ours:.2f} s", f"{real:.1f} s", f"1/{real / ours:.0f}", target, met)

    def json_load(self) -> Iterator[Row]:
        for size in self.among("monorepo", "limit"):
            ours = self.check(size).wall
            say(f"running json.load on {size}")
            load = [sys.executable, "-c", JSON_LOAD, "cluster.json"]
            python = statistics.median(float(timed(load, self.folder(size))[1]) for _ in range(self.runs))
            yield ratio(f"Wall time on `{size}`, against `json.load`", ours, python, 1.5)

    def scaling(self) -> Iterator[Row]:
        if len(self.among("monorepo", "limit")) == 2:
            measure = "Wall time on `limit`, against `monorepo`"
            yield ratio(measure, self.check("limit").wall, self.check("monorepo").wall, 12)

    def memory(self, inventory: str = "cluster.json") -> Iterator[Row]:
        for size in self.among("limit"):
            peak = self.check(size, inventory).mebibytes
            measure = f"Peak memory on `{size}`, with {inventory}"
            yield Row(measure, f"{peak:.0f} MiB", target="at most 250 MiB", met=peak <= 250)

    def yaml(self) -> Iterator[Row]:
        for size in self.among(*inputs.SIZES)[-1:]:
            measure = f"Wall time on `{size}` as YAML, against JSON"
            yield ratio(measure, self.check(size, "cluster.yaml").wall, self.check(size).wall, 3)
        yield from self.memory("cluster.yaml")

    def what_if(self) -> Iterator[Row]:
        for size in self.among("repo", "monorepo")[-1:]:
            each = self.cost(size, "cluster.json", ["what-if", "--each", inputs.ZONE], check_what_if_answer)
            yield ratio(f"`what-if --each` zone on `{size}`, against `check`", each.wall, self.check(size).wall, 4)

    def editor(self) -> Iterator[Row]:
        for size in self.among("repo", "monorepo")[-1:]:
            say(f"typing in {size}")
            folder, client = self.folder(size), editor.Editor(self.binary, self.folder(size))
            for kind in editor.KINDS:
                waits, cold = [], []
                for _ in range(self.runs):
                    waits += client.type_in_a_file(kind)
                    cold.append(timed([self.binary, "check"], folder, (1,))[0].wall)
                measure = f"The answer to an edit of {kind} on `{size}`, against `check`"
                yield ratio(measure, statistics.median(waits), statistics.median(cold), 0.2)
            edits = 1_000 if size == "monorepo" else 10
            before = client.mebibytes()
            client.type_anywhere(edits)
            after = client.mebibytes()
            client.stop()
            measure, times = f"The language server's memory after {edits:,} more edits", after / before
            yield Row(
                measure, f"{after:.0f} MiB", f"{before:.0f} MiB", f"{times:.2f} times", "at most 1.1", times <= 1.1
            )

    def queues(self) -> Iterator[Row]:
        cpu = {}
        for variant in queued_jobs.VARIANTS:
            queued_jobs.write(self.store / variant, variant)
            cpu[variant] = self.cost(variant, "cluster.json", ["check"], check_jobs_answer).cpu
        measure = "CPU time of 1,000 queued jobs on 1,000 GPU nodes, against no queues"
        yield ratio(measure, cpu["queued-jobs"], cpu["plain-jobs"], 2)
        yield ratio("The same, with each job in one rack", cpu["jobs-in-racks"], cpu["plain-jobs"], 2)

    def second_run(self, part: Callable[..., Iterator[second_runs.Measure]]) -> Iterator[Row]:
        def cpu(command: Sequence[str], folder: Path) -> tuple[float, bytes]:
            cost, output = timed(command, folder, (0, 1))
            return cost.cpu, output

        say(f"measuring {part.__name__}")
        return (ratio(*measure) for measure in part(self.binary, self.store, self.runs, cpu))

    def capacity(self) -> Iterator[Row]:
        for size in self.among("repo", "monorepo")[-1:]:
            for variant in changes.VARIANTS:
                folder = f"{size}-{variant.replace(' ', '-')}"
                changes.write(self.store / folder, variant, inputs.SIZES[size])
                commands = [[command, "--since", "HEAD"] for command in ("capacity", "check")]
                ours, check = self.in_turn(folder, "cluster.json", commands, changes.check_answer)
                measure = f"CPU time of `capacity --since` on `{size}` with {variant}, against `check --since`"
                yield ratio(measure, ours.cpu, check.cpu, 1.3)

    def hard_cpu(self, name: str, scale: int) -> tuple[float, Path]:
        scenario, folder = hard_inputs.SCENARIOS[name], self.store / f"{name}-{scale}"
        if not (folder / "baseline.txt").exists():
            timed([sys.executable, BENCH / "hard_inputs.py", name, folder, f"--scale={scale}"], ROOT)
        say(f"running {name} at scale {scale}")
        line = [str(self.binary), *scenario.args]
        return statistics.median(timed(line, folder, [scenario.status])[0].cpu for _ in range(self.runs)), folder

    def hard(self) -> Iterator[Row]:
        for name in hard_inputs.SCENARIOS:
            (small, _), (large, folder) = (self.hard_cpu(name, scale) for scale in hard_inputs.SCALES)
            load = float(timed([sys.executable, "-c", LEAST_JSON_LOAD], folder)[1])
            most_loads, most_growth = (100, 50) if name == "policies" else (50, 20)
            yield ratio(f"CPU time on `{name}`, against `json.load`", large, load, most_loads)
            yield ratio("The same, against a tenth of the input", large, small, most_growth)

    def install(self) -> Iterator[Row]:
        def cost(command: Sequence[str], folder: Path) -> Cost:
            say(f"running cargo install in {folder}")
            return timed(command, folder)[0]

        baseline, ours = install.baseline_install(ROOT, cost), install.clean_install(ROOT, cost)
        measure = f"Wall time of a clean `cargo install`, against commit {install.BASELINE}"
        yield ratio(measure, ours.wall, baseline.wall, 1)
        times = f"{ours.cpu / baseline.cpu:.2f} times"
        yield Row("The same, in CPU time", f"{ours.cpu:.0f} s", f"{baseline.cpu:.0f} s", times)


PARTS: dict[str, Callable[[Benchmark], Iterator[Row]]] = {
    "scheduler": Benchmark.scheduler,
    "json-load": Benchmark.json_load,
    "scaling": Benchmark.scaling,
    "memory": Benchmark.memory,
    "yaml": Benchmark.yaml,
    "what-if": Benchmark.what_if,
    "editor": Benchmark.editor,
    "queues": Benchmark.queues,
    "charts": lambda benchmark: benchmark.second_run(second_runs.charts),
    "since": lambda benchmark: benchmark.second_run(second_runs.since),
    "capacity": Benchmark.capacity,
    "hard": Benchmark.hard,
    "install": Benchmark.install,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--binary", type=Path, help="measure this one, and build none")
    parser.add_argument("--inputs", type=Path, default=INPUTS, help="where generated inputs are kept")
    parser.add_argument("--runs", type=int, default=9, help="timed runs of each command")
    parser.add_argument("--size", action="append", choices=inputs.SIZES, help="leave out the other sizes")
    args = parser.parse_args()
    parts = args.parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no part is named {unknown[0]}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if "scheduler" in parts and "K8S_BIN" not in os.environ:
        parser.error("the scheduler part needs K8S_BIN: see testdata/oracle/README.md, or name the other parts")
    if "install" in parts:
        install.require_baseline(ROOT)

    benchmark = Benchmark(args.binary, args.inputs.resolve(), args.runs, args.size or list(inputs.SIZES))
    rows = [row for part in parts for row in PARTS[part](benchmark)]
    if not rows:
        parser.error("these parts measure nothing on these sizes")
    print("| Measure | kschedlint | Baseline | Ratio | Target |\n|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
