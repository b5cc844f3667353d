# Written by `python -m tests.released`. Never edit it.

figures:
  "story story2.yaml": {"sampled_distribution": {"dry": 36, "wet": 36, "outside": 128}, "unfinished": {"dead_end": 0, "step_limit": 0, "error": 0}, "entropy_sampled_milli_bits": 1302, "bfs_states": 9, "odds": {"dry": 166666667, "wet": 166666667, "outside": 666666667}, "declared": 3, "broken": []}
  "story chance.yaml": {"sampled_distribution": {"home": 66, "inn": 134}, "unfinished": {"dead_end": 0, "step_limit": 0, "error": 0}, "entropy_sampled_milli_bits": 914, "bfs_states": 16, "odds": {"home": 285714286, "inn": 714285714}, "declared": 2, "broken": [["lore", "debt", ["yard.climb"]], ["rule", "locked", ["yard.climb"]]]}
  "deck run.yaml": {"encounters": [[0, 1, 24, true, 3, 9, 9, 10, 9], [1, 282475249, 38, true, 4, 11, 20, 10, 11], [2, 984943658, 48, true, 8, 21, 41, 10, 21], [3, 470211272, 84, true, 7, 19, 60, 50, 19]], "gaps": [9, 11, 21, 19], "deadActions": 0, "breakPoint": null}
  "bible bees.bible.yaml bees.ink.json": {"declared": 4, "broken": [["lore", "wren", ["rolls=1", "gate.take-half-the-chairs", "wake.join-the-talk-about-wren", "wake.say-that-she-did-the-lifting", "wake.slip-out-to-the-garden", "garden.go-down-to-the-hives", "hives.knock-on-bramble", "telling.stand-with-them-a-while"]]]}
  "bible flour.bible.yaml flour.rpy": {"declared": 3, "broken": [["domain", "sacks", ["start.carry-the-sacks"]], ["lore", "debt", ["start.gossip"]], ["rule", "locked", ["start.climb"]]]}
  "settings last_ferry.ink.json --settings ferry.settings.yaml": {"sampled_distribution": {"0": 8, "1": 6, "2": 6}, "unfinished": {"dead_end": 0, "step_limit": 0, "error": 0}, "entropy_sampled_milli_bits": 1570, "bfs_states": null, "odds": {"2": 708333333, "0": 145833333, "1": 130208333}}
  "settings mill.yarn": {"sampled_distribution": {"Home": 25, "Inn": 5, "Vault": 0}, "unfinished": {"dead_end": 0, "step_limit": 20, "error": 0}, "entropy_sampled_milli_bits": 650, "bfs_states": null, "odds": {"Home": 416666667, "Inn": 166666667, "Vault": 0}}
  "baseline faulty.known.json faulty.yaml --walks 100 --step-limit 20": {"new": [], "gone": [], "known": ["broken: domain miller at yard.flatter", "broken: lore debt at yard.gossip", "broken: rule locked at yard.climb", "broken: stance mill/manor at yard.flatter", "dead end: loft", "loop: wheel", "never taken: yard.unlock"], "status": 0}
  "baseline bees.known.json bees.ink.json --bible bees.bible.yaml --walks 50": {"new": [], "gone": [], "known": ["broken: lore wren at reading Wren brings you half an onion for it, just as Ida would hav\u2026", "never taken: garden \u201cAsk what she is not saying\u201d", "never taken: reading \u201cSay that there is a nearer heir\u201d"], "status": 0}
  "baseline renpy.known.json flour.rpy --bible flour.bible.yaml --walks 50": {"new": [], "gone": [], "known": ["broken: domain sacks", "broken: lore debt at start The miller is in debt.", "broken: rule locked at loft", "error: start: ZeroDivisionError: integer division or modulo by zero: sacks = 6 // sacks", "loop: loft", "never taken: start \u201cUnlock the vault\u201d"], "status": 0}
  "baseline yarn.known.json mill.yarn": {"new": [], "gone": [], "known": ["loop: Loft", "never taken: Yard \u201cUnlock the vault\u201d"], "status": 0}
  "baseline deck.known.json deck.yaml --runs 50 --step 30": {"new": [], "gone": [], "known": ["budget", "dry"], "status": 0}

names:
  "lm": ["Battle", "Branch", "Breach", "CONFIG", "Chart", "Check", "CheckFailed", "Choice", "Coverage", "Decision", "Deck", "Declaration", "Difference", "Dissonance", "Distribution", "Division", "Encounter", "EndingStudy", "Endings", "Enumeration", "Expedition", "Expeditions", "Explored", "FieldUse", "Finding", "Frustration", "InkStory", "InputError", "Item", "Ledger", "Limits", "Mark", "MixSweep", "Odds", "Outline", "OverSeeds", "POLICIES", "Place", "Playable", "Report", "Rhythm", "Run", "Sample", "Scene", "Setting", "Stop", "Story", "Stream", "Transcript", "Trap", "Trial", "Turn", "Version", "Walk", "Way", "bar_chart", "battle", "battle_chart", "branches", "breaches", "break_chart", "card_worth", "chance", "changed", "choices", "column_chart", "compare_strategies", "coverage", "cross_check_division", "dead_chart", "decisions", "deck_checks", "default_threshold", "difference", "discovery_chart", "dissonance", "dissonance_checks", "distance", "distributions_chart", "edited", "ending_checks", "ending_colours", "endings", "endings_chart", "enforce", "entered", "entropy", "enumerate_states", "expedition", "expeditions", "explore", "fields_read", "final_values", "frustration", "frustration_chart", "gap_chart", "graph_map", "hard", "heat_grid", "histogram", "ink_checks", "ink_notes", "interval", "ledger", "ledger_chart", "length", "line_chart", "lint_division", "load_bible", "load_deck", "load_division", "load_expedition", "load_ink", "load_log", "load_published", "load_renpy", "load_revisions", "load_spec", "load_story", "load_yarn", "mix", "mix_chart", "odds", "over_seeds", "permille", "plotted", "preview", "ranges", "reach", "read_svg", "register_format", "replay", "report", "revised", "rhythm", "rhythm_chart", "rhythm_checks", "rhythm_json", "sample", "shortest_paths", "side_by_side", "skew", "skill", "soft", "stops", "story_checks", "story_map", "study_endings", "svg", "sweep", "sweep_chart", "sweep_checks", "sweep_mixes", "timeline", "to_ink", "traffic", "tune", "upper_bound", "versions", "walks_needed", "warns", "win_rate", "win_rate_chart", "write_csv", "write_deck_artifacts", "write_dissonance", "write_distributions", "write_division", "write_endings", "write_json", "write_mixes", "write_strategies", "write_text"]
  "lm.Battle": ["actions", "endless", "enemy_hp", "log", "player_hp", "start", "turn", "won"]
  "lm.Branch": ["node", "skew", "visits", "ways"]
  "lm.Breach": ["first_walk", "id", "kind", "walks"]
  "lm.Chart": ["alt", "caption", "html", "marks", "title"]
  "lm.Check": ["claim", "evidence", "passed", "tier"]
  "lm.CheckFailed": []
  "lm.Choice": ["node", "text"]
  "lm.Coverage": ["items", "of", "reason", "seen_by", "walks"]
  "lm.Decision": ["after", "milli_bits", "node"]
  "lm.Deck": ["cards", "deck", "enemy", "format", "kind", "meta", "params", "policy", "seed"]
  "lm.Declaration": ["id", "kind", "missing", "path", "reason", "status", "text"]
  "lm.Difference": ["broke", "dropped", "mended"]
  "lm.Dissonance": ["base", "broken", "count", "declarations", "rate", "residual", "threshold", "undecided", "warns"]
  "lm.Distribution": ["counts", "high", "low", "median", "mode", "percentile", "share", "values"]
  "lm.Division": ["allowed_use", "boundary", "forbidden_claims", "format", "kind", "other_side", "this_side", "title"]
  "lm.Encounter": ["actions", "enemy_hp", "gold", "seed", "turn", "won"]
  "lm.EndingStudy": ["enumerated", "exact", "floor", "sample", "sampled", "searchable", "single"]
  "lm.Endings": ["counts", "entropy", "intervals", "names", "normalised", "shares", "unfinished", "unsampled", "upper_bound", "walks"]
  "lm.Enumeration": ["by_node", "entropy", "reason", "states", "terminal", "terminal_states"]
  "lm.Expedition": ["battle", "cards", "deck", "encounters", "ramp", "seed", "stages", "step"]
  "lm.Expeditions": ["actions", "deck", "ramp", "seeds", "step", "turn", "won"]
  "lm.Explored": ["by_node", "reason", "states", "story"]
  "lm.FieldUse": ["orphans", "read"]
  "lm.Finding": ["battle", "cause", "detail", "flags", "id", "marginal", "mark", "odds", "parts", "path", "places", "seen", "serious", "severity", "subject", "title", "topic"]
  "lm.Frustration": ["budget", "cost", "defeats", "levels", "out_action", "out_encounter", "peak", "punishment", "relief"]
  "lm.InkStory": ["lines", "links", "seed", "step_limit", "time_limit"]
  "lm.InputError": []
  "lm.Item": ["first_walk", "id", "kind", "odds", "status", "walks", "walks_needed"]
  "lm.Ledger": ["frustration", "grace", "overdrawn", "paid", "rhythm", "stranded", "stranded_gold"]
  "lm.Limits": ["at_most", "laps", "megabytes", "seconds", "states"]
  "lm.Mark": ["label", "series", "value"]
  "lm.MixSweep": ["other", "trials", "usual"]
  "lm.Odds": ["bounds", "dead_ends", "endings", "entropy", "errors", "flow", "loops", "reason", "unsettled"]
  "lm.Outline": ["endings", "finals", "keys", "links", "menu_of", "menus", "named_at", "nodes", "noun", "nouns", "option_of", "options", "parts", "start", "title", "unchosen", "under"]
  "lm.OverSeeds": ["break_point", "budget", "dead_actions", "dead_share", "first_defeat", "out_share", "overdrawn", "policy", "ramp", "runs", "seed", "spread", "step", "stranded", "win_rates", "wins"]
  "lm.POLICIES": ["first-affordable", "highest-damage", "block-when-threatened", "random"]
  "lm.Place": ["file", "line", "seen_from"]
  "lm.Playable": ["begin", "outline", "seed", "step_limit"]
  "lm.Report": ["findings", "html", "summary"]
  "lm.Rhythm": ["actions", "actions_to_last_reward", "break_point", "dead_actions", "dead_share", "density", "gaps", "gold", "inversions", "rewards", "rows", "shape", "spread"]
  "lm.Run": ["finish", "gain", "options", "scene", "take"]
  "lm.Sample": ["avoided", "first", "independent", "outline", "requested", "seed", "step_limit", "strategy", "walks"]
  "lm.Scene": ["node", "options", "text", "values"]
  "lm.Setting": ["blind", "passed", "threshold", "warned"]
  "lm.Stop": ["outcome", "path", "walks", "what"]
  "lm.Story": ["affinity", "characters", "counters", "dialogue", "endings", "flags", "format", "items", "kind", "meta", "metrics", "node", "option", "seed", "start", "world"]
  "lm.Stream": ["next", "state"]
  "lm.Transcript": ["beats", "last", "walk"]
  "lm.Trap": ["nodes", "odds", "path"]
  "lm.Trial": ["coverage", "curve", "endings", "paths", "sample", "seen", "walks_to"]
  "lm.Turn": ["attack", "block", "enemy_hp", "hand", "number", "played", "player_hp"]
  "lm.Version": ["dissonance", "id", "story", "text"]
  "lm.Walk": ["closing", "dice", "ending", "error", "node", "outcome", "passed", "path", "ranges", "route", "warnings"]
  "lm.Way": ["condition", "offered", "step", "taken"]
  "the result of lm.card_worth": ["always_taken", "beyond", "cards", "encounters", "forbidden", "gain", "good", "good_play", "high", "idle", "low", "more", "naive", "pairs", "reason", "seed", "value", "wins"]
  "the result of lm.choices": ["changes", "closings", "intervals", "menus", "node", "odds", "of", "options", "reason", "remembered", "step", "sway", "text", "unread", "visits", "walks"]
  "the result of lm.length": ["by_ending", "costly", "ending", "never", "outcome", "pace", "path", "plan", "playthrough", "playthroughs", "sample", "script", "seen", "taken", "undecided", "unit"]
  "the result of lm.load_bible": ["format", "id", "kind", "lore", "meta", "ranges", "rules", "text", "title"]
  "the result of lm.load_expedition": ["difficultyStep", "encounters", "format", "kind"]
  "the result of lm.load_log": ["by", "name"]
  "the result of lm.load_revisions": ["edits", "id", "option", "set", "text"]
  "the result of lm.reach": ["id", "kind", "odds", "path", "reason", "status"]
  "the result of lm.skill": ["best", "best_win_probability", "encounter", "enemies", "enemy_hp", "exact", "fights", "high", "low", "of", "policies", "reason", "runs", "seed", "value"]
  "the result of lm.tune": ["adds", "after", "before", "changes", "edits", "error", "figures", "game", "intervals", "least", "most", "name", "nearest", "place", "proposals", "reason", "refused", "trials", "tried"]
  "nb": ["OUT", "claim", "listed", "say", "scene", "self_check", "setup", "show", "table", "transcript", "words"]

