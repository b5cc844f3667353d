# Written by `python -m tests.released`. Never edit it.

names:
  "Affinity": [declared, start]
  "Battle": [actions, enemy_hp, log, player_hp, start, turn, won]
  "Beat": [changes, choice, scene, step]
  "Branch": [node, skew, visits, ways]
  "Breach": [first_walk, id, kind, walks]
  "Card": [block, cost, damage, name, name_zh]
  "Character": [affinity, faction, id, label, name, name_zh]
  "Chart": [_repr_html_, alt, caption, html, marks, title]
  "Check": [claim, evidence, passed, tier]
  "CheckFailed": [checks]
  "Choice": [node, text]
  "Counter": [max, min, start]
  "Coverage": [items, of, reason, seen_by, walks]
  "Decision": [after, milli_bits, node]
  "Deck": [cards, deck, enemy, format, kind, meta, params, policy, seed]
  "Declaration": [id, kind, path, reason, status, text]
  "Difference": [broke, dropped, mended]
  "Dissonance": [base, broken, count, declarations, rate, residual, threshold, undecided, warns]
  "Distribution": [counts, high, low, median, mode, percentile, share, values]
  "Division": [allowed_use, boundary, forbidden_claims, format, kind, other_side, this_side, title]
  "Edit": [character, option, set]
  "Encounter": [actions, enemy_hp, gold, seed, turn, won]
  "EndingStudy": [enumerated, exact, floor, sample, sampled, single]
  "Endings": [counts, entropy, intervals, names, normalised, shares, unfinished, unsampled, upper_bound, walks]
  "Enemy": [intents, name, name_zh]
  "Enumeration": [by_node, entropy, reason, states, terminal, terminal_states]
  "Expedition": [__getitem__, __iter__, __len__, deck, encounters, ramp, seed, step]
  "ExpeditionPlan": [difficultyStep, encounters, format, kind]
  "Expeditions": [__getitem__, __len__, actions, deck, ramp, seeds, step, turn, won]
  "Explored": [by_node, reason, states, story]
  "FieldUse": [orphans, read]
  "Finding": [battle, detail, mark, path, seen, severity, subject, title, topic]
  "Frustration": [budget, cost, defeats, levels, out_action, out_encounter, peak, punishment, relief]
  "InkStory": [begin, lines, links, outline, seed, step_limit, time_limit, warnings]
  "InputError": [problems, source]
  "Item": [first_walk, id, kind, odds, status, walks, walks_needed]
  "Ledger": [frustration, grace, overdrawn, paid, rhythm, stranded, stranded_gold]
  "Limits": [at_most, laps, megabytes, states]
  "Lore": [id, known_when, text]
  "Mark": [label, series, value]
  "Meta": [title, title_zh]
  "Metrics": [ending_entropy_min_milli_bits, state_budget]
  "MixSweep": [other, trials, usual]
  "Named": [id, label, name, name_zh]
  "Node": [ending, id, options, speaker, text]
  "Odds": [dead_ends, endings, entropy, flow, loops, reason]
  "Option": [condition, effects, id, mentions, tags, text, to]
  "Outline": [endings, nodes, option_of, options, title]
  "OverSeeds": [break_point, budget, dead_actions, dead_share, first_defeat, out_share, overdrawn, policy, ramp, runs, seed, spread, step, stranded, win_rates, wins]
  "Params": [enemyHp, energy, handSize, maxTurns, playerHp, punishHp, rewardGold]
  "Playable": [begin, outline, seed, step_limit]
  "PlayerModels": [measures, name, object, purpose]
  "Problem": [cause, fix, place]
  "Range": [max, min]
  "Report": [findings, html, summary]
  "Revision": [edits, id, text]
  "Rhythm": [actions, actions_to_last_reward, break_point, dead_actions, dead_share, density, gaps, gold, inversions, rewards, rows, shape, spread]
  "RhythmRow": [actions, cum_actions, encounter, enemy_hp, gap, gold, rewarded, seed, turn, won]
  "Rule": [forbids, id, text, unless]
  "Ruling": [claim, reason, verdict]
  "Run": [finish, gain, options, scene, take]
  "Sample": [__len__, first, independent, outline, requested, seed, step_limit, strategy, walks]
  "Samplers": [does_player_typing, inputs, models_motivation, name, object, outputs, purpose, strategies]
  "Scene": [node, options, text, values]
  "Setting": [blind, passed, threshold, warned]
  "Stop": [outcome, path, walks, what]
  "Story": [affinity, characters, counters, dialogue, endings, flags, format, items, kind, meta, metrics, node, option, seed, start, world]
  "Stream": [next, state]
  "Transcript": [beats, last, walk]
  "Trap": [nodes, odds, path]
  "Trial": [coverage, curve, endings, paths, sample, seen, walks_to]
  "Turn": [attack, block, enemy_hp, hand, number, played, player_hp]
  "Version": [dissonance, id, story, text]
  "Walk": [closing, dice, ending, error, node, outcome, passed, path, ranges, route, warnings]
  "Way": [condition, offered, step, taken]
  "World": [enemies, factions, lore, rules]
  "ludometry":
    - Battle
    - Branch
    - Breach
    - CONFIG
    - Chart
    - Check
    - CheckFailed
    - Coverage
    - Decision
    - Deck
    - Declaration
    - Difference
    - Dissonance
    - Distribution
    - Division
    - Encounter
    - EndingStudy
    - Endings
    - Enumeration
    - Expedition
    - Expeditions
    - Explored
    - FieldUse
    - Finding
    - Frustration
    - InkStory
    - InputError
    - Item
    - Ledger
    - Limits
    - Mark
    - MixSweep
    - Odds
    - OverSeeds
    - POLICIES
    - Playable
    - Report
    - Rhythm
    - Run
    - Sample
    - Setting
    - Stop
    - Story
    - Stream
    - Transcript
    - Trap
    - Trial
    - Turn
    - Version
    - Walk
    - Way
    - bar_chart
    - battle
    - battle_chart
    - branches
    - breaches
    - break_chart
    - chance
    - changed
    - column_chart
    - compare_strategies
    - coverage
    - cross_check_division
    - dead_chart
    - decisions
    - deck_checks
    - default_threshold
    - difference
    - discovery_chart
    - dissonance
    - dissonance_checks
    - distance
    - distributions_chart
    - edited
    - ending_checks
    - ending_colours
    - endings
    - endings_chart
    - enforce
    - entropy
    - enumerate_states
    - expedition
    - expeditions
    - explore
    - fields_read
    - final_values
    - frustration
    - frustration_chart
    - gap_chart
    - graph_map
    - hard
    - heat_grid
    - histogram
    - ink_checks
    - ink_notes
    - interval
    - ledger
    - ledger_chart
    - line_chart
    - lint_division
    - load_deck
    - load_division
    - load_expedition
    - load_ink
    - load_published
    - load_revisions
    - load_spec
    - load_story
    - mix
    - mix_chart
    - odds
    - over_seeds
    - permille
    - plotted
    - preview
    - ranges
    - read_svg
    - replay
    - report
    - revised
    - rhythm
    - rhythm_chart
    - rhythm_checks
    - rhythm_json
    - sample
    - shortest_paths
    - side_by_side
    - skew
    - soft
    - stops
    - story_checks
    - story_map
    - study_endings
    - svg
    - sweep
    - sweep_chart
    - sweep_checks
    - sweep_mixes
    - timeline
    - to_ink
    - traffic
    - upper_bound
    - versions
    - walks_needed
    - warns
    - win_rate
    - win_rate_chart
    - write_csv
    - write_deck_artifacts
    - write_dissonance
    - write_distributions
    - write_division
    - write_endings
    - write_json
    - write_mixes
    - write_strategies
    - write_text
  "ludometry.notebook": [OUT, listed, say, scene, self_check, setup, show, table, transcript, words]

