"""A reply with one part missing, for each of its parts in turn."""


def with_holes(node):
    """Each key and item null, then absent. Of a list, the first two items stand for the rest."""
    if isinstance(node, dict):
        for key, child in node.items():
            yield {name: each for name, each in node.items() if name != key}
            yield from (node | {key: each} for each in (None, *with_holes(child)))
    elif isinstance(node, list):
        for place, child in enumerate(node[:2]):
            yield node[:place] + node[place + 1 :]
            yield from ([*node[:place], each, *node[place + 1 :]] for each in (None, *with_holes(child)))
