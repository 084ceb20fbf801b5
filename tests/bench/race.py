"""Races skysudoku/2 against CaDiCaL and CP-SAT on corpus files.

Figures are mean milliseconds per puzzle on one thread. A puzzle that runs past
the cap counts as the cap, and ">" marks the figure. The lead is the best peer's
time over ours. The exit status is 1 if a solver gives a wrong answer.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import chart
import puzzles
import solvers


def prolog(goal: str) -> str:
    driver = Path(__file__).with_name("timer.pl")
    command = [os.environ.get("SWIPL", "swipl"), "-O", "-p", "library=prolog", "-g", goal, "-t", "halt", driver]
    return subprocess.run(command, text=True, stdout=subprocess.PIPE, check=True).stdout


def turned(path: Path, turns: int) -> Path:
    copy = Path("target/bench", path.name)
    copy.write_text(prolog(f"timer:print_turned('{path}', {turns})"))
    return copy


def ours(path: Path, cap: float) -> list[solvers.Outcome]:
    lines = prolog(f"timer:report('{path}', {cap})").splitlines()
    return [(None if found == "timeout" else int(found), float(seconds)) for found, seconds in map(str.split, lines)]


def check(solver: str, cases: list[puzzles.Puzzle], outcomes: list[solvers.Outcome]) -> None:
    for case, (found, _) in zip(cases, outcomes, strict=True):
        if found not in (None, 1 if case.count is None else case.count):
            sys.exit(f"{solver} found {found} solutions of {case.name}")


def print_row(name: str, results: dict[str, list[solvers.Outcome]]) -> dict[str, float]:
    means = {solver: 1000 * sum(seconds for _, seconds in each) / len(each) for solver, each in results.items()}
    cells = [f"{'>' * any(found is None for found, _ in results[solver])}{mean:.3f}" for solver, mean in means.items()]
    lead = min(mean for solver, mean in means.items() if solver != "skysudoku") / means["skysudoku"]
    print(f"{name:<20}", *(f"{cell:>11}" for cell in cells), f"{lead:>8.1f}x", flush=True)
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, help="corpus files")
    parser.add_argument("--peers", default="cadical", help="cadical, cpsat or both, with a comma")
    parser.add_argument("--cap", type=float, default=30, help="seconds per puzzle")
    parser.add_argument("--turns", type=int, default=1, help="orientations of each plain puzzle, up to 8")
    parser.add_argument("--each", action="store_true", help="a row for each puzzle")
    parser.add_argument("--chart", type=Path, help="an SVG file to draw the means in")
    args = parser.parse_args()
    peers = args.peers.split(",")

    print(f"{'ms':<20}", *(f"{name:>11}" for name in ["skysudoku", *peers]), f"{'lead':>9}")
    table = {}
    for path in args.sets:
        path = turned(path, args.turns) if args.turns > 1 else path
        cases = puzzles.read(path)
        results = {"skysudoku": ours(path, args.cap)}
        results |= {peer: [getattr(solvers, peer)(case, args.cap) for case in cases] for peer in peers}
        for solver, outcomes in results.items():
            check(solver, cases, outcomes)
        for index, case in enumerate(cases if args.each else []):
            print_row(f"  {case.name}", {solver: [outcomes[index]] for solver, outcomes in results.items()})
        table[path.stem] = print_row(path.stem, results)
    if args.chart:
        args.chart.write_text(chart.draw(table))


if __name__ == "__main__":
    main()