parameters:
  "Affinity": ['*', start=0, declared]
  "Battle": [won, turn, actions, player_hp, enemy_hp, log, start]
  "Beat": [scene, step, choice, changes]
  "Branch": [node, visits, skew, ways]
  "Breach": [kind, id, walks, first_walk]
  "Card": ['*', name=None, name_zh=None, cost, damage=0, block=0]
  "Character": ['*', name=None, name_zh=None, id, faction=None, affinity]
  "Chart": ['*', title, caption='', alt='']
  "Chart.html": []
  "Check": [tier, claim, passed, evidence='']
  "CheckFailed": [checks]
  "Choice": [node, text]
  "Counter": ['*', min, max, start=0]
  "Coverage": [items, walks, reason=None]
  "Coverage.of": [kind=None, status=None]
  "Coverage.seen_by": [walks, kind='option']
  "Decision": [node, milli_bits, after]
  "Deck": ['*', format=1, 'meta={}', seed=1, params, cards, deck, enemy, policy='first-affordable']
  "Declaration": [kind, id, text, status, path=None, reason=None]
  "Difference": [mended, broke, dropped]
  "Dissonance": [declarations]
  "Dissonance.count": [kind]
  "Dissonance.warns": [threshold=None]
  "Distribution": [values]
  "Distribution.percentile": [per_cent]
  "Distribution.share": ['*', at_least=None, at_most=None]
  "Division": ['*', format=1, title=None, this_side=None, other_side=None, boundary=None, forbidden_claims=None, allowed_use=None]
  "Edit": ['*', option=None, character=None, set]
  "Encounter": [won, actions, gold=0, seed=None, enemy_hp=None, turn=None]
  "EndingStudy": [sample, single, sampled, enumerated, exact, floor]
  "Endings": [counts, unfinished, names]
  "Enemy": ['*', name=None, name_zh=None, intents]
  "Enumeration": [states=None, terminal=None, by_node=None, reason=None]
  "Expedition": [deck, seed, step, ramp, encounters]
  "ExpeditionPlan": ['*', format=1, encounters, difficultyStep]
  "Expeditions": [deck, step, ramp, seeds, won, turn, actions]
  "FieldUse": [read, orphans]
  "Finding": [severity, topic, subject, title, detail, path=None, mark='', battle=None, seen=None]
  "Frustration": [cost, budget, relief, levels, defeats, punishment, peak, out_encounter, out_action]
  "InkStory.begin": [dice]
  "InputError": [source, problems]
  "Item": [kind, id, status, walks, first_walk=None, odds=None]
  "Ledger": [rhythm, frustration, paid, grace, overdrawn, stranded, stranded_gold]
  "Limits": [states=None, megabytes=1000, laps=50000]
  "Limits.at_most": [states]
  "Lore": ['*', id, text='', known_when]
  "Mark": [series, label, value]
  "Meta": ['*', title='Untitled', title_zh=None]
  "Metrics": ['*', ending_entropy_min_milli_bits=None, state_budget=20000000]
  "MixSweep": [usual, other, trials]
  "Named": ['*', name=None, name_zh=None, id]
  "Node": ['*', id, speaker=None, text='', options=(), ending=None]
  "Odds": [endings=None, dead_ends=None, loops=None, flow=None, reason=None]
  "Option": ['*', id, text='', to, if=None, do=(), tags=(), mentions=()]
  "Outline": [title, nodes, options, endings]
  "Outline.option_of": [step]
  "OverSeeds": [runs, seed, policy, step, ramp, budget, win_rates, wins, first_defeat, break_point, dead_actions, dead_share, spread, overdrawn, stranded, out_share]
  "Params": ['*', playerHp, enemyHp, energy, handSize, maxTurns, rewardGold=0, punishHp=0]
  "Playable.begin": [dice]
  "PlayerModels": ['*', name=None, object=None, purpose=None, measures=None]
  "Problem": [place, cause, fix='']
  "Range": ['*', min, max]
  "Report": [summary, findings, html]
  "Revision": ['*', id, text='', edits=()]
  "Rhythm": [rows, gaps, rewards, gold, actions, actions_to_last_reward, dead_actions, dead_share, density, spread, inversions, shape, break_point]
  "RhythmRow": [encounter, seed, enemy_hp, won, turn, actions, cum_actions, gold, gap]
  "Rule": ['*', id, text='', forbids, unless='false']
  "Ruling": ['*', claim, verdict, reason='']
  "Run.finish": [path]
  "Run.gain": [index]
  "Run.scene": []
  "Run.take": [index]
  "Sample": [strategy, seed, step_limit, requested, walks, outline]
  "Sample.first": [walks]
  "Samplers": ['*', name=None, object=None, purpose=None, strategies=None, models_motivation=None, does_player_typing=None, inputs=None, outputs=None]
  "Scene": [node, text, options, values]
  "Setting": [threshold, warned, passed, blind]
  "Stop": [outcome, what, walks, path]
  "Story": ['*', format=1, 'meta={}', seed=1, start, 'affinity={''min'': -100, ''max'': 100}', characters=(), flags=(), items=(), 'counters={}', 'world={}', dialogue, endings, 'metrics={}']
  "Story.node": [node_id]
  "Story.option": [step]
  "Stream": [seed]
  "Stream.next": []
  "Transcript": [beats, last, walk]
  "Trap": [nodes, odds, path]
  "Trial": [sample, endings, coverage]
  "Trial.curve": [kind='option']
  "Trial.seen": [kind='option']
  "Trial.walks_to": [count, kind='option']
  "Turn": [number, hand, played, block, attack, enemy_hp, player_hp]
  "Version": [id, text, story, dissonance]
  "Walk": [path, outcome, node, ending=None, error=None, 'passed=set([])', ranges=(), dice=0, closing='', warnings=()]
  "Way": [step, condition, offered, taken]
  "World": ['*', factions=(), enemies=(), rules=(), lore=()]
  "bar_chart": [title, data, '*', x='', unit='', stacked=False, colours=None, intervals=None, interval='', markers=None, marker='exact', rules=None, notes=None, caption='', alt='']
  "battle": [deck, '*', seed=None, enemy_hp=None]
  "battle_chart": [fight, '*', title='One battle', caption='']
  "branches": [story]
  "breaches": [story, sample]
  "break_chart": [seeds, '*', title='The break point', caption='']
  "chance": [story, '*', node=None, option=None, ending=None]
  "changed": [spec, /, '**fields']
  "cli.main": [argv=None]
  "column_chart": [title, data, '*', x='', y='', stacked=False, colours=None, rules=None, x_rules=None, spans=None, caption='', alt='']
  "compare_strategies": [story, walks=5000, 'strategies=(''deterministic'', ''random'', ''greedy'', ''cover'')', '*', seed=None]
  "coverage": [story, sample]
  "cross_check_division": [table, folder]
  "dead_chart": [seeds, own=None, '*', title='Dead actions', caption='']
  "decisions": [story]
  "deck_checks": [trip, seeds=None, '*', budget=None, dead_limit=250]
  "default_threshold": [base]
  "difference": [before, after]
  "discovery_chart": [trials, '*', caption='']
  "dissonance": [story, limits=Limits()]
  "dissonance_checks": [story, result, threshold=None]
  "distance": [a, b]
  "distributions_chart": [results, '*', title='Endings by strategy', caption='']
  "edited": [story, options]
  "ending_checks": [study]
  "ending_colours": [story]
  "endings": [sample]
  "endings_chart": [result, exact=None, '*', caption='']
  "enforce": [checks]
  "entropy": [counts]
  "enumerate_states": [story, limits=Limits()]
  "expedition": [deck, '*', encounters=None, step=None, ramp=None, seed=None]
  "expeditions": [deck, runs=10000, '*', encounters=None, step=None, ramp=None, seed=None]
  "explore": [story, limits=Limits()]
  "fields_read": [deck, run=battle]
  "final_values": [story, sample]
  "frustration": [log, budget=None, '*', cost=None, relief=None]
  "frustration_chart": [strain, '*', title='Frustration', caption='']
  "gap_chart": [beat, '*', title='The gaps', caption='']
  "graph_map": [title, edges, '*', start=None, nodes=None, endings=None, colours=None, dead=(), broken=None, path=(), caption='', alt='']
  "hard": [claim, passed, evidence='']
  "heat_grid": [title, data, '*', x='', y='', unit='', outline=(), caption='', alt='']
  "histogram": [title, values, '*', x='', y='Count', bin_width=None, colours=None, x_rules=None, spans=None, caption='', alt='']
  "ink_checks": [story, sample]
  "ink_notes": [story, sample]
  "interval": [count, total]
  "ledger": [log, budget=None, '*', cost=None, relief=None, gold=0]
  "ledger_chart": [book, '*', title='Reward and punishment', caption='']
  "line_chart": [title, data, '*', x='', y='', style='line', colours=None, log_x=False, log_y=False, 'y_range=(0, None)', x_ticks=(), bands=None, rules=None, x_rules=None, spans=None, points=None, caption='', alt='']
  "lint_division": [table, 'strategies=(''random'', ''greedy'', ''cover'')']
  "load_deck": [source=CONFIG/play_spec.json]
  "load_division": [source=CONFIG/division.json]
  "load_expedition": [source=CONFIG/expedition.json]
  "load_ink": [path=CONFIG/last_ferry.ink.json, '*', ending_tag=None, ending_knots=(), ending_variable=None, ending_line=False, start=None, variables=None, externals=None, affinity=(), patience=2.0]
  "load_published": []
  "load_revisions": [source=CONFIG/story_revisions.json, story=None]
  "load_spec": [source]
  "load_story": [source=CONFIG/story_spec.json]
  "mix": [usual, other, permille]
  "mix_chart": [swept, '*', caption='']
  "notebook.listed": [items, conjunction='and']
  "notebook.say": [sentence]
  "notebook.scene": [story, node_id, '*', mark=()]
  "notebook.self_check": [checks]
  "notebook.setup": []
  "notebook.show": [chart, '*', beside=False]
  "notebook.table": [rows, columns=None, '*', formats=None, mark=(), caption='']
  "notebook.transcript": [played, '*', last=None, mark='']
  "notebook.words": [number]
  "odds": [story]
  "over_seeds": [many, budget=None, '*', relief=None]
  "permille": [part, whole]
  "plotted": [figure]
  "preview": [chart, width=680]
  "ranges": [sample]
  "read_svg": [source]
  "replay": [story, path, '*', dice=0]
  "report": [game, against=None, '*', name='', against_name='', flags=(), walks=None, strategy='random', seed=None, step_limit=None, seconds=None, threshold=None, limits=Limits(), encounters=None, step=None, runs=None, budget=None]
  "revised": [story, revision]
  "rhythm": [log, '*', gold=0]
  "rhythm_chart": [beat, '*', title='Reward rhythm', caption='']
  "rhythm_checks": [trip, '*', dead_limit=250]
  "rhythm_json": [log]
  "sample": [story, walks=20000, strategy='random', '*', seed=None, step_limit=None, seconds=None]
  "shortest_paths": [story]
  "side_by_side": [title, charts, '*', columns=3, share=True, caption='', alt='']
  "skew": [counts]
  "soft": [claim, passed, evidence='']
  "stops": [sample]
  "story_checks": [story, sample, '*', threshold=None, limits=Limits()]
  "story_map": [story, '*', flow=None, dead=(), broken=(), path=(), nodes=None, title=None, caption='', alt='']
  "study_endings": [story, sample, limits=Limits()]
  "svg": [chart, width=680, '*', caption=True]
  "sweep": [residuals, baseline, thresholds]
  "sweep_chart": [settings, threshold, '*', caption='']
  "sweep_checks": [settings]
  "sweep_mixes": [story, usual='random', other='greedy', 'permilles=range(0, 1001, 100)', '*', walks=2000, seed=None]
  "timeline": [title, encounters, '*', x='Cumulative actions (cards played)', y='Gold', loss='defeat', x_rules=None, line=None, line_label='', line_style='step', caption='', alt='']
  "to_ink": [story]
  "traffic": [sample]
  "upper_bound": [endings]
  "versions": [story, revisions, limits=Limits()]
  "walks_needed": [odds, confidence=0.95]
  "warns": [residual, threshold]
  "win_rate": [deck, battles=10000, '*', enemy_hp=None]
  "win_rate_chart": [seeds, '*', title='Win rates', caption='']
  "write_csv": [path, header, rows, '*', inputs=()]
  "write_deck_artifacts": [result, folder, '*', inputs=()]
  "write_dissonance": [folder, baseline, versions=(), threshold=None, '*', thresholds=None, inputs=()]
  "write_distributions": [folder, trials, '*', inputs=()]
  "write_division": [folder, table, checks, '*', inputs=()]
  "write_endings": [folder, study, '*', inputs=()]
  "write_json": [path, data, '*', inputs=()]
  "write_mixes": [folder, swept, '*', inputs=()]
  "write_strategies": [folder, trials, '*', inputs=()]
  "write_text": [path, text, '*', inputs=()]

