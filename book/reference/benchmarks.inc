Measured on Linux x86_64 with 2 cores, Python 3.11.7 and numpy 2.4.6.

| Work | Ours (s) | Against | Theirs (s) | Ratio | Target |  |
| --- | --- | --- | --- | --- | --- | --- |
| Count the states | 0.17 | plain search | 10.63 | 61.2× | 20× | met |
| Count the states | 0.17 | SPIN | 18.54 | 106.7× |  |  |
| `ludometry endings`, start to finish | 1.18 | plain search | 10.63 | 9.0× | 10× | **missed** |
| Exact odds | 0.34 | Storm | 64.04 | 189.0× | 200× | **missed** |
| Seven revisions, with witnesses | 0.33 | two of our counts | 0.35 | 1.1× | 1× | met |
| Tune Truth to 50‰ | 20.67 | 100 of our exact odds | 33.89 | 1.6× | 1× | met |
| 20,000 walks | 0.20 | plain interpreter | 2.98 | 15.1× | 10× | met |
| The long story's odds and declarations | 1.13 | plain search of Fog Harbour | 10.63 | 9.4× | 1× | met |
| A hub, as a spec | 0.19 | counting Fog Harbour | 0.18 | 0.9× | 1× | **missed** |
| The Intercept's odds and dead choices | 1.34 | 1,000 walks | 2.06 | 1.5× | 1× | met |
| A hub, as ink | 7.73 | 10,000 walks of The Intercept | 20.61 | 2.7× | 1× | met |
| `check`, at its worst: days-12 | 17.56 | three times `endings` | 22.75 | 1.3× | 1× | met |
| 10,000 expeditions, `first-affordable` | 0.16 | plain loop | 2.26 | 14.1× | 10× | met |
| 10,000 expeditions, `highest-damage` | 0.17 | plain loop | 2.55 | 15.2× | 10× | met |
| 10,000 expeditions, `block-when-threatened` | 0.23 | plain loop | 4.32 | 18.8× | 10× | met |
| 10,000 expeditions, `random` | 0.19 | plain loop | 3.57 | 18.3× | 10× | met |
| Best play, Ash Deck | 0.16 | plain expectimax | 28.24 | 178.9× | 4× | met |
| Best play, the starter fight | 0.07 | plain expectimax | 1.94 | 25.9× | 4× | met |
| 20,000 runs of format 2 | 0.58 | plain reading | 38.94 | 67.0× | 5× | met |
| Ten times the runs | 3.42 | one core | 5.38 | 1.6× |  |  |
| A report on the starter run | 0.91 | Fog Harbour's | 4.96 | 5.5× | 1× | met |
| 3,000 walks of The Question | 0.15 | Ren'Py | 3.70 | 24.1× | 2× | met |
| 3,000 walks of a script full of Python | 1.25 | Ren'Py | 4.44 | 3.6× | 2× | met |
| A novel of four scores, in Ren'Py | 1.94 | three times its spec | 3.37 | 1.7× | 1× | met |
| A novel of four scores, in Yarn | 1.70 | three times its spec | 3.37 | 2.0× | 1× | met |
| A novel of four scores, in ink | 2.75 | three times its spec | 3.37 | 1.2× | 1× | met |
| Exact odds of Fog Harbour in ink | 0.97 | ten times its spec | 3.25 | 3.4× | 1× | met |
| The rates of a loop of a million states | 3.80 | three plain listings | 4.11 | 1.1× | 1× | met |
| The mean wait of a loop of a million states | 3.65 | three plain listings | 4.11 | 1.1× | 1× | met |

| Size | Measured | At most |  |
| --- | --- | --- | --- |
| Memory to count the states | 102 MB | 350 MB | met |
| Time for ten times the states | 9.5× | 13× | met |
| Memory for ten times the states | 5.3× | 10× | met |
| Memory for exact odds | 188 MB |  |  |
| Memory of the plain search | 803 MB |  |  |
| Memory of SPIN | 453 MB |  |  |
| Memory of Storm | 1539 MB |  |  |
| Time for ten times the runs, on one core | 9.2× | 12× | met |
| Memory for ten times the runs, on one core | 1.4× | 12× | met |
| Time for 100,000 lines of Ren'Py (59 s), against 10,000 | 14.0× | 15× | met |
| Time for 100,000 lines of Yarn (38 s), against 10,000 | 15.2× | 15× | **missed** |
| Memory for that novel in Ren'Py | 493 MB | 1,000 MB | met |
| Memory for that novel in Yarn | 494 MB | 1,000 MB | met |
| Memory for that novel in ink | 500 MB | 1,000 MB | met |
| Time for a loop's rates, with ten times the states | 9.1× | 13× | met |
| Memory for a loop's rates, with ten times the states | 4.0× | 12× | met |
| Time for a loop's mean wait, with ten times the states | 9.2× | 13× | met |
| Memory for a loop's mean wait, with ten times the states | 4.5× | 12× | met |

| The Intercept | Playthroughs per CPU-second | Against inkjs | At least 1× |
| --- | --- | --- | --- |
| inkjs | 410 |  |  |
| Ours, with no tracking | 508 | 1.24× | met |
| Ours, tracking coverage | 485 | 1.18× | met |

Tracking coverage adds 5% to the time of a playthrough.

| Too large to search whole | Choices reached | Proved dead | Undecided | Width of the bounds | Seconds | MB |
| --- | --- | --- | --- | --- | --- | --- |
| crime-scene | 51 | 0 | 0 | 756‰ | 20 | 209 |
| heresy2 | 94 | 298 | 1 | 500‰ | 21 | 125 |
