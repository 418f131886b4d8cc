"""Chains of strong and weak links between nodes. A node is a candidate as one number: see `Topology.node`.

Two nodes have a strong link if one of them must be true, and a weak link if they are enemies.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

from ..bits import as_bits, members
from ..errors import listed
from ..report import Rule
from .deduction import Deduction, technique, the, the_rule
from .grid import Grid
from .topology import Topology, Unit

# A search gives up after this many, so that a hint on a large board does not hang.
_MOST_LINKS_TRIED = 400_000
# An argument scores a tenth more for each of these lengths that it passes.
_LENGTHS = 4, 6, 8, 12, 16, 24, 32, 48, 64

# For each node, those that are true if it is false, each with its link's `unit`.
_StrongLinks = dict[int, dict[int, Unit | None]]


class _Link(NamedTuple):
    """A strong link, as a chain follows it: because one node is false, another is true."""

    false: int
    true: int
    unit: Unit | None  # where they are a code's only two places; None if they are a slot's only two codes


@dataclass(slots=True)
class _ChainSearch:
    """A breadth-first search for the chains that start from one false node. Its sets are of nodes."""

    victims: int  # the start's enemies: a chain is of use if its last node is an enemy of one too
    frontiers: list[int]  # the set that is false at the start, the set that is after one link, and so on
    reached: int  # the union of the frontiers


def by_length(base: float, length: int) -> float:
    """Return the score of an argument of some length, given that of the shortest."""
    tenths = len([limit for limit in _LENGTHS if length > limit])
    return round(base + tenths / 10, 1)


@technique(6.5)
def chain(grid: Grid) -> Iterator[Deduction]:
    """If one candidate is false another is true, so a third is false, and so on. One of the ends is true.

    What cannot stand with either end goes. The shortest is shown. A chain of one symbol (an X-chain) scores
    from 6.5, and one of several (an XY-chain, or any alternating chain) from 6.9.
    """
    live = _live_nodes(grid)
    strong: _StrongLinks = {}
    _add_links_in_units(grid, strong)
    if links := _shortest_chain_of_one_code(grid, strong, live):
        yield _deduction(grid, links, live, base_score=6.5)
    _add_links_in_slots(grid, strong)
    if links := _shortest_chain(grid.topology, strong, live):
        yield _deduction(grid, links, live, base_score=6.9)


def _live_nodes(grid: Grid) -> int:
    """Return the set of nodes that are still candidates of a blank."""
    live = 0
    for slot in members(grid.blanks):
        live |= grid.topology.nodes(slot, grid.masks[slot])
    return live


def _add_links_in_units(grid: Grid, strong: _StrongLinks) -> None:
    """Link a code's places wherever it has just two in a full unit."""
    node = grid.topology.node
    for unit in grid.topology.full_units:
        for code, places in enumerate(grid.places):
            places_in_unit = places & unit.bits
            if places_in_unit.bit_count() == 2:
                first_slot, second_slot = members(places_in_unit)
                _add_link(strong, node(first_slot, code), node(second_slot, code), unit)


def _add_links_in_slots(grid: Grid, strong: _StrongLinks) -> None:
    """Link a blank's candidates wherever it has just two."""
    node = grid.topology.node
    for slot in grid.blanks_with(candidate_count=2):
        first_code, second_code = members(grid.masks[slot])
        _add_link(strong, node(slot, first_code), node(slot, second_code), unit=None)


def _add_link(strong: _StrongLinks, first: int, second: int, unit: Unit | None) -> None:
    strong.setdefault(first, {})[second] = unit
    strong.setdefault(second, {})[first] = unit


def _shortest_chain_of_one_code(grid: Grid, strong: _StrongLinks, live: int) -> list[_Link] | None:
    topology = grid.topology
    nodes_of_first_code = as_bits(topology.node(slot, 0) for slot in members(grid.blanks))
    chains = []
    for code in range(topology.width):
        nodes_of_code = nodes_of_first_code << code
        if links := _shortest_chain(topology, strong, live & nodes_of_code):
            chains.append(links)
    return min(chains, key=len, default=None)