fields:
  "Affinity": [start, declared]
  "Battle": [won, turn, actions, player_hp, enemy_hp, log, start]
  "Branch": [node, visits, skew, ways]
  "Card": [name, name_zh, cost, damage, block]
  "Character": [name, name_zh, id, faction, affinity]
  "Chart": [title, caption, alt]
  "Check": [tier, claim, passed, evidence]
  "Counter": [min, max, start]
  "Coverage": [items, walks, reason]
  "Decision": [node, milli_bits, after]
  "Deck": [format, meta, seed, params, cards, deck, enemy, policy]
  "Declaration": [kind, id, text, status, path, reason]
  "Difference": [mended, broke, dropped]
  "Dissonance": [declarations]
  "Distribution": [values]
  "Division": [format, title, this_side, other_side, boundary, forbidden_claims, allowed_use]
  "Edit": [option, character, set]
  "EndingStudy": [sample, single, sampled, enumerated, exact, floor]
  "Endings": [counts, unfinished, names]
  "Enemy": [name, name_zh, intents]
  "Enumeration": [states, terminal, by_node, reason]
  "Expedition": [deck, seed, step, ramp, encounters]
  "ExpeditionPlan": [format, encounters, difficultyStep]
  "Expeditions": [deck, step, ramp, seeds, won, turn, actions]
  "Explored": [story, reason]
  "FieldUse": [read, orphans]
  "Finding": [severity, topic, subject, title, detail, path, mark, battle, seen]
  "Frustration": [cost, budget, relief, levels, defeats, punishment, peak, out_encounter, out_action]
  "Item": [kind, id, status, walks, first_walk, odds]
  "Ledger": [rhythm, frustration, paid, grace, overdrawn, stranded, stranded_gold]
  "Limits": [states, megabytes, laps]
  "Lore": [id, text, known_when]
  "Meta": [title, title_zh]
  "Metrics": [ending_entropy_min_milli_bits, state_budget]
  "MixSweep": [usual, other, trials]
  "Named": [name, name_zh, id]
  "Node": [id, speaker, text, options, ending]
  "Odds": [endings, dead_ends, loops, flow, reason]
  "Option": [id, text, to, condition, effects, tags, mentions]
  "Outline": [title, nodes, options, endings]
  "OverSeeds": [runs, seed, policy, step, ramp, budget, win_rates, wins, first_defeat, break_point, dead_actions, dead_share, spread, overdrawn, stranded, out_share]
  "Params": [playerHp, enemyHp, energy, handSize, maxTurns, rewardGold, punishHp]
  "PlayerModels": [name, object, purpose, measures]
  "Problem": [place, cause, fix]
  "Range": [min, max]
  "Report": [summary, findings, html]
  "Revision": [id, text, edits]
  "Rhythm": [rows, gaps, rewards, gold, actions, actions_to_last_reward, dead_actions, dead_share, density, spread, inversions, shape, break_point]
  "Rule": [id, text, forbids, unless]
  "Ruling": [claim, verdict, reason]
  "Sample": [strategy, seed, step_limit, requested, walks, outline]
  "Samplers": [name, object, purpose, strategies, models_motivation, does_player_typing, inputs, outputs]
  "Setting": [threshold, warned, passed, blind]
  "Stop": [outcome, what, walks, path]
  "Story": [format, meta, seed, start, affinity, characters, flags, items, counters, world, dialogue, endings, metrics]
  "Transcript": [beats, last, walk]
  "Trap": [nodes, odds, path]
  "Trial": [sample, endings, coverage]
  "Version": [id, text, story, dissonance]
  "Way": [step, condition, offered, taken]
  "World": [factions, enemies, rules, lore]

tuples:
  "Beat": [scene, step, choice, changes]
  "Breach": [kind, id, walks, first_walk]
  "Choice": [node, text]
  "Encounter": [won, actions, gold, seed, enemy_hp, turn]
  "Mark": [series, label, value]
  "RhythmRow": [encounter, seed, enemy_hp, won, turn, actions, cum_actions, gold, gap]
  "Scene": [node, text, options, values]
  "Turn": [number, hand, played, block, attack, enemy_hp, player_hp]
  "Walk": [path, outcome, node, ending, error, passed, ranges, dice, closing, warnings]

constants:
  "CONFIG": [a path]
  "POLICIES": [first-affordable, highest-damage, block-when-threatened, random]
  "notebook.OUT": [a path]

bases:
  "CheckFailed": [AssertionError, Exception, BaseException]
  "InputError": [ValueError, Exception, BaseException]

flags:
  "check": [--affinity VALUE, --budget VALUE, --encounters VALUE, --ending-knot VALUE, --ending-line, --ending-tag VALUE, --ending-variable VALUE, --external VALUE, --help, --json, --megabytes VALUE, --out VALUE, --patience VALUE, --policy VALUE, --runs VALUE, --seconds VALUE, --seed VALUE, --set VALUE, --start VALUE, --state-budget VALUE, --step VALUE, --step-limit VALUE, --strategy VALUE, --strict, --tau VALUE, --verbose, --walks VALUE, -h]
  "coverage": [--affinity VALUE, --ending-knot VALUE, --ending-line, --ending-tag VALUE, --ending-variable VALUE, --external VALUE, --help, --json, --megabytes VALUE, --out VALUE, --patience VALUE, --seconds VALUE, --seed VALUE, --set VALUE, --start VALUE, --state-budget VALUE, --step-limit VALUE, --strategy VALUE, --strict, --walks VALUE, -h]
  "dissonance": [--help, --json, --megabytes VALUE, --out VALUE, --revisions VALUE, --state-budget VALUE, --strict, --tau VALUE, -h]
  "endings": [--affinity VALUE, --ending-knot VALUE, --ending-line, --ending-tag VALUE, --ending-variable VALUE, --external VALUE, --help, --json, --megabytes VALUE, --out VALUE, --patience VALUE, --seconds VALUE, --seed VALUE, --set VALUE, --start VALUE, --state-budget VALUE, --step-limit VALUE, --strategy VALUE, --strict, --walks VALUE, -h]
  "export": [--help, --ink, --output VALUE, -h, -o VALUE]
  "new": [--help, -h]
  "replay": [--affinity VALUE, --ending-knot VALUE, --ending-line, --ending-tag VALUE, --ending-variable VALUE, --external VALUE, --help, --json, --out VALUE, --patience VALUE, --set VALUE, --start VALUE, -h]
  "report": [--affinity VALUE, --against VALUE, --budget VALUE, --encounters VALUE, --ending-knot VALUE, --ending-line, --ending-tag VALUE, --ending-variable VALUE, --external VALUE, --help, --json, --megabytes VALUE, --output VALUE, --patience VALUE, --policy VALUE, --runs VALUE, --seconds VALUE, --seed VALUE, --set VALUE, --start VALUE, --state-budget VALUE, --step VALUE, --step-limit VALUE, --strategy VALUE, --tau VALUE, --walks VALUE, -h, -o VALUE]
  "rhythm": [--encounters VALUE, --help, --json, --out VALUE, --policy VALUE, --seed VALUE, --step VALUE, --strict, -h]
  "schema": [--help, --output VALUE, -h, -o VALUE]

