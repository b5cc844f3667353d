"""The control flow of compiled ink within one call, read from its instructions alone."""

from collections.abc import Iterator

from ludometry.base.graphs import reached

from .program import Container, Site, fields_at, item_at

_LEAVING = ("end", "done", "~ret", "->->")


def landing(jump: Site, *keys: str) -> Site | None:
    """The site at which a jump arrives, unless a variable decides."""
    container, item = jump[0], fields_at(jump)
    target = container.target(item, *keys)
    if target is None:
        return None
    around, _, last = next(item[key] for key in keys if key in item).rpartition(".")
    inside = last.isdecimal() and around and container.find(around) is target
    return target, int(last) if inside else 0


def following(site: Site) -> Iterator[Site]:
    """The sites that can come straight after one. Calls, tunnels and threads are stepped over."""
    container, index = site
    item = item_at(site)
    if item is None:
        if container.parent and container.position is not None:
            yield container.parent, container.position + 1
    elif isinstance(item, Container):
        yield item, 0
    elif isinstance(item, dict) and "->" in item:
        target = landing(site, "->")
        # `s` is the text before a choice's brackets, which is borrowed and comes back.
        borrowed = target is not None and is_start_text(target[0])
        aside = borrowed or container.content[index - 1 : index] == ["thread"]
        if target and not aside:
            yield target
        if aside or item.get("c"):
            yield container, index + 1
    elif item not in _LEAVING:
        yield container, index + 1


def is_start_text(container: Container) -> bool:
    """Whether a container holds the text before a choice's brackets."""
    return container.content[-1:] == [{"->": "$r", "var": True}]


def loose_ends(start: Container) -> list[Container]:
    """The containers off whose end the flow can fall, on its way from the start of one."""
    sites = reached([(start, 0)], following)
    return [site[0] for site in sites if item_at(site) is None and site[0].position is None]


def first_site(container: Container) -> Site:
    """Where the first instruction that a container runs stands."""
    while container.content and isinstance(container.content[0], Container):
        container = container.content[0]
    return container, 0


def rank(site: Site) -> tuple[int, ...]:
    """A key that sorts sites in the order of the text, so that every loop has a jump backwards."""
    container, index = site
    found = [index]
    while parent := container.parent:
        place = container.position
        found.append(len(parent.content) + container.order if place is None else place)
        container = parent
    return tuple(reversed(found))
