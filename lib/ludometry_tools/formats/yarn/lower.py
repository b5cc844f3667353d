"""The lowering of Yarn's nodes to the instructions of a `Program`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ludometry.engine.analysis.control_flow import TRUE, Op

from ..script.machine import Machine
from ..script.program import OURS, Code, Instruction, Option, Program, failing
from ..script.sources import refuse
from ..setup import Given
from . import groups
from .compute import Compiler, visits
from .expressions import Tree, Written
from .lines import YarnStatement
from .markup import plain
from .parser import YarnNode
from .types import Types
from .visits import counted

_ALWAYS = Tree("value", True)


def _joined(kind: str, trees: Sequence[Tree]) -> Tree:
    if len(trees) < 2:
        return trees[0] if trees else _ALWAYS
    half = len(trees) // 2
    return Tree(kind, None, (_joined(kind, trees[:half]), _joined(kind, trees[half:])))


def _named(nodes: Sequence[YarnNode]) -> dict[str, dict[str, YarnNode]]:
    """By title, the nodes that have it. Those of a group go by their subtitles, or by number."""
    found: defaultdict[str, dict[str, YarnNode]] = defaultdict(dict)
    for node in nodes:
        own = found[node.title]
        part = node.headers.get("subtitle") or len(own) + 1
        name = f"{node.title}.{part}" if node.whens else node.title
        first = own.get(name) or next(iter(own.values()), None)
        if first and (name in own or not (node.whens and first.whens)):
            fix = f"The first is at {first.place}. If they are two games, give one at a time."
            refuse(node.place, f"there is a node called {name} already", fix)
        own[name] = node
    return found


class Lowering:
    """The pass that appends the instructions of every node to a program, as it is constructed."""

    def __init__(
        self,
        program: Program,
        nodes: Sequence[YarnNode],
        statements: Sequence[YarnStatement],
        types: Types,
        externals: Given,
        saliency: str,
        version: int,
        surely_3: bool,
    ) -> None:
        self.program = program
        self.saliency = saliency
        self._latches = dict[int, str]()
        self.version, titles = version, _named(nodes)
        self.counted = dict.fromkeys(counted(titles, statements))
        program.store |= {visits(name): 0 for name in self.counted}
        content = {
            title: _joined("or", [self._gate(node.whens) for node in own.values()])
            for title, own in titles.items()
        }
        self.compiler = Compiler(types, externals, self.counted, content, surely_3)
        program.shown = self.compiler.handed
        program.derived |= {name: self.compiler.code(each) for name, each in types.smart.items()}
        for title, own in titles.items():
            if title not in own:
                self._hub(title, own)
            for name, node in own.items():
                program.place = node.place
                program.enter(name)
                self._fail_if_empty([node])
                self._spend(node.whens)
                self._block(node.body)
                program.place = node.end
                self._leave("return")

    def _hub(self, title: str, members: dict[str, YarnNode]) -> None:
        """Add the node that picks one member of a node group."""
        program = self.program
        program.place = next(iter(members.values())).place
        program.enter(title)
        program.parts |= dict.fromkeys(members, title)
        self._fail_if_empty(members.values())
        self._pick([(n.whens, partial(program.leave, "jump", name)) for name, n in members.items()])
        self._leave("return")

    def _fail_if_empty(self, nodes: Iterable[YarnNode]) -> None:
        for node in (node for node in nodes if not node.body):
            cause = f"Yarn's compiler leaves out an empty node, so {node.title} cannot be run"
            self.program.add("do", failing(cause, "Write a line in it, or <<stop>>."))

    def _counting(self) -> Code | None:
        """Code that counts a visit to this node, which Yarn does as the node is left."""
        node = self.program.node
        names = [visits(n) for n in (node, self.program.parts.get(node, "")) if n in self.counted]

        def run(m: Machine) -> None:
            m.store.update({name: m.store[name] + 1 for name in names})

        return Code(run, 0, [(name, Op("+", (name, 1))) for name in names]) if names else None

    def _leave(self, kind: str, target: str | Code = "") -> None:
        # In Yarn Spinner 2, a node that is left by <<stop>> has not been visited.
        if (counting := self._counting()) and (kind != "end" or self.version > 2):
            self.program.add("do", counting)
        self.program.leave(kind, target)

    def _latch(self, statement: YarnStatement) -> str:
        """The variable that says whether a `once` has been used."""
        name = self._latches.setdefault(id(statement), f"{OURS}once {len(self._latches)}")
        self.program.store[name] = False
        return name

    def _gate(self, conditions: Iterable[YarnStatement]) -> Tree:
        trees = []
        for each in conditions:
            if each.once:
                trees.append(Tree("not", None, (Tree("variable", self._latch(each)),)))
            if each.condition:
                trees.append(each.condition.tree)
        return _joined("and", trees)

    def _tested(self, conditions: Sequence[YarnStatement]) -> Code | None:
        if (tree := self._gate(conditions)) is _ALWAYS:
            return None
        words = []
        for each in conditions:
            if each.condition:
                words.append(f"once if {each.condition.text}" if each.once else each.condition.text)
            elif each.once:
                words.append("once")
        return self.compiler.code(Written(tree, " and ".join(words), conditions[0].place))

    def _spend(self, conditions: Iterable[YarnStatement]) -> None:
        for each in (each for each in conditions if each.once):
            self.program.set(self._latch(each), True, TRUE)

    def _land(self, jumps: Iterable[Instruction]) -> None:
        """Let some forward jumps come to the next instruction."""
        for each in jumps:
            each.to = len(self.program)

    def _block(self, body: Iterable[YarnStatement]) -> None:
        for each in body:
            self.program.place = each.place
            if each.kind == "line" and self.version == 2:  # which ignores a line's condition
                self._item(each)
            elif each.kind == "line":
                self._clauses([each])
            elif each.kind == "clauses":
                self._clauses(each.body)
            elif each.kind == "options":
                self._options(each.body)
            elif each.kind == "group":
                self._pick([([item], partial(self._item, item)) for item in each.body])
            else:
                self._simple(each)

    def _item(self, each: YarnStatement) -> None:
        self.program.place = each.place
        self._spend([each])
        if each.pieces:
            words = self.compiler.words(each.pieces)
            self.program.add("say", words, text=plain(each.text), tags=each.tags)
        self._block(each.body)

    def _clauses(self, clauses: Sequence[YarnStatement]) -> None:
        program, ends = self.program, []
        for each in clauses:
            program.place, gate = each.place, self._tested([each])
            tests = [program.add("test", gate)] if gate else []
            self._item(each)
            if each is not clauses[-1]:
                ends.append(program.add("go"))
            self._land(tests)
        self._land(ends)

    def _options(self, items: Sequence[YarnStatement]) -> None:
        program = self.program
        above = self.program.under
        options = list[Option]()
        ends = [program.add("menu", options=options)]
        if self.version == 2 and all(each.condition for each in items):
            self._land([ends.pop()])
            fix = "Yarn Spinner 2 waits for a choice for ever. Add an option with no condition."
            program.add("do", failing("the player is stuck, with no option on offer", fix))
        for each in items:
            program.place, program.under, gate = each.place, above, self._tested([each])
            program.under = step = program.step(plain(each.text), gate.text if gate else "")
            words = self.compiler.words(each.pieces)
            options.append(Option(step, len(program), gate, words, each.tags))
            self._spend([each])
            self._block(each.body)
            ends.append(program.add("go"))
        program.under = above
        self._land(ends)

    def _pick(self, items: Sequence[tuple[Sequence[YarnStatement], Callable[[], object]]]) -> None:
        program = self.program
        candidates = []
        ends = []
        for conditions, _ in items:
            able = None
            if gate := self._tested(conditions):
                program.place = conditions[0].place
                able = f"{OURS}able {len(program)}"
                program.set(able, False, 0)
                test = program.add("test", gate)
                program.set(able, True, TRUE)
                self._land([test])
            candidates.append(
                groups.GroupMember(
                    able, groups.complexity(conditions), any(c.once for c in conditions)
                )
            )
        picked = Tree("variable", groups.pick(program, candidates, self.saliency))
        for index, (able, *_) in enumerate(candidates):
            trees = [Tree("==", None, (picked, Tree("value", float(index))))]
            if able:
                trees.append(Tree("variable", able))
            chosen = self.compiler.code(Written(_joined("and", trees), "", program.place))
            test = program.add("test", chosen)
            items[index][1]()
            ends.append(program.add("go"))
            self._land([test])
        self._land(ends)

    def _simple(self, each: YarnStatement) -> None:
        program, value = self.program, each.value
        if each.kind == "command":
            words = self.compiler.words(each.pieces, marked=False)
            program.add("cue", words, text=each.text.strip())
        elif each.kind in ("stop", "return"):
            self._leave("end" if each.kind == "stop" else "return")
        elif each.kind == "case":
            refuse(each.place, "this <<case>> is in no <<enum>>")
        elif each.kind in ("set", "call") and value:
            program.add("do", self.compiler.code(value, each.name))
        elif each.kind in ("jump", "detour") and value:
            target = value.tree.about
            if value.tree.kind != "value":
                program.add("do", self.compiler.code(value, held := f"{OURS}to {len(program)}"))
                target = self.compiler.code(value._replace(tree=Tree("variable", held)))
            if each.kind == "jump":
                return self._leave("drop", target)
            program.leave("call", target)
            if counting := self._counting():
                program.dropped[len(program)] = counting
        return None