files:
  "check deck.yaml --runs 20 --step 30": [check.json]
  "check deck.yaml --runs 20 --step 4": [check.json]
  "check faulty.yaml --walks 100 --step-limit 20": [check.json]
  "check last_ferry.ink.json --walks 100": [check.json]
  "check story.yaml --walks 100": [check.json]
  "coverage faulty.yaml --walks 100 --step-limit 20": [coverage.csv, coverage.json]
  "coverage last_ferry.ink.json --walks 100": [coverage.csv, coverage.json]
  "coverage story.yaml --walks 1": [coverage.csv, coverage.json]
  "coverage story.yaml --walks 100": [coverage.csv, coverage.json]
  "coverage story.yaml --walks 100 --state-budget 1": [coverage.csv, coverage.json]
  "dissonance faulty.yaml": [nm_09_3_perturb.csv, nm_09_3_perturb.json, nm_09_3_perturb.svg, nm_09_3_threshold.csv, nm_09_3_threshold.json]
  "dissonance faulty.yaml --state-budget 1": [nm_09_3_perturb.csv, nm_09_3_perturb.json, nm_09_3_perturb.svg, nm_09_3_threshold.csv, nm_09_3_threshold.json]
  "dissonance story.yaml": [nm_09_3_perturb.csv, nm_09_3_perturb.json, nm_09_3_perturb.svg, nm_09_3_threshold.csv, nm_09_3_threshold.json]
  "dissonance story.yaml --revisions revisions.json": [nm_09_3_perturb.csv, nm_09_3_perturb.json, nm_09_3_perturb.svg, nm_09_3_threshold.csv, nm_09_3_threshold.json]
  "endings faulty.yaml --walks 100 --step-limit 20": [nm_03_1_ending_entropy.csv, nm_03_1_ending_entropy.json, nm_03_1_ending_entropy.svg]
  "endings last_ferry.ink.json --walks 100": [nm_03_1_ending_entropy.csv, nm_03_1_ending_entropy.json, nm_03_1_ending_entropy.svg]
  "endings story.yaml --walks 100": [nm_03_1_ending_entropy.csv, nm_03_1_ending_entropy.json, nm_03_1_ending_entropy.svg]
  "endings story.yaml --walks 100 --state-budget 1": [nm_03_1_ending_entropy.csv, nm_03_1_ending_entropy.json, nm_03_1_ending_entropy.svg]
  "replay faulty.yaml yard.climb": [replay.json]
  "replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait": [replay.json]
  "replay story.yaml bridge.pay gate.cross": [replay.json]
  "rhythm deck.yaml --step 0": [mech08_rhythm.csv, mech08_rhythm.json, mech08_rhythm.svg]
  "rhythm deck.yaml --step 30": [mech08_rhythm.csv, mech08_rhythm.json, mech08_rhythm.svg]

columns:
  "coverage faulty.yaml --walks 100 --step-limit 20 > coverage.csv": [kind, id, status, walks, first_walk, odds, walks_needed]
  "coverage last_ferry.ink.json --walks 100 > coverage.csv": [kind, id, status, walks, first_walk, odds, walks_needed]
  "coverage story.yaml --walks 1 > coverage.csv": [kind, id, status, walks, first_walk, odds, walks_needed]
  "coverage story.yaml --walks 100 --state-budget 1 > coverage.csv": [kind, id, status, walks, first_walk, odds, walks_needed]
  "coverage story.yaml --walks 100 > coverage.csv": [kind, id, status, walks, first_walk, odds, walks_needed]
  "dissonance faulty.yaml --state-budget 1 > nm_09_3_perturb.csv": [tau, warned, passed, too_loose]
  "dissonance faulty.yaml --state-budget 1 > nm_09_3_threshold.csv": [state, residual, warn]
  "dissonance faulty.yaml > nm_09_3_perturb.csv": [tau, warned, passed, too_loose]
  "dissonance faulty.yaml > nm_09_3_threshold.csv": [state, residual, warn]
  "dissonance story.yaml --revisions revisions.json > nm_09_3_perturb.csv": [tau, warned, passed, too_loose]
  "dissonance story.yaml --revisions revisions.json > nm_09_3_threshold.csv": [state, residual, warn]
  "dissonance story.yaml > nm_09_3_perturb.csv": [tau, warned, passed, too_loose]
  "dissonance story.yaml > nm_09_3_threshold.csv": [state, residual, warn]
  "endings faulty.yaml --walks 100 --step-limit 20 > nm_03_1_ending_entropy.csv": [ending, sample_count, sample_share_permille, bfs_state_count]
  "endings last_ferry.ink.json --walks 100 > nm_03_1_ending_entropy.csv": [ending, sample_count, sample_share_permille, bfs_state_count]
  "endings story.yaml --walks 100 --state-budget 1 > nm_03_1_ending_entropy.csv": [ending, sample_count, sample_share_permille, bfs_state_count]
  "endings story.yaml --walks 100 > nm_03_1_ending_entropy.csv": [ending, sample_count, sample_share_permille, bfs_state_count]
  "rhythm deck.yaml --step 0 > mech08_rhythm.csv": [encounter, seed, enemyHp, won, turn, actions, cumActions, gold, gap]
  "rhythm deck.yaml --step 30 > mech08_rhythm.csv": [encounter, seed, enemyHp, won, turn, actions, cumActions, gold, gap]

