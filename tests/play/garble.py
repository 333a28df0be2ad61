"""JSON as a careless hand or program might leave it."""

from copy import deepcopy

ODD = (
    *(None, True, False, 0, -1, 1, 2, 21, 10**6, 2**63, -(10**30), 10**4000, 1.5),
    *("", " ", "a1", "party", "hench", "everyone", "+1d0", "\x1b[2J\n", "<b>", "x" * 200, "y" * 2000),
    *([], [[]], [None], [1, 1], ["Aria"], {}, {"name": "X"}),
)


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


def garbled(data, rng):
    """A copy with one or two values dropped, doubled, swapped for another of its own, or made odd."""
    data = deepcopy(data)
    for _ in range(rng.choice((1, 1, 2))):
        if not (places := list(_places(data))):
            break
        (holder, key), how = rng.choice(places), rng.random()
        if how < 0.15:
            del holder[key]
        elif how < 0.25 and isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        else:
            alike = [each[at] for each, at in places if type(each[at]) is type(holder[key])]
            holder[key] = deepcopy(rng.choice(alike if how < 0.6 else ODD))
    return data