def _shortest_chain(topology: Topology, strong: _StrongLinks, live: int) -> list[_Link] | None:
    """Return the strong links of the shortest chain among the `live` nodes that removes one of those.

    There is a search from each node, and they all grow together, a link at a time.
    """
    enemies = topology.enemies
    linked = as_bits(strong) & live
    searches = [_ChainSearch(enemies(start) & live, [1 << start], 1 << start) for start in members(linked)]
    tried_count = 0
    while searches and tried_count < _MOST_LINKS_TRIED:
        unfinished = []
        for search in searches:
            frontier = search.frontiers[-1]
            now_false = 0
            for false in members(frontier):
                for true in strong[false]:
                    enemies_of_true = enemies(true)
                    if enemies_of_true & search.victims:
                        last_link = _Link(false, true, strong[false][true])
                        return _traced_back(topology, strong, search, last_link)
                    now_false |= enemies_of_true
            tried_count += frontier.bit_count()
            next_frontier = now_false & linked & ~search.reached
            if next_frontier:
                search.frontiers.append(next_frontier)
                search.reached |= next_frontier
                unfinished.append(search)
        searches = unfinished
    return None


def _traced_back(topology: Topology, strong: _StrongLinks, search: _ChainSearch, last: _Link) -> list[_Link]:
    """Return the links by which a search got from its start to the end of the `last`."""
    links = [last]
    for frontier in reversed(search.frontiers[:-1]):
        links.insert(0, _link_that_falsifies(topology, strong, frontier, links[0].false))
    return links


def _link_that_falsifies(topology: Topology, strong: _StrongLinks, frontier: int, node: int) -> _Link:
    """Return the first link from a frontier whose true end is an enemy of a node in the next frontier."""
    for false in members(frontier):
        for true, unit in strong[false].items():
            if topology.enemies(true) >> node & 1:
                return _Link(false, true, unit)
    raise AssertionError("each node of a frontier was reached from the frontier before")


def _deduction(grid: Grid, links: Sequence[_Link], live: int, base_score: float) -> Deduction:
    """Return the deduction that removes the live enemies of both of a chain's ends."""
    topology = grid.topology
    victims = topology.enemies(links[0].false) & topology.enemies(links[-1].true) & live
    remove: dict[int, int] = {}
    for victim in members(victims):
        slot, code = topology.candidate(victim)
        remove[slot] = remove.get(slot, 0) | (1 << code)

    nodes = [node for link in links for node in (link.false, link.true)]
    slots = [slot for slot, _ in map(topology.candidate, nodes)]
    rules = [link.unit.rule for link in links if link.unit]
    score = by_length(base_score, len(nodes) + 1)  # the victim counts too
    return Deduction(score, slots, rules, partial(_message, grid, links, remove), remove)


def _message(grid: Grid, links: Sequence[_Link], remove: Mapping[int, int]) -> str:
    def claim(node: int, verb: str = "is") -> str:
        slot, code = grid.topology.candidate(node)
        return grid.claim(slot, code, verb)

    cited_rules: list[Rule] = []

    def by_rules(pairs: Iterable[tuple[int, int]]) -> str:
        """Return words such as `, by the ratio at r1c1,`, for pairs of nodes that are enemies."""
        rules = dict.fromkeys(filter(None, starmap(grid.topology.rule_between, pairs)))
        cited_rules.extend(rules)
        return f", by {listed(map(the_rule, rules))}," if rules else ""

    sentences: list[str] = []
    for earlier, link in zip([None, *links], links, strict=False):
        opening = f"So{by_rules([(earlier.true, link.false)])}" if earlier else "Suppose"
        why = f"its only other place in {the(link.unit.rule)}" if link.unit else "its only other candidate"
        sentences.append(f"{opening} {claim(link.false, 'is not')}.")
        sentences.append(f"Then {claim(link.true)} ({why}).")
    sentences.append(f"So {claim(links[0].false)} or {claim(links[-1].true)}.")
    victims = [grid.topology.node(slot, code) for slot, mask in remove.items() for code in members(mask)]
    cause = by_rules(product((links[0].false, links[-1].true), victims))
    sentences.append(f"Either way{cause or ','} {grid.outcome(remove)}.")
    return " ".join(sentences) + grid.meanings(cited_rules)