parameters:
  "lm.Chart.html": []
  "lm.Choice": ["node", "text"]
  "lm.Coverage.of": ["kind=None", "status=None"]
  "lm.Coverage.seen_by": ["walks", "kind='option'"]
  "lm.Dissonance.count": ["kind"]
  "lm.Dissonance.warns": ["threshold=None"]
  "lm.Distribution.percentile": ["per_cent"]
  "lm.Distribution.share": ["*", "at_least=None", "at_most=None"]
  "lm.Distribution": ["values"]
  "lm.Encounter": ["won", "actions", "gold=0", "seed=None", "enemy_hp=None", "turn=None"]
  "lm.Expedition.battle": ["encounter"]
  "lm.Expedition.cards": ["encounter"]
  "lm.InputError": ["source", "problems"]
  "lm.Limits.at_most": ["states"]
  "lm.Limits": ["states=None", "megabytes=1000", "laps=50000", "seconds=15.0"]
  "lm.Outline.menu_of": ["step"]
  "lm.Outline.noun": ["word"]
  "lm.Outline.option_of": ["step"]
  "lm.Outline": ["title", "nodes", "options", "endings", "*", "start=None", "links=()", "finals=<factory>", "named_at=()", "under=<factory>", "parts=<factory>", "keys=<factory>", "menus=<factory>", "unchosen=<factory>", "nouns=<factory>"]
  "lm.Place.seen_from": ["main"]
  "lm.Place": ["file", "line=None"]
  "lm.Playable.begin": ["dice"]
  "lm.Run.finish": ["path"]
  "lm.Run.gain": ["index"]
  "lm.Run.scene": []
  "lm.Run.take": ["index"]
  "lm.Sample.first": ["walks"]
  "lm.Scene": ["node", "text", "options", "values"]
  "lm.Story.node": ["node_id"]
  "lm.Story.option": ["step"]
  "lm.Stream.next": []
  "lm.Stream": ["seed"]
  "lm.Trial.curve": ["kind='option'"]
  "lm.Trial.seen": ["kind='option'"]
  "lm.Trial.walks_to": ["count", "kind='option'"]
  "lm.Walk": ["path", "outcome", "node", "ending=None", "error=None", "passed=set([])", "ranges=()", "dice=0", "closing=''", "warnings=()"]
  "lm.bar_chart": ["title", "data", "*", "x=''", "unit=''", "stacked=False", "colours=None", "intervals=None", "interval=''", "markers=None", "marker='exact'", "rules=None", "notes=None", "caption=''", "alt=''"]
  "lm.battle": ["deck", "*", "seed=None", "enemy_hp=None", "policy=None"]
  "lm.battle_chart": ["fight", "*", "title='One battle'", "caption=''"]
  "lm.branches": ["story"]
  "lm.breaches": ["story", "sample", "*", "bible=None"]
  "lm.break_chart": ["seeds", "*", "title='The break point'", "caption=''"]
  "lm.card_worth": ["deck", "runs=None", "*", "encounters=None", "step=None", "ramp=None", "seed=None", "pairs=True", "limits=Limits()"]
  "lm.chance": ["story", "*", "node=None", "option=None", "ending=None"]
  "lm.changed": ["spec", "/", "**fields"]
  "lm.choices": ["story", "limits=Limits()", "*", "walks=2000", "seed=None", "seconds=None"]
  "lm.column_chart": ["title", "data", "*", "x=''", "y=''", "stacked=False", "colours=None", "rules=None", "x_rules=None", "spans=None", "caption=''", "alt=''"]
  "lm.compare_strategies": ["story", "walks=5000", "strategies=('deterministic', 'random', 'greedy', 'cover')", "*", "seed=None"]
  "lm.coverage": ["story", "sample"]
  "lm.cross_check_division": ["table", "folder"]
  "lm.dead_chart": ["seeds", "own=None", "*", "title='Dead actions'", "caption=''"]
  "lm.decisions": ["story"]
  "lm.deck_checks": ["trip", "seeds=None", "*", "budget=None", "dead_limit=250"]
  "lm.default_threshold": ["base"]
  "lm.difference": ["before", "after"]
  "lm.discovery_chart": ["trials", "*", "caption=''"]
  "lm.dissonance": ["story", "limits=Limits()", "*", "bible=None", "sample=None"]
  "lm.dissonance_checks": ["story", "result", "threshold=None"]
  "lm.distance": ["a", "b"]
  "lm.distributions_chart": ["results", "*", "title='Endings by strategy'", "caption=''"]
  "lm.edited": ["story", "options"]
  "lm.ending_checks": ["study"]
  "lm.ending_colours": ["story"]
  "lm.endings": ["sample"]
  "lm.endings_chart": ["result", "exact=None", "*", "caption=''"]
  "lm.enforce": ["checks"]
  "lm.entered": ["story", "entries"]
  "lm.entropy": ["counts"]
  "lm.enumerate_states": ["story", "limits=Limits()"]
  "lm.expedition": ["deck", "*", "encounters=None", "step=None", "ramp=None", "seed=None", "policy=None"]
  "lm.expeditions": ["deck", "runs=10000", "*", "encounters=None", "step=None", "ramp=None", "seed=None", "policy=None"]
  "lm.explore": ["story", "limits=Limits()"]
  "lm.fields_read": ["deck", "run=battle"]
  "lm.final_values": ["story", "sample"]
  "lm.frustration": ["log", "budget=None", "*", "cost=None", "relief=None"]
  "lm.frustration_chart": ["strain", "*", "title='Frustration'", "caption=''"]
  "lm.gap_chart": ["beat", "*", "title='The gaps'", "caption=''"]
  "lm.graph_map": ["title", "edges", "*", "start=None", "nodes=None", "endings=None", "colours=None", "dead=()", "broken=None", "path=()", "caption=''", "alt=''"]
  "lm.hard": ["claim", "passed", "evidence=''"]
  "lm.heat_grid": ["title", "data", "*", "x=''", "y=''", "unit=''", "outline=()", "caption=''", "alt=''"]
  "lm.histogram": ["title", "values", "*", "x=''", "y='Count'", "bin_width=None", "colours=None", "x_rules=None", "spans=None", "caption=''", "alt=''"]
  "lm.ink_checks": ["story", "sample"]
  "lm.ink_notes": ["story", "sample"]
  "lm.interval": ["count", "total"]
  "lm.ledger": ["log", "budget=None", "*", "cost=None", "relief=None", "gold=0"]
  "lm.ledger_chart": ["book", "*", "title='Reward and punishment'", "caption=''", "unit='HP'"]
  "lm.length": ["story", "walks=None", "strategy='random'", "*", "pace=None", "limits=Limits()", "seed=None", "step_limit=None", "seconds=None", "avoid=()"]
  "lm.line_chart": ["title", "data", "*", "x=''", "y=''", "style='line'", "colours=None", "log_x=False", "log_y=False", "y_range=(0, None)", "x_ticks=()", "bands=None", "rules=None", "x_rules=None", "spans=None", "points=None", "caption=''", "alt=''"]
  "lm.lint_division": ["table", "strategies=('random', 'greedy', 'cover')"]
  "lm.load_bible": ["source"]
  "lm.load_deck": ["source=CONFIG/play_spec.json"]
  "lm.load_division": ["source=CONFIG/division.json"]
  "lm.load_expedition": ["source=CONFIG/expedition.json"]
  "lm.load_ink": ["path=CONFIG/last_ferry.ink.json", "*", "ending_tag=None", "ending_knots=()", "ending_variable=None", "ending_line=False", "start=None", "variables=None", "externals=None", "affinity=()", "patience=2.0"]
  "lm.load_log": ["source", "by=None", "*", "columns=None", "gold=0"]
  "lm.load_published": []
  "lm.load_renpy": ["path=CONFIG/night_train.rpy", "*", "ending_labels=()", "ending_variable=None", "ending_line=False", "start=None", "variables=None", "externals=None", "affinity=()", "pass_over=()", "python2=False"]
  "lm.load_revisions": ["source=CONFIG/story_revisions.json", "story=None"]
  "lm.load_spec": ["source"]
  "lm.load_story": ["source=CONFIG/story_spec.json"]
  "lm.load_yarn": ["path=CONFIG/night_train.yarn", "*", "ending_nodes=()", "ending_tag=None", "ending_variable=None", "ending_line=False", "start=None", "variables=None", "externals=None", "affinity=()", "saliency='random-least-seen'"]
  "lm.mix": ["usual", "other", "permille"]
  "lm.mix_chart": ["swept", "*", "caption=''"]
  "lm.odds": ["story"]
  "lm.over_seeds": ["many", "budget=None", "*", "relief=None"]
  "lm.permille": ["part", "whole"]
  "lm.plotted": ["figure"]
  "lm.preview": ["chart", "width=680"]
  "lm.ranges": ["sample"]
  "lm.reach": ["story", "place", "limits=Limits()"]
  "lm.read_svg": ["source"]
  "lm.register_format": ["name", "load", "suffixes=()", "*", "detect=None", "flags=None"]
  "lm.replay": ["story", "path", "*", "dice=0"]
  "lm.report": ["game", "against=None", "*", "name=''", "against_name=''", "flags=()", "walks=None", "strategy='random'", "seed=None", "step_limit=None", "seconds=None", "threshold=None", "limits=Limits()", "encounters=None", "step=None", "runs=None", "budget=None", "avoid=()", "bible=None"]
  "lm.revised": ["story", "revision"]
  "lm.rhythm": ["log", "*", "gold=0"]
  "lm.rhythm_chart": ["beat", "*", "title='Reward rhythm'", "caption=''"]
  "lm.rhythm_checks": ["trip", "*", "dead_limit=250"]
  "lm.rhythm_json": ["log"]
  "lm.sample": ["story", "walks=20000", "strategy='random'", "*", "seed=None", "step_limit=None", "seconds=None", "avoid=()"]
  "lm.shortest_paths": ["story"]
  "lm.side_by_side": ["title", "charts", "*", "columns=3", "share=True", "caption=''", "alt=''"]
  "lm.skew": ["counts"]
  "lm.skill": ["deck", "runs=None", "*", "encounters=None", "step=None", "ramp=None", "seed=None", "policies=None", "limits=Limits()"]
  "lm.soft": ["claim", "passed", "evidence=''"]
  "lm.stops": ["sample"]
  "lm.story_checks": ["story", "sample", "*", "threshold=None", "limits=Limits()", "bible=None"]
  "lm.story_map": ["story", "*", "flow=None", "dead=()", "broken=()", "path=()", "nodes=None", "title=None", "caption=''", "alt=''"]
  "lm.study_endings": ["story", "sample", "limits=Limits()"]
  "lm.svg": ["chart", "width=680", "*", "caption=True"]
  "lm.sweep": ["residuals", "baseline", "thresholds"]
  "lm.sweep_chart": ["settings", "threshold", "*", "caption=''"]
  "lm.sweep_checks": ["settings"]
  "lm.sweep_mixes": ["story", "usual='random'", "other='greedy'", "permilles=range(0, 1001, 100)", "*", "walks=2000", "seed=None"]
  "lm.timeline": ["title", "encounters", "*", "x='Cumulative actions (cards played)'", "y='Gold'", "loss='defeat'", "x_rules=None", "line=None", "line_label=''", "line_style='step'", "caption=''", "alt=''"]
  "lm.to_ink": ["story"]
  "lm.traffic": ["sample"]
  "lm.tune": ["game", "targets", "*", "within=10", "vary=()", "keep=()", "seconds=60", "offers=3", "seed=None", "limits=Limits()", "bible=None", "encounters=None", "step=None", "runs=None"]
  "lm.upper_bound": ["endings"]
  "lm.versions": ["story", "revisions", "limits=Limits()", "*", "bible=None"]
  "lm.walks_needed": ["odds", "confidence=0.95"]
  "lm.warns": ["residual", "threshold"]
  "lm.win_rate": ["deck", "battles=10000", "*", "enemy_hp=None", "policy=None"]
  "lm.win_rate_chart": ["seeds", "*", "title='Win rates'", "caption=''"]
  "lm.write_csv": ["path", "header", "rows", "*", "inputs=()"]
  "lm.write_deck_artifacts": ["result", "folder", "*", "inputs=()"]
  "lm.write_dissonance": ["folder", "baseline", "versions=()", "threshold=None", "*", "thresholds=None", "inputs=()"]
  "lm.write_distributions": ["folder", "trials", "*", "inputs=()"]
  "lm.write_division": ["folder", "table", "checks", "*", "inputs=()"]
  "lm.write_endings": ["folder", "study", "*", "inputs=()"]
  "lm.write_json": ["path", "data", "*", "inputs=()"]
  "lm.write_mixes": ["folder", "swept", "*", "inputs=()"]
  "lm.write_strategies": ["folder", "trials", "*", "inputs=()"]
  "lm.write_text": ["path", "text", "*", "inputs=()"]
  "nb.claim": ["sentence", "*", "pinned=False"]
  "nb.listed": ["items", "conjunction='and'"]
  "nb.say": ["sentence"]
  "nb.scene": ["story", "node_id", "*", "mark=()"]
  "nb.self_check": ["checks"]
  "nb.setup": []
  "nb.show": ["chart", "*", "beside=False"]
  "nb.table": ["rows", "columns=None", "*", "formats=None", "mark=()", "caption=''"]
  "nb.transcript": ["played", "*", "last=None", "mark=''"]
  "nb.words": ["number"]

