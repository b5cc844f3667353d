"""A story spec rewritten for other tools: plain Python, SPIN's Promela and Storm's PRISM.

These cover what the sample story uses, and are meant for our own specs alone.
"""

import ast

from tests.games.stories.reference import parsed, variables

SIGNS = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


def number(tree, name):
    if isinstance(tree, ast.Name):
        return {"true": "1", "false": "0"}.get(tree.id) or name(tree.id)
    if isinstance(tree, ast.Constant):
        return str(tree.value)
    if isinstance(tree, ast.UnaryOp):
        return f"(-{number(tree.operand, name)})"
    return f"({number(tree.left, name)} {SIGNS[type(tree.op)]} {number(tree.right, name)})"


def truth(tree, name, words):
    """`words` spells and, or, not and equals."""
    if isinstance(tree, ast.BoolOp):
        joint = words[isinstance(tree.op, ast.Or)]
        return "(" + f" {joint} ".join(truth(part, name, words) for part in tree.values) + ")"
    if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not):
        return f"({words[2]} {truth(tree.operand, name, words)})"
    if isinstance(tree, ast.Compare):
        [sign], [right] = tree.ops, tree.comparators
        sign = words[3] if isinstance(sign, ast.Eq) else SIGNS[type(sign)]
        return f"({number(tree.left, name)} {sign} {number(right, name)})"
    return f"({number(tree, name)} != 0)"


def options(spec, name, words):
    """(node number, target number, condition, [(variable, unclamped new value)]) of each option."""
    places = {node["id"]: place for place, node in enumerate(spec["dialogue"])}
    for place, node in enumerate(spec["dialogue"]):
        for option in node.get("options", []):
            effects = []
            for effect in map(parsed, option.get("do", [])):
                value = number(effect.value, name)
                if isinstance(effect, ast.AugAssign):
                    target = effect.target.id
                    value = f"({name(target)} {SIGNS[type(effect.op)]} {value})"
                else:
                    target = effect.targets[0].id
                effects.append((target, value))
            condition = truth(parsed(option.get("if", "true")).value, name, words)
            yield place, places[option["to"]], condition, effects


def start_of(spec):
    return [node["id"] for node in spec["dialogue"]].index(spec["start"])


def python(spec):
    """A function per node from a packed state to its successors, listed in `successors`."""
    fields, shift = {}, 8
    for name, (low, high, start) in variables(spec).items():
        bits = (high - low).bit_length()
        fields[name], shift = (shift, (1 << bits) - 1, low, high, start), shift + bits

    def read(name):
        shift, mask, low, _, _ = fields[name]
        return f"((t >> {shift} & {mask}) + {low})" if low else f"(t >> {shift} & {mask})"

    bodies = [[] for _ in spec["dialogue"]]
    for node, target, condition, effects in options(spec, read, ("and", "or", "not", "==")):
        bodies[node] += ["t = s", f"if {condition}:"]
        for name, value in effects:
            shift, mask, low, high, _ = fields[name]
            new = f"min(max({value}, {low}), {high}) - {low}"
            if value.isdigit():
                new = min(max(int(value), low), high) - low
            bodies[node].append(f"    t = t & {~(mask << shift)} | ({new}) << {shift}")
        bodies[node].append(f"    out.append(t + {target - node})")
    lines = []
    for node, body in enumerate(bodies):
        lines += [
            f"def n{node}(s):",
            *(f"    {line}" for line in ["out = []", *body, "return out"]),
        ]
    start = start_of(spec) + sum((at - low) << shift for shift, _, low, _, at in fields.values())
    names = ", ".join(f"n{node}" for node in range(len(bodies)))
    return "\n".join([*lines, f"successors = [{names}]", f"start = {start}"])


def promela(spec):
    ranges = variables(spec)
    lines = [f"byte node = {start_of(spec)};"]
    for name, (low, high, start) in ranges.items():
        lines.append(f"unsigned v_{name} : {(high - low).bit_length()} = {start - low};")
    lines.append("active proctype story() { end: do")

    def read(name):
        return f"(v_{name} + ({ranges[name][0]}))"

    for node, target, condition, effects in options(spec, read, ("&&", "||", "!", "==")):
        steps = [f"node == {node} && {condition} -> node = {target}"]
        for name, new in effects:
            low, high, _ = ranges[name]
            clamped = f"({new} < {low} -> {low} : ({new} > {high} -> {high} : {new}))"
            steps.append(f"v_{name} = {clamped} - ({low})")
        lines.append(f":: d_step {{ {'; '.join(steps)} }}")
    return "\n".join([*lines, "od }"])


def prism(spec):
    """A Markov chain: PRISM chooses uniformly among the commands that are enabled."""
    ranges, nodes = variables(spec), spec["dialogue"]
    lines = ["dtmc", "module story", f"node : [0..{len(nodes) - 1}] init {start_of(spec)};"]
    lines += [f"v_{name} : [{low}..{high}] init {at};" for name, (low, high, at) in ranges.items()]
    for node, target, condition, effects in options(spec, "v_{}".format, ("&", "|", "!", "=")):
        updates = [f"(node'={target})"]
        for name, new in effects:
            updates.append(f"(v_{name}'=min(max({new}, {ranges[name][0]}), {ranges[name][1]}))")
        lines.append(f"[] node={node} & {condition} -> {' & '.join(updates)};")
    lines.append("endmodule")
    for ending in spec["endings"]:
        places = [f"node={n}" for n, node in enumerate(nodes) if node.get("ending") == ending["id"]]
        lines.append(f'label "{ending["id"]}" = {" | ".join(places)};')
    return "\n".join(lines)
