"""The page on deck format 2, read plainly, sharing no code with the library.

It takes a spec as `json.load` gives it and keeps no log, so it is a fair baseline for timing.
"""

M, BIG = 2147483647, 10**9


class Stream:
    def __init__(self, seed):
        self.x = seed

    def below(self, n):
        self.x = self.x * 48271 % M
        return self.x % n

    def shuffle(self, pile):
        for i in range(len(pile) - 1, 0, -1):
            j = self.below(i + 1)
            pile[i], pile[j] = pile[j], pile[i]
        return pile


def effects_of(thing):
    first = [{verb: thing[verb]} for verb in ("damage", "block") if thing.get(verb)]
    return first + thing.get("effects", [])


def printed(card):
    effects = effects_of(card)
    damage = (
        e["damage"] * e.get("hits", 1) for e in effects if "damage" in e and e.get("to") != "self"
    )
    return sum(damage), sum(
        e["block"] for e in effects if "block" in e and e.get("to", "self") == "self"
    )


def fighter(hp, full, statuses, kind=None):
    return {"hp": hp, "full": full, "block": 0, "stacks": dict(statuses), "kind": kind}


class Battle:
    def __init__(self, spec, enemies, hp, deck, seed):
        self.params, self.cards = spec["params"], spec["cards"]
        self.statuses, self.policy = (
            spec.get("statuses", {}),
            spec.get("policy", "first-affordable"),
        )
        self.me = fighter(hp, self.params["playerHp"], self.params.get("statuses", {}))
        self.foes = [fighter(n, n, kind.get("statuses", {}), kind) for kind, n in enemies]
        self.stream = Stream(seed)
        self.pile, self.hand, self.discards = self.stream.shuffle(list(deck)), [], []
        self.actions, self.endless = 0, False

    def decided(self):
        return self.me["hp"] == 0 or all(foe["hp"] == 0 for foe in self.foes)

    def changed(self, amount, who, field):
        rules = [
            (who["stacks"][name], status[field])
            for name, status in self.statuses.items()
            if field in status and who["stacks"].get(name)
        ]
        for stacks, rule in rules:
            amount += stacks * rule.get("add", 0)
        amount = min(max(amount, 0), BIG)
        for _, rule in rules:
            amount = min(amount * rule.get("percent", 100) // 100, BIG)
        return amount

    def hit(self, amount, source, target):
        return self.changed(self.changed(amount, source, "damageDealt"), target, "damageTaken")

    def draw(self):
        if not self.pile:
            self.pile, self.discards = self.stream.shuffle(self.discards), []
        if self.pile:
            self.hand.append(self.pile.pop())

    def resolve(self, effects, source, foe, stacks=None):
        def size(n):
            return n if stacks is None else min(n * stacks, BIG)

        mine = source is self.me
        for e in effects:
            if "add" in e:
                pile = e.get("pile", "discard")
                for _ in range(size(e.get("copies", 1)) if mine or pile != "hand" else 0):
                    if len(self.pile) + len(self.hand) + len(self.discards) >= 1000:
                        break
                    if pile == "draw":
                        self.pile.insert(self.stream.below(len(self.pile) + 1), e["add"])
                    else:
                        (self.hand if pile == "hand" else self.discards).append(e["add"])
            elif "energy" in e:
                self.energy += size(e["energy"]) * mine
            elif "draw" in e and stacks is not None:
                self.extra += size(e["draw"]) * mine
            elif "draw" in e:
                for _ in range(e["draw"]):
                    self.draw()
            else:
                to = e.get("to", "foe" if "damage" in e else "self")
                everyone = self.foes if mine else [self.me]
                for who in [source] if to == "self" else [foe] if to == "foe" else everyone:
                    if who["hp"] > 0:
                        self.fall(e, size, source, who, plain=stacks is not None)

    def fall(self, e, size, source, who, plain):
        if "damage" in e:
            each = size(e["damage"]) if plain else self.hit(e["damage"], source, who)
            for _ in range(e.get("hits", 1)):
                who["hp"] = max(0, who["hp"] - max(0, each - who["block"]))
                who["block"] = max(0, who["block"] - each)
        elif "block" in e:
            who["block"] += (
                size(e["block"]) if plain else self.changed(e["block"], who, "blockGained")
            )
        elif "heal" in e:
            who["hp"] = min(who["full"], who["hp"] + size(e["heal"]))
        elif "lose" in e:
            who["hp"] = max(0, who["hp"] - size(e["lose"]))
        else:
            now = who["stacks"].get(e["apply"], 0) + size(e.get("stacks", 1))
            who["stacks"][e["apply"]] = min(max(now, 0), 9999)

    def tick(self, who, field):
        for name, status in self.statuses.items():
            stacks = who["stacks"].get(name)
            if stacks and field in status and who["hp"] and not self.decided():
                foe = next(f for f in self.foes if f["hp"]) if who is self.me else self.me
                self.resolve(status[field], who, foe, stacks)
        for name, stacks in who["stacks"].items() if field == "turnEnd" else ():
            who["stacks"][name] = max(0, stacks - self.statuses[name].get("wearsOff", 0))

    def move(self, kind, turn):
        opening = kind.get("opening", [])
        if turn <= len(opening):
            return opening[turn - 1]
        moves = kind.get("moves") or [{"damage": n} for n in kind["intents"]]
        if "weight" not in moves[0]:
            return moves[(turn - len(opening) - 1) % len(moves)]
        roll = self.stream.below(sum(move["weight"] for move in moves))
        for move in moves:
            if (roll := roll - move["weight"]) < 0:
                return move
        raise AssertionError

    def affordable(self):
        cards = [self.cards[name] for name in self.hand]
        return [
            n for n, c in enumerate(cards) if not c.get("unplayable") and c["cost"] <= self.energy
        ]

    def choose(self, places):
        if self.policy == "first-affordable":
            return places[0]
        if self.policy == "random":
            return [*places, None][self.stream.below(len(places) + 1)]
        merits = {n: printed(self.cards[self.hand[n]]) for n in places}
        if self.policy == "block-when-threatened":
            attack = sum(
                self.hit(e["damage"], foe, self.me) * e.get("hits", 1)
                for foe in self.foes
                for e in foe["move"]
                if foe["hp"] and "damage" in e and e.get("to") != "self"
            )
            if attack > self.me["block"]:
                return max(places, key=lambda n: merits[n][::-1])
        return max(places, key=lambda n: merits[n][0])

    def turn(self, number):
        for foe in self.foes:
            foe["move"] = effects_of(self.move(foe["kind"], number))
        self.me["block"], self.energy, self.extra = 0, self.params["energy"], 0
        self.tick(self.me, "turnStart")
        for _ in range(min(self.params["handSize"] + self.extra, 1000)):
            self.draw()
        played = 0
        while not self.decided() and (places := self.affordable()):
            if played == 100:
                self.endless = True
                break
            if (place := self.choose(places)) is None:
                break
            name = self.hand.pop(place)
            card, played = self.cards[name], played + 1
            self.energy -= card["cost"]
            target = min((foe for foe in self.foes if foe["hp"]), key=lambda foe: foe["hp"])
            self.resolve(effects_of(card), self.me, target)
            if not card.get("exhaust"):
                self.discards.append(name)
        self.actions += played
        self.discards += self.hand
        self.hand = []
        self.tick(self.me, "turnEnd")
        for foe in self.foes:
            foe["block"] = 0
            self.tick(foe, "turnStart")
            if foe["hp"] and not self.decided():
                self.resolve(foe["move"], foe, self.me)
            self.tick(foe, "turnEnd")

    def play(self):
        """Won, turn, cards played, health left, and whether a turn was stopped."""
        for number in range(1, self.params.get("maxTurns", 100) + 1):
            self.turn(number)
            if self.decided():
                break
        won = self.decided() and self.me["hp"] > 0
        return won, number + (not won), self.actions, self.me["hp"], self.endless


def expedition(spec, seed, encounters, step):
    """For each encounter that is come to, its battle's results and the card taken after it."""
    run, full = spec.get("run"), spec["params"]["playerHp"]
    rows, hp, deck = [], full, spec["deck"]
    deck = (
        [card for card in deck for _ in range(deck[card])] if isinstance(deck, dict) else list(deck)
    )
    for k in range(encounters):
        stop = run["encounters"][k] if run else {"enemies": list(spec["enemies"])}
        enemies = [[spec["enemies"][name], spec["enemies"][name]["hp"]] for name in stop["enemies"]]
        enemies[0][1] += k * step
        result, taken = Battle(spec, enemies, hp, deck, seed).play(), None
        seed = seed * (16807 if run else 48271) % M
        if run:
            if result[0] and stop.get("reward", True) and k < len(run["encounters"]) - 1:
                taken = take(spec, Stream(seed).shuffle(list(run.get("rewards", []))))
                deck += [taken] if taken else []
            hp, seed = (
                min(full, result[3] + stop.get("rest", 0)) if result[0] else full,
                seed * 16807 % M,
            )
        rows.append((*result, taken))
        if run and not result[0] and run.get("afterDefeat", "end") == "end":
            break
    return rows


def take(spec, shuffled):
    run = spec["run"]
    offer, rule = shuffled[: run.get("offer", 3)], run.get("take", "random")
    if not offer or rule == "none":
        return None
    if rule == "first-listed":
        return next(card for card in run["rewards"] if card in offer)
    return offer[0] if rule == "random" else max(offer, key=lambda c: printed(spec["cards"][c])[0])
