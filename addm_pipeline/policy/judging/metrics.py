"""Measures of agreement."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean

Rank = tuple[int, float]  # a verdict's place on the scale, then a score that orders those in one place


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def average_precision(ranked: Sequence[tuple[Rank, bool]]) -> float:
    """Cases of equal rank are found together, so their order in the list does not matter."""
    seen = found = 0
    total = 0.0
    for _, cases in groupby(sorted(ranked, reverse=True), key=lambda case: case[0]):
        hits = [is_wanted for _, is_wanted in cases]
        seen, found = seen + len(hits), found + sum(hits)
        total += sum(hits) * found / seen
    return total / found


def ordinal_average_precision(cases: Sequence[tuple[Rank, int]]) -> float | None:
    """The mean, over each cut of the scale with true cases on both sides, of how well the ranks find those above it."""
    cuts = sorted({truth for _, truth in cases})[1:]
    precisions = [average_precision([(rank, truth >= cut) for rank, truth in cases]) for cut in cuts]
    return fmean(precisions) if precisions else None


def agreement(pairs: Mapping[tuple[str, str], int]) -> float:
    """From counts by (first judge's value, second judge's value)."""
    return sum(count for (first, second), count in pairs.items() if first == second) / sum(pairs.values())


def cohens_kappa(pairs: Mapping[tuple[str, str], int]) -> float | None:
    """Agreement beyond chance. It has no value when both judges only ever gave the same one answer."""
    firsts: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    for (first, second), count in pairs.items():
        firsts[first] += count
        seconds[second] += count
    chance = sum(count * seconds[value] for value, count in firsts.items()) / firsts.total() ** 2
    return (agreement(pairs) - chance) / (1 - chance) if chance < 1 else None
