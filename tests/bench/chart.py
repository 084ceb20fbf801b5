"""Draws the race: a row for each set, a dot for each solver, on a log scale."""

import math

COLOURS = {"skysudoku": "#d55e00", "cadical": "#0072b2", "cpsat": "#009e73"}
NAMES = {"skysudoku": "skysudoku", "cadical": "CaDiCaL", "cpsat": "CP-SAT"}
TICKS = {0.01: "10 µs", 0.1: "100 µs", 1: "1 ms", 10: "10 ms", 100: "100 ms", 1000: "1 s", 10000: "10 s"}
LEFT, TOP, DECADE, ROW = 110, 50, 85, 24


def x_of(milliseconds: float) -> int:
    return round(LEFT + DECADE * (math.log10(milliseconds) + 2))


def draw(table: dict[str, dict[str, float]]) -> str:
    bottom = TOP + ROW * len(table)
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for value, label in TICKS.items():
        parts.append(f'<path d="M{x_of(value)} {TOP - 12}V{bottom - 8}" stroke="#ddd"/>')
        parts.append(f'<text x="{x_of(value)}" y="{bottom + 8}" text-anchor="middle">{label}</text>')
    for index, solver in enumerate(next(iter(table.values()))):
        x = LEFT + 110 * index
        parts.append(f'<circle cx="{x}" cy="18" r="6" fill="{COLOURS[solver]}"/>')
        parts.append(f'<text x="{x + 11}" y="22">{NAMES[solver]}</text>')
    parts.append(f'<text x="{LEFT + 350}" y="22">Mean time per puzzle: left is faster</text>')
    for index, (name, means) in enumerate(table.items()):
        y = TOP + ROW * index
        parts.append(f'<text x="{LEFT - 14}" y="{y + 4}" text-anchor="end">{name}</text>')
        parts.append(f'<path d="M{x_of(min(means.values()))} {y}H{x_of(max(means.values()))}" stroke="#aaa"/>')
        parts += [f'<circle cx="{x_of(mean)}" cy="{y}" r="6" fill="{COLOURS[s]}"/>' for s, mean in means.items()]
    size = f'width="{x_of(10000) + 70}" height="{bottom + 20}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])
