"""The battle rules as a plain Python loop, sharing no code with the library.

It reads a spec as `json.load` gives it and keeps no log, so it is also the fair baseline for
timing many expeditions.
"""

MODULUS = 2147483647


def shuffle(pile, state):
    for i in range(len(pile) - 1, 0, -1):
        state = state * 48271 % MODULUS
        j = state % (i + 1)
        pile[i], pile[j] = pile[j], pile[i]
    return state


def cards_of(spec):
    """The deck as (cost, damage, block), one for each copy."""
    cards = (spec["cards"][name] for name in spec["deck"])
    return [(card["cost"], card.get("damage", 0), card.get("block", 0)) for card in cards]


def battle(spec, cards, seed, enemy):
    """Return won, turn, cards played, the player's health and the enemy's."""
    params, intents, policy = spec["params"], spec["enemy"]["intents"], spec["policy"]
    player, hand_size = params["playerHp"], params["handSize"]
    draw, discard = list(cards), []
    state = shuffle(draw, seed)
    turn, played = 1, 0
    while True:
        energy, block, hand = params["energy"], 0, []
        attack = intents[(turn - 1) % len(intents)]
        for _ in range(hand_size):
            if not draw:
                if not discard:
                    break
                draw, discard = discard, []
                state = shuffle(draw, state)
            hand.append(draw.pop())
        while True:
            pick = None
            if policy == "first-affordable":
                for card in hand:
                    if card[0] <= energy:
                        pick = hand.index(card)
                        break
            elif policy == "random":
                options = [i for i, card in enumerate(hand) if card[0] <= energy]
                if options:
                    state = state * 48271 % MODULUS
                    roll = state % (len(options) + 1)
                    if roll < len(options):
                        pick = options[roll]
            else:
                defend = policy == "block-when-threatened" and attack > block
                best = None
                for i, (cost, damage, guard) in enumerate(hand):
                    if cost <= energy:
                        merit = (guard, damage) if defend else damage
                        if best is None or merit > best:
                            pick, best = i, merit
            if pick is None:
                break
            card = hand.pop(pick)
            discard.append(card)
            energy -= card[0]
            enemy -= card[1]
            block += card[2]
            played += 1
            if enemy <= 0:
                return True, turn, played, player, 0
        discard += hand
        if attack > block:
            player -= attack - block
        turn += 1
        if player <= 0 or turn > params["maxTurns"]:
            return False, turn, played, max(player, 0), enemy


def expeditions(spec, seeds, encounters, step):
    """For each starting seed, the (won, actions) of every encounter."""
    cards, first = cards_of(spec), spec["params"]["enemyHp"]
    results = []
    for seed in seeds:
        rows = []
        for k in range(encounters):
            won, _, played, _, _ = battle(spec, cards, seed, first + k * step)
            rows.append((won, played))
            seed = seed * 48271 % MODULUS
        results.append(rows)
    return results