keys:
  "check $.checks": {items: object}
  "check $.checks[]": {tier: text, claim: text, passed: boolean, evidence: text}
  "check $.notes": {items: text}
  "check $.routes": {items: object}
  "check $.routes[]": {kind: text, what: text, path: list}
  "check $.routes[].path": {items: text}
  "check deck.yaml --runs 20 --step 30 $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check deck.yaml --runs 20 --step 4 $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check faulty.yaml --walks 100 --step-limit 20 $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check last_ferry.ink.json --walks 100 $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check story.yaml --walks 100 $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check.json $": {passed: boolean, failures: integer, warnings: integer, checks: list, routes: list, notes: list}
  "check.json $.checks": {items: object}
  "check.json $.checks[]": {tier: text, claim: text, passed: boolean, evidence: text}
  "check.json $.notes": {items: text}
  "check.json $.routes": {items: object}
  "check.json $.routes[]": {kind: text, what: text, path: list}
  "check.json $.routes[].path": {items: text}
  "coverage $.dead_ends": {items: object}
  "coverage $.dead_ends[]": {nodes: list, odds: number, path: list}
  "coverage $.dead_ends[].nodes": {items: text}
  "coverage $.dead_ends[].path": {items: text}
  "coverage $.endings.missed": {items: object}
  "coverage $.endings.missed[]": {id: text, odds: number, walks_needed: integer}
  "coverage $.endings.never": {items: text}
  "coverage $.endless_loops": {items: object}
  "coverage $.endless_loops[]": {nodes: list, odds: number, path: list}
  "coverage $.endless_loops[].nodes": {items: text}
  "coverage $.endless_loops[].path": {items: text}
  "coverage $.nodes.missed": {items: object}
  "coverage $.nodes.missed[]": {id: text, odds: number, walks_needed: integer}
  "coverage $.nodes.never": {items: text}
  "coverage $.options.missed": {items: object}
  "coverage $.options.missed[]": {id: text, odds: none or number, walks_needed: integer or none}
  "coverage $.options.never": {items: text}
  "coverage $.stops": {items: object}
  "coverage $.stops[]": {outcome: text, what: text, walks: integer, path: list}
  "coverage $.stops[].path": {items: text}
  "coverage $.variable_ranges.coins": {items: integer}
  "coverage $.variable_ranges.minutes": {items: integer}
  "coverage faulty.yaml --walks 100 --step-limit 20 $": {nodes: object, options: object, endings: object, exact_distribution: object, dead_ends: list, endless_loops: list, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object, source_lines: none}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.endings": {total: integer, seen: object, missed: list, never: list}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.endings.seen": {home: integer, inn: integer}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.exact_distribution": {home: number, inn: number, rich: number}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.nodes": {total: integer, seen: object, missed: list, never: list}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.nodes.seen": {yard: integer, loft: integer, wheel: integer, home: integer, inn: integer}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.options": {total: integer, seen: object, missed: list, never: list}
  "coverage faulty.yaml --walks 100 --step-limit 20 $.options.seen": {yard.flatter: integer, yard.gossip: integer, yard.climb: integer, yard.wade: integer, wheel.turn: integer}
  "coverage last_ferry.ink.json --walks 100 $": {nodes: object, options: object, endings: object, exact_distribution: none, dead_ends: none, endless_loops: none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: object, unknown: object, source_lines: none}
  "coverage last_ferry.ink.json --walks 100 $.endings": {total: integer, seen: object, missed: list, never: none}
  "coverage last_ferry.ink.json --walks 100 $.endings.seen": {empty_handed: integer, near_bank: integer, wedding: integer}
  "coverage last_ferry.ink.json --walks 100 $.nodes": {total: integer, seen: object, missed: list, never: none}
  "coverage last_ferry.ink.json --walks 100 $.nodes.seen": {top-level: integer, quay: integer, busking: integer, dice: integer, dice.last_throw: integer, gangway: integer, wedding: integer, empty_handed: integer, near_bank: integer}
  "coverage last_ferry.ink.json --walks 100 $.options": {total: integer, seen: object, missed: list, never: none}
  "coverage last_ferry.ink.json --walks 100 $.options.seen": {quay.play-for-the-queue: integer, quay.join-the-porters-dice-game: integer, quay.sit-on-a-bollard-and-wait: integer, quay.go-down-to-the-boat: integer, dice.stake-a-coin: integer, dice.keep-your-money: integer, dice.stake-the-fiddle-against-three: integer, dice.walk-away: integer, gangway.pay-the-fare: integer, gangway.offer-the-fiddle-as-a-pledge: integer, gangway.offer-to-play-her-across: integer}
  "coverage last_ferry.ink.json --walks 100 $.unknown": {never: text}
  "coverage last_ferry.ink.json --walks 100 $.variable_ranges": {coins: list, minutes: list}
  "coverage story.yaml --walks 1 $": {nodes: object, options: object, endings: object, exact_distribution: object, dead_ends: list, endless_loops: list, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object, source_lines: none}
  "coverage story.yaml --walks 1 $.endings": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 1 $.endings.seen": {wet: integer}
  "coverage story.yaml --walks 1 $.exact_distribution": {dry: number, wet: number, outside: number}
  "coverage story.yaml --walks 1 $.nodes": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 1 $.nodes.seen": {bridge: integer, gate: integer, river: integer}
  "coverage story.yaml --walks 1 $.options": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 1 $.options.seen": {bridge.chat: integer, gate.wade: integer}
  "coverage story.yaml --walks 100 $": {nodes: object, options: object, endings: object, exact_distribution: object, dead_ends: list, endless_loops: list, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object, source_lines: none}
  "coverage story.yaml --walks 100 $.endings": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 100 $.endings.seen": {dry: integer, wet: integer, outside: integer}
  "coverage story.yaml --walks 100 $.exact_distribution": {dry: number, wet: number, outside: number}
  "coverage story.yaml --walks 100 $.nodes": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 100 $.nodes.seen": {bridge: integer, gate: integer, town: integer, river: integer, hedge: integer}
  "coverage story.yaml --walks 100 $.options": {total: integer, seen: object, missed: list, never: list}
  "coverage story.yaml --walks 100 $.options.seen": {bridge.pay: integer, bridge.chat: integer, bridge.haggle: integer, gate.cross: integer, gate.wade: integer, gate.wait: integer}
  "coverage story.yaml --walks 100 --state-budget 1 $": {nodes: object, options: object, endings: object, exact_distribution: none, dead_ends: none, endless_loops: none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object, source_lines: none}
  "coverage story.yaml --walks 100 --state-budget 1 $.endings": {total: integer, seen: object, missed: list, never: none}
  "coverage story.yaml --walks 100 --state-budget 1 $.endings.seen": {dry: integer, wet: integer, outside: integer}
  "coverage story.yaml --walks 100 --state-budget 1 $.nodes": {total: integer, seen: object, missed: list, never: none}
  "coverage story.yaml --walks 100 --state-budget 1 $.nodes.seen": {bridge: integer, gate: integer, town: integer, river: integer, hedge: integer}
  "coverage story.yaml --walks 100 --state-budget 1 $.options": {total: integer, seen: object, missed: list, never: none}
  "coverage story.yaml --walks 100 --state-budget 1 $.options.seen": {bridge.pay: integer, bridge.chat: integer, bridge.haggle: integer, gate.cross: integer, gate.wade: integer, gate.wait: integer}
  "coverage story.yaml --walks 100 --state-budget 1 $.unknown": {never: text}
  "coverage.json $": {nodes: object, options: object, endings: object, exact_distribution: none or object, dead_ends: list or none, endless_loops: list or none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none or object, unknown: object, source_lines: none}
  "coverage.json $.dead_ends": {items: object}
  "coverage.json $.dead_ends[]": {nodes: list, odds: number, path: list}
  "coverage.json $.dead_ends[].nodes": {items: text}
  "coverage.json $.dead_ends[].path": {items: text}
  "coverage.json $.endings": {total: integer, seen: object, missed: list, never: list or none}
  "coverage.json $.endings.missed": {items: object}
  "coverage.json $.endings.missed[]": {id: text, odds: number, walks_needed: integer}
  "coverage.json $.endings.never": {items: text}
  "coverage.json $.endings.seen": {dry: integer, wet: integer, outside: integer, home: integer, inn: integer, empty_handed: integer, near_bank: integer, wedding: integer}
  "coverage.json $.endless_loops": {items: object}
  "coverage.json $.endless_loops[]": {nodes: list, odds: number, path: list}
  "coverage.json $.endless_loops[].nodes": {items: text}
  "coverage.json $.endless_loops[].path": {items: text}
  "coverage.json $.exact_distribution": {dry: number, wet: number, outside: number, home: number, inn: number, rich: number}
  "coverage.json $.nodes": {total: integer, seen: object, missed: list, never: list or none}
  "coverage.json $.nodes.missed": {items: object}
  "coverage.json $.nodes.missed[]": {id: text, odds: number, walks_needed: integer}
  "coverage.json $.nodes.never": {items: text}
  "coverage.json $.nodes.seen": {bridge: integer, gate: integer, town: integer, river: integer, hedge: integer, yard: integer, loft: integer, wheel: integer, home: integer, inn: integer, top-level: integer, quay: integer, busking: integer, dice: integer, dice.last_throw: integer, gangway: integer, wedding: integer, empty_handed: integer, near_bank: integer}
  "coverage.json $.options": {total: integer, seen: object, missed: list, never: list or none}
  "coverage.json $.options.missed": {items: object}
  "coverage.json $.options.missed[]": {id: text, odds: none or number, walks_needed: integer or none}
  "coverage.json $.options.never": {items: text}
  "coverage.json $.options.seen": {bridge.pay: integer, bridge.chat: integer, bridge.haggle: integer, gate.cross: integer, gate.wade: integer, gate.wait: integer, yard.flatter: integer, yard.gossip: integer, yard.climb: integer, yard.wade: integer, wheel.turn: integer, quay.play-for-the-queue: integer, quay.join-the-porters-dice-game: integer, quay.sit-on-a-bollard-and-wait: integer, quay.go-down-to-the-boat: integer, dice.stake-a-coin: integer, dice.keep-your-money: integer, dice.stake-the-fiddle-against-three: integer, dice.walk-away: integer, gangway.pay-the-fare: integer, gangway.offer-the-fiddle-as-a-pledge: integer, gangway.offer-to-play-her-across: integer}
  "coverage.json $.stops": {items: object}
  "coverage.json $.stops[]": {outcome: text, what: text, walks: integer, path: list}
  "coverage.json $.stops[].path": {items: text}
  "coverage.json $.unknown": {never: text}
  "coverage.json $.variable_ranges": {coins: list, minutes: list}
  "coverage.json $.variable_ranges.coins": {items: integer}
  "coverage.json $.variable_ranges.minutes": {items: integer}
  "dissonance $.broken": {items: object}
  "dissonance $.broken[]": {kind: text, id: text, text: text, path: list, shortest: boolean}
  "dissonance $.broken[].path": {items: text}
  "dissonance $.states": {items: object}
  "dissonance $.states[]": {state: text, residual: integer, warn: boolean}
  "dissonance faulty.yaml $": {declaration_base: object, baseline_residual: integer, residual_rate_permille: integer, tau: integer, states: list, warn_count: integer, broken: list, undecided: list}
  "dissonance faulty.yaml $.declaration_base": {characters: integer, rules: integer, lore: integer, enemy_pairs: integer, total: integer}
  "dissonance faulty.yaml --state-budget 1 $": {declaration_base: object, baseline_residual: integer, residual_rate_permille: integer, tau: integer, states: list, warn_count: integer, broken: list, undecided: list}
  "dissonance faulty.yaml --state-budget 1 $.declaration_base": {characters: integer, rules: integer, lore: integer, enemy_pairs: integer, total: integer}
  "dissonance story.yaml $": {declaration_base: object, baseline_residual: integer, residual_rate_permille: integer, tau: integer, states: list, warn_count: integer, broken: list, undecided: list}
  "dissonance story.yaml $.declaration_base": {characters: integer, rules: integer, lore: integer, enemy_pairs: integer, total: integer}
  "dissonance story.yaml --revisions revisions.json $": {declaration_base: object, baseline_residual: integer, residual_rate_permille: integer, tau: integer, states: list, warn_count: integer, broken: list, undecided: list}
  "dissonance story.yaml --revisions revisions.json $.declaration_base": {characters: integer, rules: integer, lore: integer, enemy_pairs: integer, total: integer}
  "endings $.dead_ends": {items: object}
  "endings $.dead_ends[]": {nodes: list, odds: number, path: list}
  "endings $.dead_ends[].nodes": {items: text}
  "endings $.dead_ends[].path": {items: text}
  "endings $.endless_loops": {items: object}
  "endings $.endless_loops[]": {nodes: list, odds: number, path: list}
  "endings $.endless_loops[].nodes": {items: text}
  "endings $.endless_loops[].path": {items: text}
  "endings $.sampled_intervals.dry": {items: number}
  "endings $.sampled_intervals.empty_handed": {items: number}
  "endings $.sampled_intervals.home": {items: number}
  "endings $.sampled_intervals.inn": {items: number}
  "endings $.sampled_intervals.near_bank": {items: number}
  "endings $.sampled_intervals.outside": {items: number}
  "endings $.sampled_intervals.rich": {items: number}
  "endings $.sampled_intervals.wedding": {items: number}
  "endings $.sampled_intervals.wet": {items: number}
  "endings $.stops": {items: object}
  "endings $.stops[]": {outcome: text, what: text, walks: integer, path: list}
  "endings $.stops[].path": {items: text}
  "endings $.variable_ranges.coins": {items: integer}
  "endings $.variable_ranges.minutes": {items: integer}
  "endings faulty.yaml --walks 100 --step-limit 20 $": {endings: integer, entropy_upper_milli_bits: integer, entropy_single_path_milli_bits: integer, single_path_ending: text, sampled_distribution: object, sampled_shares_permille: object, sampled_intervals: object, unfinished: object, entropy_sampled_milli_bits: integer, entropy_normalized_permille: integer, entropy_min_milli_bits: none, bfs_distribution: object, bfs_states: integer, bfs_terminal_states: integer, bfs_budget_hit: boolean, entropy_bfs_milli_bits: integer, entropy_exact_milli_bits: integer, exact_distribution: object, dead_ends: list, endless_loops: list, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object}
  "endings faulty.yaml --walks 100 --step-limit 20 $.bfs_distribution": {home: integer, inn: integer, rich: integer}
  "endings faulty.yaml --walks 100 --step-limit 20 $.exact_distribution": {home: number, inn: number, rich: number}
  "endings faulty.yaml --walks 100 --step-limit 20 $.sampled_distribution": {home: integer, inn: integer, rich: integer}
  "endings faulty.yaml --walks 100 --step-limit 20 $.sampled_intervals": {home: list, inn: list, rich: list}
  "endings faulty.yaml --walks 100 --step-limit 20 $.sampled_shares_permille": {home: integer, inn: integer, rich: integer}
  "endings faulty.yaml --walks 100 --step-limit 20 $.unfinished": {dead_end: integer, step_limit: integer, error: integer}
  "endings last_ferry.ink.json --walks 100 $": {endings: integer, entropy_upper_milli_bits: integer, entropy_single_path_milli_bits: integer, single_path_ending: text, sampled_distribution: object, sampled_shares_permille: object, sampled_intervals: object, unfinished: object, entropy_sampled_milli_bits: integer, entropy_normalized_permille: integer, entropy_min_milli_bits: none, bfs_distribution: none, bfs_states: none, bfs_terminal_states: none, bfs_budget_hit: none, entropy_bfs_milli_bits: none, entropy_exact_milli_bits: none, exact_distribution: none, dead_ends: none, endless_loops: none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: object, unknown: object}
  "endings last_ferry.ink.json --walks 100 $.sampled_distribution": {wedding: integer, near_bank: integer, empty_handed: integer}
  "endings last_ferry.ink.json --walks 100 $.sampled_intervals": {wedding: list, near_bank: list, empty_handed: list}
  "endings last_ferry.ink.json --walks 100 $.sampled_shares_permille": {wedding: integer, near_bank: integer, empty_handed: integer}
  "endings last_ferry.ink.json --walks 100 $.unfinished": {dead_end: integer, step_limit: integer, error: integer}
  "endings last_ferry.ink.json --walks 100 $.unknown": {bfs_states: text, exact_distribution: text}
  "endings last_ferry.ink.json --walks 100 $.variable_ranges": {coins: list, minutes: list}
  "endings story.yaml --walks 100 $": {endings: integer, entropy_upper_milli_bits: integer, entropy_single_path_milli_bits: integer, single_path_ending: text, sampled_distribution: object, sampled_shares_permille: object, sampled_intervals: object, unfinished: object, entropy_sampled_milli_bits: integer, entropy_normalized_permille: integer, entropy_min_milli_bits: integer, bfs_distribution: object, bfs_states: integer, bfs_terminal_states: integer, bfs_budget_hit: boolean, entropy_bfs_milli_bits: integer, entropy_exact_milli_bits: integer, exact_distribution: object, dead_ends: list, endless_loops: list, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object}
  "endings story.yaml --walks 100 $.bfs_distribution": {dry: integer, wet: integer, outside: integer}
  "endings story.yaml --walks 100 $.exact_distribution": {dry: number, wet: number, outside: number}
  "endings story.yaml --walks 100 $.sampled_distribution": {dry: integer, wet: integer, outside: integer}
  "endings story.yaml --walks 100 $.sampled_intervals": {dry: list, wet: list, outside: list}
  "endings story.yaml --walks 100 $.sampled_shares_permille": {dry: integer, wet: integer, outside: integer}
  "endings story.yaml --walks 100 $.unfinished": {dead_end: integer, step_limit: integer, error: integer}
  "endings story.yaml --walks 100 --state-budget 1 $": {endings: integer, entropy_upper_milli_bits: integer, entropy_single_path_milli_bits: integer, single_path_ending: text, sampled_distribution: object, sampled_shares_permille: object, sampled_intervals: object, unfinished: object, entropy_sampled_milli_bits: integer, entropy_normalized_permille: integer, entropy_min_milli_bits: integer, bfs_distribution: none, bfs_states: none, bfs_terminal_states: none, bfs_budget_hit: boolean, entropy_bfs_milli_bits: none, entropy_exact_milli_bits: none, exact_distribution: none, dead_ends: none, endless_loops: none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none, unknown: object}
  "endings story.yaml --walks 100 --state-budget 1 $.sampled_distribution": {dry: integer, wet: integer, outside: integer}
  "endings story.yaml --walks 100 --state-budget 1 $.sampled_intervals": {dry: list, wet: list, outside: list}
  "endings story.yaml --walks 100 --state-budget 1 $.sampled_shares_permille": {dry: integer, wet: integer, outside: integer}
  "endings story.yaml --walks 100 --state-budget 1 $.unfinished": {dead_end: integer, step_limit: integer, error: integer}
  "endings story.yaml --walks 100 --state-budget 1 $.unknown": {bfs_states: text, exact_distribution: text}
  "mech08_rhythm.json $": {title: text, policy: text, seed: integer, enemyHp: integer, difficultyStep: integer, rewardGold: integer, punishHp: integer, columns: list, encounters: list, gaps: list, rewards: integer, goldTotal: integer, actionsTotal: integer, actionsToLastReward: integer, deadActions: integer, deadSharePermille: integer, densityPermille: integer, gapMin: integer, gapMax: integer, gapSpread: integer, inversions: integer, shape: text, breakPoint: integer or none, breakEnemyHp: integer or none}
  "mech08_rhythm.json $.columns": {items: text}
  "mech08_rhythm.json $.encounters": {items: list}
  "mech08_rhythm.json $.encounters[]": {items: boolean or integer}
  "mech08_rhythm.json $.gaps": {items: integer}
  "nm_03_1_ending_entropy.json $": {endings: integer, entropy_upper_milli_bits: integer, entropy_single_path_milli_bits: integer, single_path_ending: text, sampled_distribution: object, sampled_shares_permille: object, sampled_intervals: object, unfinished: object, entropy_sampled_milli_bits: integer, entropy_normalized_permille: integer, entropy_min_milli_bits: integer or none, bfs_distribution: none or object, bfs_states: integer or none, bfs_terminal_states: integer or none, bfs_budget_hit: boolean or none, entropy_bfs_milli_bits: integer or none, entropy_exact_milli_bits: integer or none, exact_distribution: none or object, dead_ends: list or none, endless_loops: list or none, strategy: text, seed: integer, sample_n: integer, sample_requested: integer, step_limit: integer, stops: list, variable_ranges: none or object, unknown: object}
  "nm_03_1_ending_entropy.json $.bfs_distribution": {dry: integer, wet: integer, outside: integer, home: integer, inn: integer, rich: integer}
  "nm_03_1_ending_entropy.json $.dead_ends": {items: object}
  "nm_03_1_ending_entropy.json $.dead_ends[]": {nodes: list, odds: number, path: list}
  "nm_03_1_ending_entropy.json $.dead_ends[].nodes": {items: text}
  "nm_03_1_ending_entropy.json $.dead_ends[].path": {items: text}
  "nm_03_1_ending_entropy.json $.endless_loops": {items: object}
  "nm_03_1_ending_entropy.json $.endless_loops[]": {nodes: list, odds: number, path: list}
  "nm_03_1_ending_entropy.json $.endless_loops[].nodes": {items: text}
  "nm_03_1_ending_entropy.json $.endless_loops[].path": {items: text}
  "nm_03_1_ending_entropy.json $.exact_distribution": {dry: number, wet: number, outside: number, home: number, inn: number, rich: number}
  "nm_03_1_ending_entropy.json $.sampled_distribution": {dry: integer, wet: integer, outside: integer, home: integer, inn: integer, rich: integer, wedding: integer, near_bank: integer, empty_handed: integer}
  "nm_03_1_ending_entropy.json $.sampled_intervals": {dry: list, wet: list, outside: list, home: list, inn: list, rich: list, wedding: list, near_bank: list, empty_handed: list}
  "nm_03_1_ending_entropy.json $.sampled_intervals.dry": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.empty_handed": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.home": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.inn": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.near_bank": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.outside": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.rich": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.wedding": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_intervals.wet": {items: number}
  "nm_03_1_ending_entropy.json $.sampled_shares_permille": {dry: integer, wet: integer, outside: integer, home: integer, inn: integer, rich: integer, wedding: integer, near_bank: integer, empty_handed: integer}
  "nm_03_1_ending_entropy.json $.stops": {items: object}
  "nm_03_1_ending_entropy.json $.stops[]": {outcome: text, what: text, walks: integer, path: list}
  "nm_03_1_ending_entropy.json $.stops[].path": {items: text}
  "nm_03_1_ending_entropy.json $.unfinished": {dead_end: integer, step_limit: integer, error: integer}
  "nm_03_1_ending_entropy.json $.unknown": {bfs_states: text, exact_distribution: text}
  "nm_03_1_ending_entropy.json $.variable_ranges": {coins: list, minutes: list}
  "nm_03_1_ending_entropy.json $.variable_ranges.coins": {items: integer}
  "nm_03_1_ending_entropy.json $.variable_ranges.minutes": {items: integer}
  "nm_09_3_perturb.json $": {tau: integer, sweep: list, soft_warnings: integer}
  "nm_09_3_perturb.json $.sweep": {items: object}
  "nm_09_3_perturb.json $.sweep[]": {tau: integer, warned: integer, passed: integer, too_loose: boolean}
  "nm_09_3_threshold.json $": {declaration_base: object, baseline_residual: integer, residual_rate_permille: integer, tau: integer, states: list, warn_count: integer, broken: list, undecided: list}
  "nm_09_3_threshold.json $.broken": {items: object}
  "nm_09_3_threshold.json $.broken[]": {kind: text, id: text, text: text, path: list, shortest: boolean}
  "nm_09_3_threshold.json $.broken[].path": {items: text}
  "nm_09_3_threshold.json $.declaration_base": {characters: integer, rules: integer, lore: integer, enemy_pairs: integer, total: integer}
  "nm_09_3_threshold.json $.states": {items: object}
  "nm_09_3_threshold.json $.states[]": {state: text, residual: integer, warn: boolean}
  "replay $.steps": {items: object}
  "replay $.steps[]": {node: text, text: text, step: text, choice: text, changes: object}
  "replay $.steps[].changes": {ticket: boolean, coins: integer, minutes: integer}
  "replay faulty.yaml yard.climb $": {steps: list, last: object, outcome: text, ending: none, error: none}
  "replay faulty.yaml yard.climb $.last": {node: text, text: text, options: object, values: object}
  "replay faulty.yaml yard.climb $.last.values": {miller: integer, reeve: integer, told: boolean, key: boolean}
  "replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait $": {steps: list, last: object, outcome: text, ending: none, error: none}
  "replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait $.last": {node: text, text: text, options: object, values: object}
  "replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait $.last.options": {quay.play-for-the-queue: text, quay.join-the-porters-dice-game: text, quay.sit-on-a-bollard-and-wait: text, quay.go-down-to-the-boat: text}
  "replay last_ferry.ink.json quay.sit-on-a-bollard-and-wait $.last.values": {coins: integer, minutes: integer, has_fiddle: boolean}
  "replay story.yaml bridge.pay gate.cross $": {steps: list, last: object, outcome: text, ending: text, error: none}
  "replay story.yaml bridge.pay gate.cross $.last": {node: text, text: text, options: object, values: object}
  "replay story.yaml bridge.pay gate.cross $.last.values": {mara: integer, knows_ford: boolean, ticket: boolean, coins: integer}
  "replay.json $": {steps: list, last: object, outcome: text, ending: none or text, error: none}
  "replay.json $.last": {node: text, text: text, options: object, values: object}
  "replay.json $.last.options": {quay.play-for-the-queue: text, quay.join-the-porters-dice-game: text, quay.sit-on-a-bollard-and-wait: text, quay.go-down-to-the-boat: text}
  "replay.json $.last.values": {mara: integer, knows_ford: boolean, ticket: boolean, coins: integer, miller: integer, reeve: integer, told: boolean, key: boolean, minutes: integer, has_fiddle: boolean}
  "replay.json $.steps": {items: object}
  "replay.json $.steps[]": {node: text, text: text, step: text, choice: text, changes: object}
  "replay.json $.steps[].changes": {ticket: boolean, coins: integer, minutes: integer}
  "report $.findings": {items: object}
  "report $.findings[]": {severity: text, title: text, detail: text, path: list or none}
  "report $.findings[].path": {items: text}
  "report deck.yaml --runs 20 --step 30 $": {report: text, findings: list}
  "report deck.yaml --runs 20 --step 4 $": {report: text, findings: list}
  "report faulty.yaml --walks 100 --step-limit 20 $": {report: text, findings: list}
  "report faulty.yaml --walks 100 --step-limit 20 --against story.yaml $": {report: text, findings: list}
  "report last_ferry.ink.json --walks 100 $": {report: text, findings: list}
  "report story.yaml --walks 100 $": {report: text, findings: list}
  "rhythm $.columns": {items: text}
  "rhythm $.encounters": {items: list}
  "rhythm $.encounters[]": {items: boolean or integer}
  "rhythm $.gaps": {items: integer}
  "rhythm deck.yaml --step 0 $": {title: text, policy: text, seed: integer, enemyHp: integer, difficultyStep: integer, rewardGold: integer, punishHp: integer, columns: list, encounters: list, gaps: list, rewards: integer, goldTotal: integer, actionsTotal: integer, actionsToLastReward: integer, deadActions: integer, deadSharePermille: integer, densityPermille: integer, gapMin: integer, gapMax: integer, gapSpread: integer, inversions: integer, shape: text, breakPoint: none, breakEnemyHp: none}
  "rhythm deck.yaml --step 30 $": {title: text, policy: text, seed: integer, enemyHp: integer, difficultyStep: integer, rewardGold: integer, punishHp: integer, columns: list, encounters: list, gaps: list, rewards: integer, goldTotal: integer, actionsTotal: integer, actionsToLastReward: integer, deadActions: integer, deadSharePermille: integer, densityPermille: integer, gapMin: integer, gapMax: integer, gapSpread: integer, inversions: integer, shape: text, breakPoint: integer, breakEnemyHp: integer}