flags:
  "new": ["--help", "-h"]
  "check": ["--affinity VALUE", "--against VALUE", "--avoid VALUE", "--baseline VALUE", "--bible VALUE", "--budget VALUE", "--encounters VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--policy VALUE", "--python2", "--runs VALUE", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step VALUE", "--step-limit VALUE", "--strategy VALUE", "--strict", "--tau VALUE", "--verbose", "--walks VALUE", "--write-baseline VALUE", "-h"]
  "report": ["--affinity VALUE", "--against VALUE", "--avoid VALUE", "--bible VALUE", "--budget VALUE", "--by VALUE...", "--column VALUE", "--encounters VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--output VALUE", "--pass-over VALUE", "--patience VALUE", "--policy VALUE", "--python2", "--runs VALUE", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step VALUE", "--step-limit VALUE", "--strategy VALUE", "--tau VALUE", "--walks VALUE", "-h", "-o VALUE"]
  "endings": ["--affinity VALUE", "--avoid VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step-limit VALUE", "--strategy VALUE", "--strict", "--walks VALUE", "-h"]
  "coverage": ["--affinity VALUE", "--avoid VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step-limit VALUE", "--strategy VALUE", "--strict", "--walks VALUE", "-h"]
  "dissonance": ["--affinity VALUE", "--bible VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--revisions VALUE", "--saliency VALUE", "--seconds VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--strict", "--tau VALUE", "-h"]
  "reach": ["--affinity VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--seconds VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--strict", "-h"]
  "replay": ["--affinity VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "-h"]
  "choices": ["--affinity VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--walks VALUE", "-h"]
  "length": ["--affinity VALUE", "--avoid VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--pace VALUE", "--pass-over VALUE", "--patience VALUE", "--python2", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step-limit VALUE", "--strategy VALUE", "--walks VALUE", "-h"]
  "tune": ["--affinity VALUE", "--bible VALUE", "--encounters VALUE", "--ending-knot VALUE", "--ending-label VALUE", "--ending-line", "--ending-node VALUE", "--ending-tag VALUE", "--ending-variable VALUE", "--entry VALUE", "--external VALUE", "--help", "--json", "--keep VALUE", "--megabytes VALUE", "--out VALUE", "--output VALUE", "--pass-over VALUE", "--patience VALUE", "--pick VALUE", "--policy VALUE", "--python2", "--runs VALUE", "--saliency VALUE", "--seconds VALUE", "--seed VALUE", "--set VALUE", "--settings VALUE", "--start VALUE", "--state-budget VALUE", "--step VALUE", "--target VALUE", "--vary VALUE", "--within VALUE", "-h", "-o VALUE"]
  "rhythm": ["--by VALUE...", "--column VALUE", "--encounters VALUE", "--help", "--json", "--out VALUE", "--policy VALUE", "--seed VALUE", "--step VALUE", "--strict", "-h"]
  "skill": ["--encounters VALUE", "--help", "--json", "--megabytes VALUE", "--out VALUE", "--runs VALUE", "--seed VALUE", "--state-budget VALUE", "--step VALUE", "-h"]
  "cards": ["--encounters VALUE", "--help", "--json", "--megabytes VALUE", "--no-pairs", "--out VALUE", "--policy VALUE", "--runs VALUE", "--seed VALUE", "--state-budget VALUE", "--step VALUE", "--strict", "-h"]
  "export": ["--help", "--ink", "--output VALUE", "-h", "-o VALUE"]
  "schema": ["--help", "--output VALUE", "-h", "-o VALUE"]

keys:
  "check": ["$.changes.dropped: list", "$.changes.gone: list", "$.changes.known: list", "$.changes.new: list", "$.changes.new[].detail: text", "$.changes.new[].flags: list", "$.changes.new[].id: text", "$.changes.new[].odds: number", "$.changes.new[].parts: list", "$.changes.new[].parts[].detail: text", "$.changes.new[].parts[].flags: list", "$.changes.new[].parts[].id: text", "$.changes.new[].parts[].odds", "$.changes.new[].parts[].parts: list", "$.changes.new[].parts[].path: list", "$.changes.new[].parts[].places: list", "$.changes.new[].parts[].places[].file: text", "$.changes.new[].parts[].places[].line: integer", "$.changes.new[].parts[].places[]: object", "$.changes.new[].parts[].seen", "$.changes.new[].parts[].severity: text", "$.changes.new[].parts[].title: text", "$.changes.new[].parts[]: object", "$.changes.new[].path: list", "$.changes.new[].places: list", "$.changes.new[].places[].file: text", "$.changes.new[].places[].line: integer", "$.changes.new[].places[]: object", "$.changes.new[].seen", "$.changes.new[].severity: text", "$.changes.new[].title: text", "$.changes.new[]: object", "$.changes.unsure_gone: list", "$.changes.unsure_new: list", "$.changes: object", "$.checks: list", "$.checks[].claim: text", "$.checks[].evidence: text", "$.checks[].passed: boolean", "$.checks[].tier: text", "$.checks[]: object", "$.failures: integer", "$.findings: list", "$.findings[].detail: text", "$.findings[].flags: list", "$.findings[].id: text", "$.findings[].odds: number", "$.findings[].parts: list", "$.findings[].parts[].detail: text", "$.findings[].parts[].flags: list", "$.findings[].parts[].id: text", "$.findings[].parts[].odds", "$.findings[].parts[].parts: list", "$.findings[].parts[].path: list", "$.findings[].parts[].places: list", "$.findings[].parts[].places[].file: text", "$.findings[].parts[].places[].line: integer", "$.findings[].parts[].places[]: object", "$.findings[].parts[].seen", "$.findings[].parts[].severity: text", "$.findings[].parts[].title: text", "$.findings[].parts[]: object", "$.findings[].path: list", "$.findings[].places: list", "$.findings[].places[].file: text", "$.findings[].places[].line: integer", "$.findings[].places[]: object", "$.findings[].seen: integer", "$.findings[].severity: text", "$.findings[].title: text", "$.findings[]: object", "$.notes: list", "$.passed: boolean", "$.routes: list", "$.routes[].kind: text", "$.routes[].path: list", "$.routes[].what: text", "$.routes[]: object", "$.warnings: integer", "$: object"]
  "endings": ["$.bfs_budget_hit: boolean", "$.bfs_distribution.home: integer", "$.bfs_distribution.inn: integer", "$.bfs_distribution.rich: integer", "$.bfs_distribution: object", "$.bfs_states: integer", "$.bfs_terminal_states: integer", "$.dead_ends: list", "$.dead_ends[].nodes: list", "$.dead_ends[].odds: number", "$.dead_ends[].path: list", "$.dead_ends[]: object", "$.endings: integer", "$.endless_loops: list", "$.endless_loops[].nodes: list", "$.endless_loops[].odds: number", "$.endless_loops[].path: list", "$.endless_loops[]: object", "$.entropy_bfs_milli_bits: integer", "$.entropy_exact_milli_bits: integer", "$.entropy_min_milli_bits: integer", "$.entropy_normalized_permille: integer", "$.entropy_sampled_milli_bits: integer", "$.entropy_single_path_milli_bits: integer", "$.entropy_upper_milli_bits: integer", "$.errors: list", "$.errors[].nodes: list", "$.errors[].odds: number", "$.errors[].path: list", "$.errors[]: object", "$.exact_distribution.empty_handed: number", "$.exact_distribution.home: number", "$.exact_distribution.inn: number", "$.exact_distribution.near_bank: number", "$.exact_distribution.rich: number", "$.exact_distribution.wedding: number", "$.exact_distribution: object", "$.odds_bounds.dry: list", "$.odds_bounds.outside: list", "$.odds_bounds.wet: list", "$.odds_bounds: object", "$.sample_n: integer", "$.sample_requested: integer", "$.sampled_distribution.dry: integer", "$.sampled_distribution.empty_handed: integer", "$.sampled_distribution.home: integer", "$.sampled_distribution.inn: integer", "$.sampled_distribution.near_bank: integer", "$.sampled_distribution.outside: integer", "$.sampled_distribution.rich: integer", "$.sampled_distribution.wedding: integer", "$.sampled_distribution.wet: integer", "$.sampled_distribution: object", "$.sampled_intervals.dry: list", "$.sampled_intervals.empty_handed: list", "$.sampled_intervals.home: list", "$.sampled_intervals.inn: list", "$.sampled_intervals.near_bank: list", "$.sampled_intervals.outside: list", "$.sampled_intervals.rich: list", "$.sampled_intervals.wedding: list", "$.sampled_intervals.wet: list", "$.sampled_intervals: object", "$.sampled_shares_permille.dry: integer", "$.sampled_shares_permille.empty_handed: integer", "$.sampled_shares_permille.home: integer", "$.sampled_shares_permille.inn: integer", "$.sampled_shares_permille.near_bank: integer", "$.sampled_shares_permille.outside: integer", "$.sampled_shares_permille.rich: integer", "$.sampled_shares_permille.wedding: integer", "$.sampled_shares_permille.wet: integer", "$.sampled_shares_permille: object", "$.seed: integer", "$.single_path_ending: text", "$.step_limit: integer", "$.stops: list", "$.stops[].outcome: text", "$.stops[].path: list", "$.stops[].walks: integer", "$.stops[].what: text", "$.stops[]: object", "$.strategy: text", "$.unfinished.dead_end: integer", "$.unfinished.error: integer", "$.unfinished.step_limit: integer", "$.unfinished: object", "$.unknown: object", "$.unsettled: number", "$.variable_ranges.coins: list", "$.variable_ranges.minutes: list", "$.variable_ranges: object", "$: object"]
  "coverage": ["$.dead_ends: list", "$.dead_ends[].nodes: list", "$.dead_ends[].odds: number", "$.dead_ends[].path: list", "$.dead_ends[]: object", "$.endings.missed: list", "$.endings.missed[].id: text", "$.endings.missed[].odds: number", "$.endings.missed[].walks_needed: integer", "$.endings.missed[]: object", "$.endings.never: list", "$.endings.seen.dry: integer", "$.endings.seen.empty_handed: integer", "$.endings.seen.home: integer", "$.endings.seen.inn: integer", "$.endings.seen.near_bank: integer", "$.endings.seen.outside: integer", "$.endings.seen.wedding: integer", "$.endings.seen.wet: integer", "$.endings.seen: object", "$.endings.total: integer", "$.endings.undecided: list", "$.endings: object", "$.endless_loops: list", "$.endless_loops[].nodes: list", "$.endless_loops[].odds: number", "$.endless_loops[].path: list", "$.endless_loops[]: object", "$.errors: list", "$.errors[].nodes: list", "$.errors[].odds: number", "$.errors[].path: list", "$.errors[]: object", "$.exact_distribution.dry: number", "$.exact_distribution.empty_handed: number", "$.exact_distribution.home: number", "$.exact_distribution.inn: number", "$.exact_distribution.near_bank: number", "$.exact_distribution.outside: number", "$.exact_distribution.rich: number", "$.exact_distribution.wedding: number", "$.exact_distribution.wet: number", "$.exact_distribution: object", "$.nodes.missed: list", "$.nodes.missed[].id: text", "$.nodes.missed[].odds: number", "$.nodes.missed[].walks_needed: integer", "$.nodes.missed[]: object", "$.nodes.never: list", "$.nodes.seen.bridge: integer", "$.nodes.seen.busking: integer", "$.nodes.seen.dice.last_throw: integer", "$.nodes.seen.dice: integer", "$.nodes.seen.empty_handed: integer", "$.nodes.seen.gangway: integer", "$.nodes.seen.gate: integer", "$.nodes.seen.hedge: integer", "$.nodes.seen.home: integer", "$.nodes.seen.inn: integer", "$.nodes.seen.loft: integer", "$.nodes.seen.near_bank: integer", "$.nodes.seen.quay: integer", "$.nodes.seen.river: integer", "$.nodes.seen.top-level: integer", "$.nodes.seen.town: integer", "$.nodes.seen.wedding: integer", "$.nodes.seen.wheel: integer", "$.nodes.seen.yard: integer", "$.nodes.seen: object", "$.nodes.total: integer", "$.nodes.undecided: list", "$.nodes: object", "$.odds_bounds.dry: list", "$.odds_bounds.outside: list", "$.odds_bounds.wet: list", "$.odds_bounds: object", "$.options.missed: list", "$.options.missed[].id: text", "$.options.missed[].odds: number", "$.options.missed[].walks_needed: integer", "$.options.missed[]: object", "$.options.never: list", "$.options.seen.bridge.chat: integer", "$.options.seen.bridge.haggle: integer", "$.options.seen.bridge.pay: integer", "$.options.seen.dice.keep-your-money: integer", "$.options.seen.dice.stake-a-coin: integer", "$.options.seen.dice.stake-the-fiddle-against-three: integer", "$.options.seen.dice.walk-away: integer", "$.options.seen.gangway.offer-the-fiddle-as-a-pledge: integer", "$.options.seen.gangway.offer-to-play-her-across: integer", "$.options.seen.gangway.pay-the-fare: integer", "$.options.seen.gate.cross: integer", "$.options.seen.gate.wade: integer", "$.options.seen.gate.wait: integer", "$.options.seen.quay.go-down-to-the-boat: integer", "$.options.seen.quay.join-the-porters-dice-game: integer", "$.options.seen.quay.play-for-the-queue: integer", "$.options.seen.quay.sit-on-a-bollard-and-wait: integer", "$.options.seen.wheel.turn: integer", "$.options.seen.yard.climb: integer", "$.options.seen.yard.flatter: integer", "$.options.seen.yard.gossip: integer", "$.options.seen.yard.wade: integer", "$.options.seen: object", "$.options.total: integer", "$.options.undecided: list", "$.options: object", "$.sample_n: integer", "$.sample_requested: integer", "$.seed: integer", "$.source_lines.bridge.chat: text", "$.source_lines.bridge.haggle: text", "$.source_lines.bridge.pay: text", "$.source_lines.bridge: text", "$.source_lines.gate.cross: text", "$.source_lines.gate.wade: text", "$.source_lines.gate.wait: text", "$.source_lines.gate: text", "$.source_lines.hedge: text", "$.source_lines.home: text", "$.source_lines.inn: text", "$.source_lines.loft: text", "$.source_lines.river: text", "$.source_lines.town: text", "$.source_lines.vault: text", "$.source_lines.wheel.turn: text", "$.source_lines.wheel: text", "$.source_lines.yard.climb: text", "$.source_lines.yard.flatter: text", "$.source_lines.yard.gossip: text", "$.source_lines.yard.unlock: text", "$.source_lines.yard.wade: text", "$.source_lines.yard: text", "$.source_lines: object", "$.step_limit: integer", "$.stops: list", "$.stops[].outcome: text", "$.stops[].path: list", "$.stops[].walks: integer", "$.stops[].what: text", "$.stops[]: object", "$.strategy: text", "$.unknown: object", "$.unsettled: number", "$.variable_ranges.coins: list", "$.variable_ranges.minutes: list", "$.variable_ranges: object", "$: object"]
  "report": ["$.changes.dropped: list", "$.changes.gone: list", "$.changes.known: list", "$.changes.new: list", "$.changes.new[].detail: text", "$.changes.new[].flags: list", "$.changes.new[].id: text", "$.changes.new[].odds: number", "$.changes.new[].parts: list", "$.changes.new[].parts[].detail: text", "$.changes.new[].parts[].flags: list", "$.changes.new[].parts[].id: text", "$.changes.new[].parts[].odds", "$.changes.new[].parts[].parts: list", "$.changes.new[].parts[].path: list", "$.changes.new[].parts[].places: list", "$.changes.new[].parts[].places[].file: text", "$.changes.new[].parts[].places[].line: integer", "$.changes.new[].parts[].places[]: object", "$.changes.new[].parts[].seen", "$.changes.new[].parts[].severity: text", "$.changes.new[].parts[].title: text", "$.changes.new[].parts[]: object", "$.changes.new[].path: list", "$.changes.new[].places: list", "$.changes.new[].places[].file: text", "$.changes.new[].places[].line: integer", "$.changes.new[].places[]: object", "$.changes.new[].seen", "$.changes.new[].severity: text", "$.changes.new[].title: text", "$.changes.new[]: object", "$.changes.unsure_gone: list", "$.changes.unsure_new: list", "$.changes: object", "$.findings: list", "$.findings[].detail: text", "$.findings[].flags: list", "$.findings[].id: text", "$.findings[].odds: number", "$.findings[].parts: list", "$.findings[].parts[].detail: text", "$.findings[].parts[].flags: list", "$.findings[].parts[].id: text", "$.findings[].parts[].odds", "$.findings[].parts[].parts: list", "$.findings[].parts[].path: list", "$.findings[].parts[].places: list", "$.findings[].parts[].places[].file: text", "$.findings[].parts[].places[].line: integer", "$.findings[].parts[].places[]: object", "$.findings[].parts[].seen", "$.findings[].parts[].severity: text", "$.findings[].parts[].title: text", "$.findings[].parts[]: object", "$.findings[].path: list", "$.findings[].places: list", "$.findings[].places[].file: text", "$.findings[].places[].line: integer", "$.findings[].places[]: object", "$.findings[].seen: integer", "$.findings[].severity: text", "$.findings[].title: text", "$.findings[]: object", "$.report: text", "$: object"]
  "dissonance": ["$.baseline_residual: integer", "$.broken: list", "$.broken[].id: text", "$.broken[].kind: text", "$.broken[].path: list", "$.broken[].shortest: boolean", "$.broken[].text: text", "$.broken[]: object", "$.declaration_base.characters: integer", "$.declaration_base.enemy_pairs: integer", "$.declaration_base.lore: integer", "$.declaration_base.rules: integer", "$.declaration_base.total: integer", "$.declaration_base: object", "$.missing: list", "$.residual_rate_permille: integer", "$.states: list", "$.states[].residual: integer", "$.states[].state: text", "$.states[].warn: boolean", "$.states[]: object", "$.tau: integer", "$.undecided: list", "$.warn_count: integer", "$: object"]
  "nm_09_3_perturb.json": ["$.soft_warnings: integer", "$.sweep: list", "$.sweep[].passed: integer", "$.sweep[].tau: integer", "$.sweep[].too_loose: boolean", "$.sweep[].warned: integer", "$.sweep[]: object", "$.tau: integer", "$: object"]
  "reach": ["$.id: text", "$.kind: text", "$.odds: number", "$.path: list", "$.reason", "$.shut: list", "$.status: text", "$: object"]
  "replay": ["$.ending: text", "$.error", "$.last.node: text", "$.last.options.with:sacks=0: text", "$.last.options.with:sacks=2: text", "$.last.options: object", "$.last.text: text", "$.last.values.coins: integer", "$.last.values.key: boolean", "$.last.values.knows_ford: boolean", "$.last.values.mara: integer", "$.last.values.miller: integer", "$.last.values.reeve: integer", "$.last.values.ticket: boolean", "$.last.values.told: boolean", "$.last.values: object", "$.last: object", "$.outcome: text", "$.steps: list", "$.steps[].changes.coins: integer", "$.steps[].changes.ticket: boolean", "$.steps[].changes: object", "$.steps[].choice: text", "$.steps[].node: text", "$.steps[].step: text", "$.steps[].text: text", "$.steps[]: object", "$: object"]
  "choices": ["$.closings.dry: list", "$.closings.dry[].always: boolean", "$.closings.dry[].odds: number", "$.closings.dry[].step: text", "$.closings.dry[]: object", "$.closings.outside: list", "$.closings.outside[].always: boolean", "$.closings.outside[].odds: number", "$.closings.outside[].step: text", "$.closings.outside[]: object", "$.closings.wet: list", "$.closings.wet[].always: boolean", "$.closings.wet[].odds: number", "$.closings.wet[].step: text", "$.closings.wet[]: object", "$.closings: object", "$.menus: list", "$.menus[].changes: text", "$.menus[].file: text", "$.menus[].line: integer", "$.menus[].node: text", "$.menus[].options: list", "$.menus[].options[].intervals.dry: list", "$.menus[].options[].intervals.outside: list", "$.menus[].options[].intervals.wet: list", "$.menus[].options[].intervals: object", "$.menus[].options[].odds.dry: number", "$.menus[].options[].odds.outside: number", "$.menus[].options[].odds.wet: number", "$.menus[].options[].odds: object", "$.menus[].options[].step: text", "$.menus[].options[].text: text", "$.menus[].options[].walks: integer", "$.menus[].options[]: object", "$.menus[].remembered: list", "$.menus[].sway: number", "$.menus[].visits: number", "$.menus[]: object", "$.reason: text", "$.unread: list", "$.walks: integer", "$: object"]
  "length": ["$.by_ending.home.least: integer", "$.by_ending.home.minutes: number", "$.by_ending.home.most: integer", "$.by_ending.home.size: integer", "$.by_ending.home.walks: integer", "$.by_ending.home: object", "$.by_ending.inn.least: integer", "$.by_ending.inn.minutes: number", "$.by_ending.inn.most: integer", "$.by_ending.inn.size: integer", "$.by_ending.inn.walks: integer", "$.by_ending.inn: object", "$.by_ending.rich", "$.by_ending: object", "$.costly: list", "$.pace: integer", "$.plan.never: list", "$.plan.playthroughs: list", "$.plan.playthroughs[].ending: text", "$.plan.playthroughs[].new: list", "$.plan.playthroughs[].outcome: text", "$.plan.playthroughs[].path: list", "$.plan.playthroughs[]: object", "$.plan.taken: integer", "$.plan.undecided: list", "$.plan: object", "$.playthrough.least: integer", "$.playthrough.minutes: number", "$.playthrough.most: integer", "$.playthrough.size: integer", "$.playthrough.walks: integer", "$.playthrough: object", "$.sample_n: integer", "$.script: integer", "$.seed: integer", "$.seen_permille: list", "$.strategy: text", "$.unit: text", "$.whole: boolean", "$: object"]
  "tune": ["$.before.adds: list", "$.before.changes: list", "$.before.edits: integer", "$.before.figures.dry: number", "$.before.figures.outside: number", "$.before.figures.wet: number", "$.before.figures: object", "$.before.intervals", "$.before.trials", "$.before: object", "$.finished: boolean", "$.nearest.adds: list", "$.nearest.adds[].detail: text", "$.nearest.adds[].flags: list", "$.nearest.adds[].id: text", "$.nearest.adds[].odds", "$.nearest.adds[].parts: list", "$.nearest.adds[].parts[].detail: text", "$.nearest.adds[].parts[].flags: list", "$.nearest.adds[].parts[].id: text", "$.nearest.adds[].parts[].odds", "$.nearest.adds[].parts[].parts: list", "$.nearest.adds[].parts[].path: list", "$.nearest.adds[].parts[].places: list", "$.nearest.adds[].parts[].places[].file: text", "$.nearest.adds[].parts[].places[].line: integer", "$.nearest.adds[].parts[].places[]: object", "$.nearest.adds[].parts[].seen", "$.nearest.adds[].parts[].severity: text", "$.nearest.adds[].parts[].title: text", "$.nearest.adds[].parts[]: object", "$.nearest.adds[].path: list", "$.nearest.adds[].places: list", "$.nearest.adds[].seen", "$.nearest.adds[].severity: text", "$.nearest.adds[].title: text", "$.nearest.adds[]: object", "$.nearest.changes: list", "$.nearest.changes[].after: text", "$.nearest.changes[].before: text", "$.nearest.changes[].file: text", "$.nearest.changes[].line: integer", "$.nearest.changes[]: object", "$.nearest.edits: integer", "$.nearest.figures.dry: number", "$.nearest.figures.outside: number", "$.nearest.figures.wet: number", "$.nearest.figures: object", "$.nearest.intervals", "$.nearest.trials", "$.nearest: object", "$.proposals: list", "$.reason: text", "$.refused: list", "$.refused[].adds: list", "$.refused[].adds[].detail: text", "$.refused[].adds[].flags: list", "$.refused[].adds[].id: text", "$.refused[].adds[].odds", "$.refused[].adds[].parts: list", "$.refused[].adds[].parts[].detail: text", "$.refused[].adds[].parts[].flags: list", "$.refused[].adds[].parts[].id: text", "$.refused[].adds[].parts[].odds", "$.refused[].adds[].parts[].parts: list", "$.refused[].adds[].parts[].path: list", "$.refused[].adds[].parts[].places: list", "$.refused[].adds[].parts[].places[].file: text", "$.refused[].adds[].parts[].places[].line: integer", "$.refused[].adds[].parts[].places[]: object", "$.refused[].adds[].parts[].seen", "$.refused[].adds[].parts[].severity: text", "$.refused[].adds[].parts[].title: text", "$.refused[].adds[].parts[]: object", "$.refused[].adds[].path: list", "$.refused[].adds[].places: list", "$.refused[].adds[].seen", "$.refused[].adds[].severity: text", "$.refused[].adds[].title: text", "$.refused[].adds[]: object", "$.refused[].changes: list", "$.refused[].changes[].after: text", "$.refused[].changes[].before: text", "$.refused[].changes[].file: text", "$.refused[].changes[].line: integer", "$.refused[].changes[]: object", "$.refused[].edits: integer", "$.refused[].figures.dry: number", "$.refused[].figures.outside: number", "$.refused[].figures.wet: number", "$.refused[].figures: object", "$.refused[].intervals", "$.refused[].trials", "$.refused[]: object", "$.targets: list", "$.targets[].least: number", "$.targets[].most: number", "$.targets[].name: text", "$.targets[]: object", "$.tried: integer", "$.written: list", "$: object"]
  "rhythm": ["$.actionsToLastReward: integer", "$.actionsTotal: integer", "$.breakEnemyHp", "$.breakPoint", "$.by: list", "$.columns: list", "$.deadActions: integer", "$.deadSharePermille: integer", "$.densityPermille: integer", "$.difficultyStep: integer", "$.distribution.breakPoint.counts.1: integer", "$.distribution.breakPoint.counts.2: integer", "$.distribution.breakPoint.counts: object", "$.distribution.breakPoint.high: integer", "$.distribution.breakPoint.low: integer", "$.distribution.breakPoint.median: integer", "$.distribution.breakPoint: object", "$.distribution.deadActions.counts.0: integer", "$.distribution.deadActions.counts.9: integer", "$.distribution.deadActions.counts: object", "$.distribution.deadActions.high: integer", "$.distribution.deadActions.low: integer", "$.distribution.deadActions.median: integer", "$.distribution.deadActions: object", "$.distribution.deadSharePermille.counts.0: integer", "$.distribution.deadSharePermille.counts.257: integer", "$.distribution.deadSharePermille.counts: object", "$.distribution.deadSharePermille.high: integer", "$.distribution.deadSharePermille.low: integer", "$.distribution.deadSharePermille.median: integer", "$.distribution.deadSharePermille: object", "$.distribution.firstDefeat.counts.1: integer", "$.distribution.firstDefeat.counts.2: integer", "$.distribution.firstDefeat.counts: object", "$.distribution.firstDefeat.high: integer", "$.distribution.firstDefeat.low: integer", "$.distribution.firstDefeat.median: integer", "$.distribution.firstDefeat: object", "$.distribution.gapSpread.counts.0: integer", "$.distribution.gapSpread.counts.2: integer", "$.distribution.gapSpread.counts: object", "$.distribution.gapSpread.high: integer", "$.distribution.gapSpread.low: integer", "$.distribution.gapSpread.median: integer", "$.distribution.gapSpread: object", "$.distribution.wins.counts.1: integer", "$.distribution.wins.counts.2: integer", "$.distribution.wins.counts: object", "$.distribution.wins.high: integer", "$.distribution.wins.low: integer", "$.distribution.wins.median: integer", "$.distribution.wins: object", "$.distribution: object", "$.encounters: list", "$.encounters[]: list", "$.enemyHp: integer", "$.gapMax: integer", "$.gapMin: integer", "$.gapSpread: integer", "$.gaps: list", "$.goldTotal: integer", "$.inversions: integer", "$.policy: text", "$.punishHp: integer", "$.rewardGold: integer", "$.rewards: integer", "$.runs: list", "$.runs[].actionsToLastReward: integer", "$.runs[].actionsTotal: integer", "$.runs[].breakEnemyHp", "$.runs[].breakPoint: integer", "$.runs[].columns: list", "$.runs[].deadActions: integer", "$.runs[].deadSharePermille: integer", "$.runs[].densityPermille: integer", "$.runs[].difficultyStep", "$.runs[].encounters: list", "$.runs[].encounters[]: list", "$.runs[].enemyHp", "$.runs[].gapMax: integer", "$.runs[].gapMin: integer", "$.runs[].gapSpread: integer", "$.runs[].gaps: list", "$.runs[].goldTotal: integer", "$.runs[].inversions: integer", "$.runs[].key.player: text", "$.runs[].key: object", "$.runs[].policy", "$.runs[].punishHp", "$.runs[].rewardGold", "$.runs[].rewards: integer", "$.runs[].seed", "$.runs[].shape: text", "$.runs[].title", "$.runs[]: object", "$.seed: integer", "$.shape: text", "$.stages: list", "$.stages[].after: integer", "$.stages[].before: integer", "$.stages[].taken: text", "$.stages[]: object", "$.title: text", "$: object"]
  "skill": ["$.best_interval: list", "$.best_is: text", "$.best_win_probability: number", "$.encounter: integer", "$.enemies: list", "$.enemy_hp: integer", "$.policies.block-when-threatened.exact: boolean", "$.policies.block-when-threatened.interval: list", "$.policies.block-when-threatened.win_probability: number", "$.policies.block-when-threatened: object", "$.policies.first-affordable.exact: boolean", "$.policies.first-affordable.interval: list", "$.policies.first-affordable.win_probability: number", "$.policies.first-affordable: object", "$.policies.highest-damage.exact: boolean", "$.policies.highest-damage.interval: list", "$.policies.highest-damage.win_probability: number", "$.policies.highest-damage: object", "$.policies.look-ahead.exact: boolean", "$.policies.look-ahead.interval: list", "$.policies.look-ahead.win_probability: number", "$.policies.look-ahead: object", "$.policies.random.exact: boolean", "$.policies.random.interval: list", "$.policies.random.win_probability: number", "$.policies.random: object", "$.policies: object", "$.ramp: list", "$.ramp[].best_interval: list", "$.ramp[].best_is: text", "$.ramp[].best_win_probability: number", "$.ramp[].encounter: integer", "$.ramp[].enemies: list", "$.ramp[].enemy_hp: integer", "$.ramp[].policies.block-when-threatened.exact: boolean", "$.ramp[].policies.block-when-threatened.interval: list", "$.ramp[].policies.block-when-threatened.win_probability: number", "$.ramp[].policies.block-when-threatened: object", "$.ramp[].policies.first-affordable.exact: boolean", "$.ramp[].policies.first-affordable.interval: list", "$.ramp[].policies.first-affordable.win_probability: number", "$.ramp[].policies.first-affordable: object", "$.ramp[].policies.highest-damage.exact: boolean", "$.ramp[].policies.highest-damage.interval: list", "$.ramp[].policies.highest-damage.win_probability: number", "$.ramp[].policies.highest-damage: object", "$.ramp[].policies.look-ahead.exact: boolean", "$.ramp[].policies.look-ahead.interval: list", "$.ramp[].policies.look-ahead.win_probability: number", "$.ramp[].policies.look-ahead: object", "$.ramp[].policies.random.exact: boolean", "$.ramp[].policies.random.interval: list", "$.ramp[].policies.random.win_probability: number", "$.ramp[].policies.random: object", "$.ramp[].policies: object", "$.ramp[].reason: text", "$.ramp[]: object", "$.reason: text", "$.runs: integer", "$.seed: integer", "$.whole_run.block-when-threatened.exact: boolean", "$.whole_run.block-when-threatened.interval: list", "$.whole_run.block-when-threatened.win_probability: number", "$.whole_run.block-when-threatened: object", "$.whole_run.first-affordable.exact: boolean", "$.whole_run.first-affordable.interval: list", "$.whole_run.first-affordable.win_probability: number", "$.whole_run.first-affordable: object", "$.whole_run.highest-damage.exact: boolean", "$.whole_run.highest-damage.interval: list", "$.whole_run.highest-damage.win_probability: number", "$.whole_run.highest-damage: object", "$.whole_run.look-ahead.exact: boolean", "$.whole_run.look-ahead.interval: list", "$.whole_run.look-ahead.win_probability: number", "$.whole_run.look-ahead: object", "$.whole_run.random.exact: boolean", "$.whole_run.random.interval: list", "$.whole_run.random.win_probability: number", "$.whole_run.random: object", "$.whole_run: object", "$: object"]
  "cards": ["$.always_taken: list", "$.cards.jab.good.forbidden.interval: list", "$.cards.jab.good.forbidden.wins: number", "$.cards.jab.good.forbidden: object", "$.cards.jab.good.more.interval: list", "$.cards.jab.good.more.wins: number", "$.cards.jab.good.more: object", "$.cards.jab.good.removed.interval: list", "$.cards.jab.good.removed.wins: number", "$.cards.jab.good.removed: object", "$.cards.jab.good.replaced", "$.cards.jab.good: object", "$.cards.jab.naive.forbidden.interval: list", "$.cards.jab.naive.forbidden.wins: number", "$.cards.jab.naive.forbidden: object", "$.cards.jab.naive.more.interval: list", "$.cards.jab.naive.more.wins: number", "$.cards.jab.naive.more: object", "$.cards.jab.naive.removed.interval: list", "$.cards.jab.naive.removed.wins: number", "$.cards.jab.naive.removed: object", "$.cards.jab.naive.replaced", "$.cards.jab.naive: object", "$.cards.jab: object", "$.cards.lid.good.forbidden.interval: list", "$.cards.lid.good.forbidden.wins: number", "$.cards.lid.good.forbidden: object", "$.cards.lid.good.more.interval: list", "$.cards.lid.good.more.wins: number", "$.cards.lid.good.more: object", "$.cards.lid.good.removed.interval: list", "$.cards.lid.good.removed.wins: number", "$.cards.lid.good.removed: object", "$.cards.lid.good.replaced.interval: list", "$.cards.lid.good.replaced.wins: number", "$.cards.lid.good.replaced: object", "$.cards.lid.good: object", "$.cards.lid.naive.forbidden.interval: list", "$.cards.lid.naive.forbidden.wins: number", "$.cards.lid.naive.forbidden: object", "$.cards.lid.naive.more.interval: list", "$.cards.lid.naive.more.wins: number", "$.cards.lid.naive.more: object", "$.cards.lid.naive.removed.interval: list", "$.cards.lid.naive.removed.wins: number", "$.cards.lid.naive.removed: object", "$.cards.lid.naive.replaced.interval: list", "$.cards.lid.naive.replaced.wins: number", "$.cards.lid.naive.replaced: object", "$.cards.lid.naive: object", "$.cards.lid: object", "$.cards.swing.good.forbidden.interval: list", "$.cards.swing.good.forbidden.wins: number", "$.cards.swing.good.forbidden: object", "$.cards.swing.good.more.interval: list", "$.cards.swing.good.more.wins: number", "$.cards.swing.good.more: object", "$.cards.swing.good.removed.interval: list", "$.cards.swing.good.removed.wins: number", "$.cards.swing.good.removed: object", "$.cards.swing.good.replaced.interval: list", "$.cards.swing.good.replaced.wins: number", "$.cards.swing.good.replaced: object", "$.cards.swing.good: object", "$.cards.swing.naive.forbidden.interval: list", "$.cards.swing.naive.forbidden.wins: number", "$.cards.swing.naive.forbidden: object", "$.cards.swing.naive.more.interval: list", "$.cards.swing.naive.more.wins: number", "$.cards.swing.naive.more: object", "$.cards.swing.naive.removed.interval: list", "$.cards.swing.naive.removed.wins: number", "$.cards.swing.naive.removed: object", "$.cards.swing.naive.replaced.interval: list", "$.cards.swing.naive.replaced.wins: number", "$.cards.swing.naive.replaced: object", "$.cards.swing.naive: object", "$.cards.swing: object", "$.cards: object", "$.encounters: integer", "$.good_play: text", "$.health.good: integer", "$.health.naive: integer", "$.health: object", "$.idle: list", "$.leaned_on: list", "$.naive_play: text", "$.pairs: list", "$.pairs[].beyond.interval: list", "$.pairs[].beyond.wins: number", "$.pairs[].beyond: object", "$.pairs[].cards: list", "$.pairs[].gain.interval: list", "$.pairs[].gain.wins: number", "$.pairs[].gain: object", "$.pairs[]: object", "$.reason", "$.runs.good: integer", "$.runs.naive: integer", "$.runs: object", "$.saturated: boolean", "$.seed: integer", "$.wins.good: number", "$.wins.naive: number", "$.wins: object", "$: object"]

files:
  "check faulty.yaml --walks 100 --step-limit 20": ["check.json"]
  "check last_ferry.ink.json --walks 20": ["check.json"]
  "endings faulty.yaml --walks 100 --step-limit 20": ["nm_03_1_ending_entropy.csv", "nm_03_1_ending_entropy.json", "nm_03_1_ending_entropy.svg"]
  "endings last_ferry.ink.json --walks 20": ["nm_03_1_ending_entropy.csv", "nm_03_1_ending_entropy.json", "nm_03_1_ending_entropy.svg"]
  "coverage faulty.yaml --walks 100 --step-limit 20": ["coverage.csv", "coverage.json"]
  "coverage last_ferry.ink.json --walks 20": ["coverage.csv", "coverage.json"]
  "check faulty.yaml --walks 100 --step-limit 20 --against story.yaml": ["check.json"]
  "check deck.yaml --runs 20 --encounters 3": ["check.json"]
  "endings story.yaml --walks 100 --state-budget 1": ["nm_03_1_ending_entropy.csv", "nm_03_1_ending_entropy.json", "nm_03_1_ending_entropy.svg"]
  "coverage story.yaml --walks 100 --state-budget 1": ["coverage.csv", "coverage.json"]
  "coverage story.yaml --walks 1": ["coverage.csv", "coverage.json"]
  "dissonance faulty.yaml": ["nm_09_3_perturb.csv", "nm_09_3_perturb.json", "nm_09_3_perturb.svg", "nm_09_3_threshold.csv", "nm_09_3_threshold.json"]
  "dissonance faulty.yaml --state-budget 1": ["nm_09_3_perturb.csv", "nm_09_3_perturb.json", "nm_09_3_perturb.svg", "nm_09_3_threshold.csv", "nm_09_3_threshold.json"]
  "dissonance story.yaml --revisions revisions.json": ["nm_09_3_perturb.csv", "nm_09_3_perturb.json", "nm_09_3_perturb.svg", "nm_09_3_threshold.csv", "nm_09_3_threshold.json"]
  "reach faulty.yaml loft": ["reach.json"]
  "reach faulty.yaml vault": ["reach.json"]
  "replay story.yaml bridge.pay gate.cross": ["replay.json"]
  "replay faulty.yaml yard.climb": ["replay.json"]
  "replay mill.yarn": ["replay.json"]
  "choices story.yaml": ["choices.json"]
  "choices story.yaml --state-budget 1 --walks 100": ["choices.json"]
  "length faulty.yaml --walks 100 --step-limit 20": ["length.json"]
  "tune story.yaml --target wet=250": ["tune.json"]
  "rhythm deck.yaml": ["mech08_rhythm.csv", "mech08_rhythm.json", "mech08_rhythm.svg"]
  "rhythm run.yaml": ["mech08_rhythm.csv", "mech08_rhythm.json", "mech08_rhythm.svg"]
  "rhythm log.csv": ["log_rhythm.csv", "log_rhythm.json"]
  "skill deck.yaml --runs 20 --encounters 1": ["skill.csv", "skill.json"]
  "skill run.yaml --runs 5 --encounters 1 --state-budget 1": ["skill.csv", "skill.json"]
  "cards deck.yaml --runs 20 --encounters 3": ["cards.csv", "cards.json"]

columns:
  "endings faulty.yaml --walks 100 --step-limit 20 > nm_03_1_ending_entropy.csv": ["ending", "sample_count", "sample_share_permille", "bfs_state_count"]
  "endings last_ferry.ink.json --walks 20 > nm_03_1_ending_entropy.csv": ["ending", "sample_count", "sample_share_permille", "bfs_state_count"]
  "coverage faulty.yaml --walks 100 --step-limit 20 > coverage.csv": ["kind", "id", "status", "walks", "first_walk", "odds", "walks_needed"]
  "coverage last_ferry.ink.json --walks 20 > coverage.csv": ["kind", "id", "status", "walks", "first_walk", "odds", "walks_needed"]
  "endings story.yaml --walks 100 --state-budget 1 > nm_03_1_ending_entropy.csv": ["ending", "sample_count", "sample_share_permille", "bfs_state_count"]
  "coverage story.yaml --walks 100 --state-budget 1 > coverage.csv": ["kind", "id", "status", "walks", "first_walk", "odds", "walks_needed"]
  "coverage story.yaml --walks 1 > coverage.csv": ["kind", "id", "status", "walks", "first_walk", "odds", "walks_needed"]
  "dissonance faulty.yaml > nm_09_3_perturb.csv": ["tau", "warned", "passed", "too_loose"]
  "dissonance faulty.yaml > nm_09_3_threshold.csv": ["state", "residual", "warn"]
  "dissonance faulty.yaml --state-budget 1 > nm_09_3_perturb.csv": ["tau", "warned", "passed", "too_loose"]
  "dissonance faulty.yaml --state-budget 1 > nm_09_3_threshold.csv": ["state", "residual", "warn"]
  "dissonance story.yaml --revisions revisions.json > nm_09_3_perturb.csv": ["tau", "warned", "passed", "too_loose"]
  "dissonance story.yaml --revisions revisions.json > nm_09_3_threshold.csv": ["state", "residual", "warn"]
  "rhythm deck.yaml > mech08_rhythm.csv": ["encounter", "seed", "enemyHp", "won", "turn", "actions", "cumActions", "gold", "gap"]
  "rhythm run.yaml > mech08_rhythm.csv": ["encounter", "seed", "enemyHp", "won", "turn", "actions", "cumActions", "gold", "gap"]
  "rhythm log.csv > log_rhythm.csv": ["player", "encounter", "seed", "enemyHp", "won", "turn", "actions", "cumActions", "gold", "gap"]
  "skill deck.yaml --runs 20 --encounters 1 > skill.csv": ["encounter", "enemy_hp", "play", "win_probability", "low", "high", "exact"]
  "skill run.yaml --runs 5 --encounters 1 --state-budget 1 > skill.csv": ["encounter", "enemy_hp", "play", "win_probability", "low", "high", "exact"]
  "cards deck.yaml --runs 20 --encounters 3 > cards.csv": ["card", "play", "change", "wins", "low", "high"]

statuses:
  "ludometry --help": 0
  "ludometry --version": 0
  "ludometry nonsense": 2
  "ludometry check story.yaml --walks 100 --nonsense": 2
  "ludometry check story.yaml --walks 100 --walks 0": 2
  "ludometry check story.yaml --walks 100": 0
  "ludometry check story.yaml --walks 100 --strict": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry endings story.yaml --walks 100": 0
  "ludometry endings story.yaml --walks 100 --strict": 0
  "ludometry endings faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry endings faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry coverage story.yaml --walks 100": 0
  "ludometry coverage story.yaml --walks 100 --strict": 0
  "ludometry coverage faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry coverage faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry check broken_rule.yaml --walks 100 --strict": 1
  "ludometry check broken_rule.yaml --walks 100 --strict --tau 0": 1
  "ludometry check broken_rule.yaml --walks 100 --strict --tau 1": 0
  "ludometry dissonance broken_rule.yaml --strict": 1
  "ludometry dissonance broken_rule.yaml --strict --tau 0": 1
  "ludometry dissonance broken_rule.yaml --strict --tau 1": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20 --against story.yaml": 1
  "ludometry check story.yaml --walks 100 --against faulty.yaml": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20 --against faulty.yaml": 0
  "ludometry report faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry report story.yaml --walks 100 --against deck.yaml": 2
  "ludometry report story.yaml --walks 100 -o story.yaml": 2
  "ludometry reach faulty.yaml loft": 0
  "ludometry reach faulty.yaml loft --strict": 0
  "ludometry reach faulty.yaml vault": 0
  "ludometry reach faulty.yaml vault --strict": 1
  "ludometry reach faulty.yaml nonsense": 2
  "ludometry reach faulty.yaml nonsense --strict": 2
  "ludometry replay story.yaml bridge.pay": 0
  "ludometry replay story.yaml bridge.nonsense": 2
  "ludometry rhythm deck.yaml --step 0 --strict": 0
  "ludometry rhythm deck.yaml --step 30 --strict": 1
  "ludometry tune story.yaml --target wet=1000 --vary coins": 1
  "ludometry tune story.yaml --target wet=0.7": 1
  "ludometry export story.yaml --ink": 0
  "ludometry export story.yaml": 2
  "ludometry export deck.yaml --ink": 2
  "ludometry rhythm": 0
  "ludometry replay grave.spade": 0
  "ludometry new story a.yaml": 0
  "ludometry new deck b.json": 0
  "ludometry new run c.yaml": 0
  "ludometry new bible d.yaml": 0
  "ludometry new story story.yaml": 2
  "ludometry schema story": 0
  "ludometry schema deck": 0
  "ludometry schema bible": 0
  "ludometry schema revisions": 0
  "ludometry schema expedition": 0
  "ludometry schema nonsense": 2
  "ludometry endings story.yaml --walks 100 --strategy random": 0
  "ludometry endings story.yaml --walks 100 --strategy greedy": 0
  "ludometry endings story.yaml --walks 100 --strategy cover": 0
  "ludometry endings story.yaml --walks 100 --strategy seek": 0
  "ludometry endings story.yaml --walks 100 --strategy deterministic": 0
  "ludometry endings story.yaml --walks 100 --strategy nonsense": 2
  "ludometry rhythm deck.yaml --policy first-affordable": 0
  "ludometry rhythm deck.yaml --policy highest-damage": 0
  "ludometry rhythm deck.yaml --policy block-when-threatened": 0
  "ludometry rhythm deck.yaml --policy random": 0
  "ludometry rhythm deck.yaml --policy nonsense": 2
  "ludometry replay last_ferry.ink.json --set nonsense=1 --set coins=3": 2
  "ludometry replay last_ferry.ink.json --set minutes=5 --set coins=3": 0
  "ludometry replay last_ferry.ink.json --ending-knot nonsense --ending-knot wedding": 2
  "ludometry replay last_ferry.ink.json --ending-knot near_bank --ending-knot wedding": 0
  "ludometry check missing.yaml": 2
  "ludometry check invalid.yaml": 2
  "ludometry endings deck.yaml": 2
  "ludometry rhythm story.yaml": 2
  "ludometry check story.yaml --walks 100 --runs 5": 2
  "ludometry check story.yaml --walks 100 --start gate": 2
  "ludometry check last_ferry.ink.json --walks 20 --tau 0": 2
  "ludometry check deck.yaml --runs 20 --encounters 3 --walks 5": 2
