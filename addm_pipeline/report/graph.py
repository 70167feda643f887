"""Placing the relationship graph: in layers, with each table to the left of those that it refers to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

NODE_WIDTH, NODE_HEIGHT = 164, 34
LAYER_WIDTH, NODE_ROOM, LANE_ROOM = 236, 50, 14
MARGIN, SHELF_WIDTH = 16, 1040
SWEEPS = 6

Pair = tuple[str, str]  # the referring table, and the table referred to
Point = tuple[float, float]


@dataclass(eq=False)
class Slot:
    """A table's box, or a lane that takes an edge past a layer."""

    layer: int
    table: str | None = None
    y: float = 0.0
    neighbours: list["Slot"] = field(default_factory=list)

    @property
    def room(self) -> int:
        return LANE_ROOM if self.table is None else NODE_ROOM


@dataclass
class Drawing:
    nodes: dict[str, Point] = field(default_factory=dict)  # the middle of each box's left side
    edges: dict[Pair, str] = field(default_factory=dict)  # SVG path data
    width: float = 0
    height: float = 0


def draw(pairs: Sequence[Pair]) -> Drawing:
    """Groups of connected tables are set side by side while they fit, the largest first."""
    drawing, left, top = Drawing(), float(MARGIN), float(MARGIN)
    for group in sorted(_connected(pairs), key=len, reverse=True):
        boxes, routes = _arrange(group)
        slots = [*boxes.values(), *(slot for route in routes.values() for slot in route)]
        width = max(slot.layer for slot in slots) * LAYER_WIDTH + NODE_WIDTH
        if left > MARGIN and left + width > SHELF_WIDTH:
            left, top = MARGIN, drawing.height
        shift = top + NODE_ROOM / 2 - min(slot.y for slot in slots)
        places = {slot: (left + slot.layer * LAYER_WIDTH, round(slot.y + shift)) for slot in slots}
        drawing.nodes |= {table: places[slot] for table, slot in boxes.items()}
        drawing.edges |= {pair: _path([places[slot] for slot in route]) for pair, route in routes.items()}
        drawing.width = max(drawing.width, left + width + MARGIN)
        drawing.height = max(drawing.height, max(y for _, y in places.values()) + NODE_ROOM / 2 + MARGIN)
        left += width + LAYER_WIDTH - NODE_WIDTH
    return drawing


def _connected(pairs: Sequence[Pair]) -> list[list[Pair]]:
    members: dict[str, list[str]] = {table: [table] for pair in pairs for table in pair}
    for child, parent in pairs:
        smaller, larger = sorted((members[child], members[parent]), key=len)
        if smaller is not larger:
            larger += smaller
            members |= dict.fromkeys(smaller, larger)
    groups = defaultdict(list)
    for pair in pairs:
        groups[members[pair[0]][0]].append(pair)
    return list(groups.values())


def _arrange(pairs: Sequence[Pair]) -> tuple[dict[str, Slot], dict[Pair, list[Slot]]]:
    boxes = {table: Slot(layer, table) for table, layer in _layers(pairs).items()}
    routes = {}
    for child, parent in pairs:
        start, end = boxes[child], boxes[parent]
        lanes = [Slot(layer) for layer in range(start.layer, end.layer, 1 if start.layer < end.layer else -1)[1:]]
        routes[child, parent] = [start] if start is end else [start, *lanes, end]
        for before, after in pairwise(routes[child, parent]):
            before.neighbours.append(after)
            after.neighbours.append(before)
    layers = defaultdict(list)
    for slot in dict.fromkeys(slot for route in routes.values() for slot in route):
        layers[slot.layer].append(slot)
    for sweep in range(SWEEPS):
        for layer in sorted(layers, reverse=sweep % 2 == 0):
            _settle(layers[layer])
    return boxes, routes


def _layers(pairs: Sequence[Pair]) -> dict[str, int]:
    children: dict[str, list[str]] = {table: [] for pair in pairs for table in pair}
    parents = defaultdict(list)
    for child, parent in pairs:
        children[parent].append(child)
        parents[child].append(parent)
    layers: dict[str, int] = {}
    for table in _children_first(children):
        layers[table] = max((layers[child] + 1 for child in children[table] if child in layers), default=0)
    for table in reversed(layers):  # move each table up to the nearest one that it refers to
        ahead = [layers[parent] for parent in parents[table] if layers[parent] > layers[table]]
        layers[table] = min(ahead, default=layers[table] + 1) - 1
    return layers


def _children_first(children: Mapping[str, list[str]]) -> Iterator[str]:
    """Each table after those that refer to it, as far as cycles allow."""
    waiting = {table: set(others) - {table} for table, others in children.items()}
    while waiting:
        ready = [table for table in waiting if not waiting[table]]
        ready = ready or [min(waiting, key=lambda table: len(waiting[table]))]
        yield from ready
        waiting = {table: others.difference(ready) for table, others in waiting.items() if table not in ready}


def _settle(layer: list[Slot]) -> None:
    """Put each slot level with its neighbours. Slots that would overlap move as one run, around their mean."""
    wanted = {slot: fmean(other.y for other in slot.neighbours or [slot]) for slot in layer}
    layer.sort(key=wanted.__getitem__)
    offsets, used = [], 0.0
    for slot in layer:
        offsets.append(used + slot.room / 2)
        used += slot.room
    runs: list[list[float]] = []
    for slot, offset in zip(layer, offsets, strict=True):
        runs.append([wanted[slot] - offset])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = (start for run in runs for start in [fmean(run)] * len(run))
    for slot, offset, start in zip(layer, offsets, starts, strict=True):
        slot.y = start + offset


def _path(points: list[Point]) -> str:
    x, y = points[0]
    if len(points) == 1:
        return f"M{x + NODE_WIDTH - 14:g} {y - NODE_HEIGHT / 2:g}c0 -19 -30 -19 -28 -1"
    # An edge that closes a cycle runs leftwards, a little lower so that it does not hide its opposite.
    leaves, enters, drop = (NODE_WIDTH, 0, 0) if points[1][0] > x else (0, NODE_WIDTH, 9)
    curves = []
    for (from_x, from_y), (to_x, to_y) in pairwise((x, y + drop) for x, y in points):
        middle = (from_x + leaves + to_x + enters) / 2
        curves.append(f"H{from_x + leaves:g}C{middle:g} {from_y:g} {middle:g} {to_y:g} {to_x + enters:g} {to_y:g}")
    return f"M{x + leaves:g} {y + drop:g}{''.join(curves)}"