statuses:
  "ludometry": 2
  "ludometry --help": 0
  "ludometry --nonsense": 2
  "ludometry --version": 0
  "ludometry -h": 0
  "ludometry check broken_rule.yaml --walks 100": 0
  "ludometry check broken_rule.yaml --walks 100 --strict": 1
  "ludometry check broken_rule.yaml --walks 100 --tau 0": 0
  "ludometry check broken_rule.yaml --walks 100 --tau 0 --strict": 1
  "ludometry check broken_rule.yaml --walks 100 --tau 1": 0
  "ludometry check broken_rule.yaml --walks 100 --tau 1 --strict": 0
  "ludometry check deck.json --runs 20": 0
  "ludometry check deck.yaml --runs 20 --budget 9": 0
  "ludometry check deck.yaml --runs 20 --encounters 0": 2
  "ludometry check deck.yaml --runs 20 --encounters 3": 0
  "ludometry check deck.yaml --runs 20 --policy block-when-threatened": 0
  "ludometry check deck.yaml --runs 20 --policy first-affordable": 0
  "ludometry check deck.yaml --runs 20 --policy highest-damage": 0
  "ludometry check deck.yaml --runs 20 --policy nonsense": 2
  "ludometry check deck.yaml --runs 20 --policy random": 0
  "ludometry check deck.yaml --runs 20 --runs 0": 2
  "ludometry check deck.yaml --runs 20 --seed 5": 0
  "ludometry check deck.yaml --runs 20 --step -1": 0
  "ludometry check deck.yaml --runs 20 --step 0": 0
  "ludometry check deck.yaml --runs 20 --step 0 --strict": 0
  "ludometry check deck.yaml --runs 20 --step 30": 0
  "ludometry check deck.yaml --runs 20 --step 30 --strict": 1
  "ludometry check deck.yaml --runs 20 --walks 5": 2
  "ludometry check externals.ink.json --walks 2 --external rain=2": 2
  "ludometry check externals.ink.json --walks 2 --external sun=1 --external rain=2": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry check faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry check invalid.yaml": 2
  "ludometry check last_ferry.ink.json --walks 100": 0
  "ludometry check last_ferry.ink.json --walks 100 --strict": 1
  "ludometry check last_ferry.ink.json --walks 2 --affinity minutes --affinity coins": 0
  "ludometry check last_ferry.ink.json --walks 2 --affinity nonsense --affinity coins": 2
  "ludometry check last_ferry.ink.json --walks 2 --ending-knot near_bank --ending-knot wedding": 0
  "ludometry check last_ferry.ink.json --walks 2 --ending-knot nonsense --ending-knot wedding": 2
  "ludometry check last_ferry.ink.json --walks 2 --policy random": 2
  "ludometry check last_ferry.ink.json --walks 2 --set minutes=5 --set coins=3": 0
  "ludometry check last_ferry.ink.json --walks 2 --set nonsense=1 --set coins=3": 2
  "ludometry check last_ferry.ink.json --walks 2 --tau 0": 2
  "ludometry check missing.yaml": 2
  "ludometry check revisions.json": 2
  "ludometry check story.json --walks 100": 0
  "ludometry check story.yaml --walks 100": 0
  "ludometry check story.yaml --walks 100 --megabytes 50": 0
  "ludometry check story.yaml --walks 100 --nonsense": 2
  "ludometry check story.yaml --walks 100 --runs 5": 2
  "ludometry check story.yaml --walks 100 --seconds 0": 2
  "ludometry check story.yaml --walks 100 --seconds 30": 0
  "ludometry check story.yaml --walks 100 --seconds inf": 0
  "ludometry check story.yaml --walks 100 --seed 0": 2
  "ludometry check story.yaml --walks 100 --seed 5": 0
  "ludometry check story.yaml --walks 100 --start gate": 2
  "ludometry check story.yaml --walks 100 --state-budget 1": 0
  "ludometry check story.yaml --walks 100 --state-budget 1 --strict": 1
  "ludometry check story.yaml --walks 100 --step-limit 9": 0
  "ludometry check story.yaml --walks 100 --strategy cover": 0
  "ludometry check story.yaml --walks 100 --strategy deterministic": 0
  "ludometry check story.yaml --walks 100 --strategy greedy": 0
  "ludometry check story.yaml --walks 100 --strategy nonsense": 2
  "ludometry check story.yaml --walks 100 --strategy random": 0
  "ludometry check story.yaml --walks 100 --strict": 0
  "ludometry check story.yaml --walks 100 --tau": 2
  "ludometry check story.yaml --walks 100 --tau -1": 2
  "ludometry check story.yaml --walks 100 --verbose": 0
  "ludometry check story.yaml --walks 100 --walks 0": 2
  "ludometry check story.yaml --walks 100 --walks many": 2
  "ludometry coverage deck.yaml": 2
  "ludometry coverage externals.ink.json --walks 2 --external rain=2": 2
  "ludometry coverage externals.ink.json --walks 2 --external sun=1 --external rain=2": 0
  "ludometry coverage faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry coverage faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry coverage invalid.yaml": 2
  "ludometry coverage last_ferry.ink.json --walks 100": 0
  "ludometry coverage last_ferry.ink.json --walks 100 --strict": 1
  "ludometry coverage last_ferry.ink.json --walks 2 --affinity minutes --affinity coins": 0
  "ludometry coverage last_ferry.ink.json --walks 2 --affinity nonsense --affinity coins": 2
  "ludometry coverage last_ferry.ink.json --walks 2 --ending-knot near_bank --ending-knot wedding": 0
  "ludometry coverage last_ferry.ink.json --walks 2 --ending-knot nonsense --ending-knot wedding": 2
  "ludometry coverage last_ferry.ink.json --walks 2 --set minutes=5 --set coins=3": 0
  "ludometry coverage last_ferry.ink.json --walks 2 --set nonsense=1 --set coins=3": 2
  "ludometry coverage missing.yaml": 2
  "ludometry coverage story.yaml --walks 100": 0
  "ludometry coverage story.yaml --walks 100 --strategy cover": 0
  "ludometry coverage story.yaml --walks 100 --strategy deterministic": 0
  "ludometry coverage story.yaml --walks 100 --strategy greedy": 0
  "ludometry coverage story.yaml --walks 100 --strategy nonsense": 2
  "ludometry coverage story.yaml --walks 100 --strategy random": 0
  "ludometry coverage story.yaml --walks 100 --strict": 0
  "ludometry dissonance broken_rule.yaml": 0
  "ludometry dissonance broken_rule.yaml --strict": 1
  "ludometry dissonance broken_rule.yaml --tau 0": 0
  "ludometry dissonance broken_rule.yaml --tau 0 --strict": 1
  "ludometry dissonance broken_rule.yaml --tau 1": 0
  "ludometry dissonance broken_rule.yaml --tau 1 --strict": 0
  "ludometry dissonance deck.yaml": 2
  "ludometry dissonance faulty.yaml": 0
  "ludometry dissonance faulty.yaml --strict": 1
  "ludometry dissonance invalid.yaml": 2
  "ludometry dissonance last_ferry.ink.json": 2
  "ludometry dissonance missing.yaml": 2
  "ludometry dissonance story.yaml": 0
  "ludometry dissonance story.yaml --revisions revisions.json": 0
  "ludometry dissonance story.yaml --revisions revisions.json --strict": 0
  "ludometry dissonance story.yaml --strict": 0
  "ludometry endings deck.yaml": 2
  "ludometry endings externals.ink.json --walks 2 --external rain=2": 2
  "ludometry endings externals.ink.json --walks 2 --external sun=1 --external rain=2": 0
  "ludometry endings externals.ink.json --walks 2 --external sun=1 --external rain=2 --ending-tag ending": 0
  "ludometry endings faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry endings faulty.yaml --walks 100 --step-limit 20 --strict": 1
  "ludometry endings invalid.yaml": 2
  "ludometry endings last_ferry.ink.json --walks 100": 0
  "ludometry endings last_ferry.ink.json --walks 100 --strict": 1
  "ludometry endings last_ferry.ink.json --walks 2 --affinity minutes --affinity coins": 0
  "ludometry endings last_ferry.ink.json --walks 2 --affinity nonsense --affinity coins": 2
  "ludometry endings last_ferry.ink.json --walks 2 --ending-knot near_bank --ending-knot wedding": 0
  "ludometry endings last_ferry.ink.json --walks 2 --ending-knot nonsense --ending-knot wedding": 2
  "ludometry endings last_ferry.ink.json --walks 2 --ending-line": 0
  "ludometry endings last_ferry.ink.json --walks 2 --ending-variable coins": 0
  "ludometry endings last_ferry.ink.json --walks 2 --patience 5": 0
  "ludometry endings last_ferry.ink.json --walks 2 --set coins": 2
  "ludometry endings last_ferry.ink.json --walks 2 --set minutes=5 --set coins=3": 0
  "ludometry endings last_ferry.ink.json --walks 2 --set nonsense=1 --set coins=3": 2
  "ludometry endings last_ferry.ink.json --walks 2 --start dice": 0
  "ludometry endings last_ferry.ink.json --walks 2 --start nonsense": 2
  "ludometry endings missing.yaml": 2
  "ludometry endings story.yaml --walks 100": 0
  "ludometry endings story.yaml --walks 100 --state-budget 1": 0
  "ludometry endings story.yaml --walks 100 --state-budget 1 --strict": 1
  "ludometry endings story.yaml --walks 100 --strategy cover": 0
  "ludometry endings story.yaml --walks 100 --strategy deterministic": 0
  "ludometry endings story.yaml --walks 100 --strategy greedy": 0
  "ludometry endings story.yaml --walks 100 --strategy nonsense": 2
  "ludometry endings story.yaml --walks 100 --strategy random": 0
  "ludometry endings story.yaml --walks 100 --strict": 0
  "ludometry export --ink": 0
  "ludometry export deck.yaml --ink": 2
  "ludometry export faulty.yaml --ink": 0
  "ludometry export last_ferry.ink.json --ink": 2
  "ludometry export story.yaml": 2
  "ludometry export story.yaml --ink": 0
  "ludometry export story.yaml --ink -o story.ink": 0
  "ludometry help": 0
  "ludometry help check": 0
  "ludometry new deck new.json": 0
  "ludometry new deck new.yaml": 0
  "ludometry new deck story.yaml": 2
  "ludometry new nonsense new.yaml": 2
  "ludometry new story new.json": 0
  "ludometry new story new.yaml": 0
  "ludometry new story story.yaml": 2
  "ludometry nonsense": 2
  "ludometry replay deck.yaml": 2
  "ludometry replay faulty.yaml yard.climb": 0
  "ludometry replay grave.spade": 0
  "ludometry replay invalid.yaml": 2
  "ludometry replay last_ferry.ink.json": 0
  "ludometry replay last_ferry.ink.json --affinity minutes --affinity coins": 0
  "ludometry replay last_ferry.ink.json --affinity nonsense --affinity coins": 2
  "ludometry replay last_ferry.ink.json --ending-knot near_bank --ending-knot wedding": 0
  "ludometry replay last_ferry.ink.json --ending-knot nonsense --ending-knot wedding": 2
  "ludometry replay last_ferry.ink.json --set minutes=5 --set coins=3": 0
  "ludometry replay last_ferry.ink.json --set nonsense=1 --set coins=3": 2
  "ludometry replay missing.yaml": 2
  "ludometry replay story.yaml": 0
  "ludometry replay story.yaml -- bridge.pay": 0
  "ludometry replay story.yaml bridge.nonsense": 2
  "ludometry replay story.yaml bridge.pay gate.cross": 0
  "ludometry report broken_rule.yaml --walks 100 --tau 0": 0
  "ludometry report deck.yaml --runs 20": 0
  "ludometry report deck.yaml --runs 20 --walks 5": 2
  "ludometry report externals.ink.json --walks 2 --external rain=2": 2
  "ludometry report externals.ink.json --walks 2 --external sun=1 --external rain=2": 0
  "ludometry report faulty.yaml --walks 100 --step-limit 20": 0
  "ludometry report invalid.yaml": 2
  "ludometry report last_ferry.ink.json --walks 100": 0
  "ludometry report last_ferry.ink.json --walks 2 --affinity minutes --affinity coins": 0
  "ludometry report last_ferry.ink.json --walks 2 --affinity nonsense --affinity coins": 2
  "ludometry report last_ferry.ink.json --walks 2 --ending-knot near_bank --ending-knot wedding": 0
  "ludometry report last_ferry.ink.json --walks 2 --ending-knot nonsense --ending-knot wedding": 2
  "ludometry report last_ferry.ink.json --walks 2 --policy random": 2
  "ludometry report last_ferry.ink.json --walks 2 --set minutes=5 --set coins=3": 0
  "ludometry report last_ferry.ink.json --walks 2 --set nonsense=1 --set coins=3": 2
  "ludometry report last_ferry.ink.json --walks 2 --tau 0": 2
  "ludometry report missing.yaml": 2
  "ludometry report story.yaml --walks 100": 0
  "ludometry report story.yaml --walks 100 --against deck.yaml": 2
  "ludometry report story.yaml --walks 100 --against faulty.yaml": 0
  "ludometry report story.yaml --walks 100 --output page.html": 0
  "ludometry report story.yaml --walks 100 --runs 5": 2
  "ludometry report story.yaml --walks 100 --start gate": 2
  "ludometry report story.yaml --walks 100 --strategy cover": 0
  "ludometry report story.yaml --walks 100 --strategy deterministic": 0
  "ludometry report story.yaml --walks 100 --strategy greedy": 0
  "ludometry report story.yaml --walks 100 --strategy nonsense": 2
  "ludometry report story.yaml --walks 100 --strategy random": 0
  "ludometry report story.yaml --walks 100 --strict": 2
  "ludometry report story.yaml --walks 100 -o page.html": 0
  "ludometry report story.yaml --walks 100 -o story.yaml": 2
  "ludometry rhythm": 0
  "ludometry rhythm deck.yaml --policy block-when-threatened": 0
  "ludometry rhythm deck.yaml --policy first-affordable": 0
  "ludometry rhythm deck.yaml --policy highest-damage": 0
  "ludometry rhythm deck.yaml --policy nonsense": 2
  "ludometry rhythm deck.yaml --policy random": 0
  "ludometry rhythm deck.yaml --step 0": 0
  "ludometry rhythm deck.yaml --step 0 --strict": 0
  "ludometry rhythm deck.yaml --step 30": 0
  "ludometry rhythm deck.yaml --step 30 --strict": 1
  "ludometry rhythm invalid.yaml": 2
  "ludometry rhythm missing.yaml": 2
  "ludometry rhythm story.yaml": 2
  "ludometry schema deck": 0
  "ludometry schema expedition": 0
  "ludometry schema nonsense": 2
  "ludometry schema revisions": 0
  "ludometry schema story": 0
