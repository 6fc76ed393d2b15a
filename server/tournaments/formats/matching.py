"""The cheapest perfect matching, from whichever library this system has."""

from importlib.util import find_spec

Edge = tuple[int, int]
Weighted = list[tuple[int, int, int]]


def cheapest_matching(size: int, costs: dict[Edge, int]) -> list[Edge]:
    """A perfect matching; or nothing, if these edges hold none."""
    ceiling = max(costs.values(), default=0) + 1
    weighted = [(*edge, ceiling - cost) for edge, cost in costs.items()]
    # rustworkx is many times faster, but has no wheel for Windows on Arm.
    heaviest = _by_rustworkx if find_spec("rustworkx") else _by_networkx
    edges = sorted((min(edge), max(edge)) for edge in heaviest(size, weighted))
    return edges if 2 * len(edges) == size else []


def _by_rustworkx(size: int, weighted: Weighted) -> set[Edge]:
    import rustworkx  # It brings numpy, which a server with no Swiss need not load.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(weighted)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _by_networkx(size: int, weighted: Weighted) -> set[Edge]:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(weighted)
    return set(networkx.max_weight_matching(graph, maxcardinality=True))
