"""A plain interpreter of the story format, sharing no code with the library.

It reads a spec as a dictionary, borrows Python's parser, and keeps one object per state.
"""

import ast
import operator
from collections import Counter, deque
from functools import cache

import numpy as np

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@cache
def parsed(text):
    return ast.parse(text).body[0]


def value(tree, values):
    if isinstance(tree, ast.Name):
        return values[tree.id] if tree.id in values else {"true": 1, "false": 0}[tree.id]
    if isinstance(tree, ast.Constant):
        return tree.value
    if isinstance(tree, ast.Compare):
        left = value(tree.left, values)
        for comparison, operand in zip(tree.ops, tree.comparators, strict=True):
            right = value(operand, values)
            if not OPERATORS[type(comparison)](left, right):
                return False
            left = right
        return True
    if isinstance(tree, ast.BoolOp):
        combine = all if isinstance(tree.op, ast.And) else any
        return combine(value(part, values) for part in tree.values)
    if isinstance(tree, ast.UnaryOp):
        return OPERATORS[type(tree.op)](value(tree.operand, values))
    return OPERATORS[type(tree.op)](value(tree.left, values), value(tree.right, values))


def holds(text, values):
    return text is None or bool(value(parsed(text).value, values))


def variables(spec):
    """(low, high, start) by name."""
    found = dict.fromkeys(spec.get("flags", []) + spec.get("items", []), (0, 1, 0))
    for character in spec.get("characters", []):
        limits = spec["affinity"]
        found[character["id"]] = limits["min"], limits["max"], character["affinity"]["start"]
    for name, counter in spec.get("counters", {}).items():
        found[name] = counter["min"], counter["max"], counter["start"]
    return found


class Reference:
    def __init__(self, spec):
        self.spec = spec
        self.nodes = {node["id"]: node for node in spec["dialogue"]}
        self.variables = variables(spec)
        self.flags = set(spec.get("flags", []) + spec.get("items", []))
        self.start = {name: start for name, (_, _, start) in self.variables.items()}

    def available(self, node, values):
        return [o for o in self.nodes[node].get("options", []) if holds(o.get("if"), values)]

    def after(self, option, values):
        values = dict(values)
        for effect in map(parsed, option.get("do", [])):
            new = value(effect.value, values)
            if isinstance(effect, ast.AugAssign):
                name = effect.target.id
                new = OPERATORS[type(effect.op)](values[name], new)
            elif (name := effect.targets[0].id) in self.flags:
                new = bool(new)
            low, high, _ = self.variables[name]
            values[name] = int(min(max(new, low), high))
        return values

    def walks(self, count, step_limit=1000, score=None):
        """(path, ending or how it stopped) for each walk. `score` narrows the options first."""
        x, taken, walks = self.spec["seed"], Counter(), []
        for _ in range(count):
            node, values, path = self.spec["start"], self.start, []
            while (options := self.available(node, values)) and len(path) < step_limit:
                if score:
                    scores = [score(self, values, o, taken[f"{node}.{o['id']}"]) for o in options]
                    options = [o for o, s in zip(options, scores, strict=True) if s == max(scores)]
                x = x * 48271 % 2147483647
                option = options[x % len(options)]
                path.append(f"{node}.{option['id']}")
                if score:
                    taken[path[-1]] += 1
                node, values = option["to"], self.after(option, values)
            stop = self.nodes[node].get("ending", "step_limit" if options else "dead_end")
            walks.append((tuple(path), stop))
        return walks

    def breaks(self, option, before, after):
        """The declarations that taking this option breaks."""
        world, cast = self.spec.get("world", {}), self.spec.get("characters", [])
        found = self.outside(after)
        for rule in world.get("rules", []):
            if rule["forbids"] in option.get("tags", []) and not holds(rule["unless"], before):
                found.add(("rule", rule["id"]))
        for lore in world.get("lore", []):
            if lore["id"] in option.get("mentions", []) and not holds(lore["known_when"], before):
                found.add(("lore", lore["id"]))
        pleased = {c.get("faction") for c in cast if after[c["id"]] > before[c["id"]]}
        pairs = world.get("enemies", [])
        return found | {("stance", "/".join(pair)) for pair in pairs if pleased >= set(pair)}

    def outside(self, values):
        cast = [(c["id"], *c["affinity"]["declared"]) for c in self.spec.get("characters", [])]
        return {("domain", name) for name, low, high in cast if not low <= values[name] <= high}


class Space:
    """Every state of a story, by breadth-first search."""

    def __init__(self, spec):
        self.story = story = Reference(spec)
        self.states = [(spec["start"], story.start)]
        self.depth = [0]
        #: For each state: {step: (next state, the declarations that the step breaks)}.
        self.exits = []
        numbers, queue = {(spec["start"], *story.start.values()): 0}, deque([0])
        while queue:
            number = queue.popleft()
            node, values = self.states[number]
            self.exits.append({})
            for option in story.available(node, values):
                after = story.after(option, values)
                key = (option["to"], *after.values())
                if key not in numbers:
                    numbers[key] = len(self.states)
                    queue.append(len(self.states))
                    self.states.append((option["to"], after))
                    self.depth.append(self.depth[number] + 1)
                broken = story.breaks(option, values, after)
                self.exits[number][f"{node}.{option['id']}"] = numbers[key], broken

    def ending(self, state):
        return self.story.nodes[self.states[state][0]].get("ending")

    def follow(self, path):
        state = 0
        for step in path:
            state = self.exits[state][step][0]
        return state

    def shortest_breaks(self):
        """The length of the shortest witness, by declaration."""
        found = dict.fromkeys(self.story.outside(self.story.start), 0)
        for state, exits in enumerate(self.exits):
            for _, broken in exits.values():
                for declaration in broken:
                    found.setdefault(declaration, self.depth[state] + 1)
        return found

    def leading_to(self, states):
        """These states, and all from which one of them can be reached."""
        sources = [[] for _ in self.states]
        for state, exits in enumerate(self.exits):
            for target, _ in exits.values():
                sources[target].append(state)
        found, stack = set(states), list(states)
        while stack:
            fresh = set(sources[stack.pop()]) - found
            found |= fresh
            stack += fresh
        return found

    def chance(self, wanted):
        """The probability of ever taking a step for which `wanted(step, next state)` is true."""
        hits = [[wanted(step, to) for step, (to, _) in exits.items()] for exits in self.exits]
        hopeful = sorted(self.leading_to([state for state, row in enumerate(hits) if any(row)]))
        if not hopeful:
            return 0.0
        place = {state: index for index, state in enumerate(hopeful)}
        system, direct = np.eye(len(place)), np.zeros(len(place))
        for state, row in place.items():
            for (target, _), hit in zip(self.exits[state].values(), hits[state], strict=True):
                if hit:
                    direct[row] += 1 / len(hits[state])
                elif target in place:
                    system[row, place[target]] -= 1 / len(hits[state])
        return float(np.linalg.solve(system, direct)[0])
