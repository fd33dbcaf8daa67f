"""Walks and orders things that wait for each other."""

from collections.abc import Collection, Mapping
from typing import TypeVar

K = TypeVar("K")


def reached(start: K, edges: Mapping[K, Collection[K]]) -> set[K]:
    """Return what one or more steps lead to. That includes `start` only if it is in a cycle."""
    found, pending = set[K](), [start]
    while pending:
        pending += (fresh := set(edges.get(pending.pop(), ())) - found)
        found |= fresh
    return found


def in_order(needs: Mapping[K, Collection[K]]) -> list[K]:
    """Keep the given order, but put none before what it needs. Where all that are left wait, the first goes next."""
    left, order = dict(needs), []
    while left:
        free = (key for key, others in left.items() if left.keys().isdisjoint(others))
        order.append(key := next(free, next(iter(left))))
        del left[key]
    return order
