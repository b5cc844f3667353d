Measured on Linux x86_64 with 2 cores, Python 3.11.7 and numpy 2.4.6.

| Work | Ours (s) | Against | Theirs (s) | Ratio | Target |  |
| --- | --- | --- | --- | --- | --- | --- |
| Count the states | 0.19 | plain search | 10.56 | 54.6× | 20× | met |
| Count the states | 0.19 | SPIN | 18.98 | 98.1× |  |  |
| `ludometry endings`, start to finish | 1.16 | plain search | 10.56 | 9.1× | 10× | **missed** |
| Exact odds | 0.34 | Storm | 64.97 | 191.3× | 200× | **missed** |
| Seven revisions, with witnesses | 0.33 | two of our counts | 0.39 | 1.2× | 1× | met |
| Tune Truth to 50‰ | 23.63 | 100 of our exact odds | 33.97 | 1.4× | 1× | met |
| 20,000 walks | 0.20 | plain interpreter | 2.98 | 15.2× | 10× | met |
| The long story's odds and declarations | 1.18 | plain search of Fog Harbour | 10.56 | 8.9× | 1× | met |
| A hub, as a spec | 0.19 | counting Fog Harbour | 0.18 | 0.9× | 1× | **missed** |
| The Intercept's odds and dead choices | 1.30 | 1,000 walks | 2.07 | 1.6× | 1× | met |
| A hub, as ink | 7.77 | 10,000 walks of The Intercept | 20.71 | 2.7× | 1× | met |
| `check`, at its worst: days-12 | 18.39 | three times `endings` | 22.10 | 1.2× | 1× | met |
| 10,000 expeditions, `first-affordable` | 0.16 | plain loop | 2.25 | 13.8× | 10× | met |
| 10,000 expeditions, `highest-damage` | 0.17 | plain loop | 2.49 | 14.9× | 10× | met |
| 10,000 expeditions, `block-when-threatened` | 0.23 | plain loop | 4.18 | 18.3× | 10× | met |
| 10,000 expeditions, `random` | 0.21 | plain loop | 3.57 | 17.4× | 10× | met |
| Best play, Ash Deck | 0.16 | plain expectimax | 29.61 | 185.0× | 4× | met |
| Best play, the starter fight | 0.08 | plain expectimax | 1.94 | 24.5× | 4× | met |
| 20,000 runs of format 2 | 0.61 | plain reading | 39.33 | 64.6× | 5× | met |
| Ten times the runs | 3.43 | one core | 5.44 | 1.6× |  |  |
| A report on the starter run | 0.93 | Fog Harbour's | 5.12 | 5.5× | 1× | met |
| 3,000 walks of The Question | 0.15 | Ren'Py | 3.80 | 25.7× | 2× | met |
| 3,000 walks of a script full of Python | 1.30 | Ren'Py | 4.47 | 3.4× | 2× | met |
| A novel of four scores, in Ren'Py | 2.31 | three times its spec | 3.38 | 1.5× | 1× | met |
| A novel of four scores, in Yarn | 2.18 | three times its spec | 3.38 | 1.5× | 1× | met |
| A novel of four scores, in ink | 3.29 | three times its spec | 3.38 | 1.0× | 1× | met |
| Exact odds of Fog Harbour in ink | 1.18 | ten times its spec | 3.32 | 2.8× | 1× | met |
| The rates of a loop of a million states | 4.38 | three plain listings | 4.13 | 0.9× | 1× | **missed** |
| The mean wait of a loop of a million states | 3.92 | three plain listings | 4.13 | 1.1× | 1× | met |

| Size | Measured | At most |  |
| --- | --- | --- | --- |
| Memory to count the states | 100 MB | 350 MB | met |
| Time for ten times the states | 7.8× | 13× | met |
| Memory for ten times the states | 5.4× | 10× | met |
| Memory for exact odds | 188 MB |  |  |
| Memory of the plain search | 803 MB |  |  |
| Memory of SPIN | 453 MB |  |  |
| Memory of Storm | 1539 MB |  |  |
| Time for ten times the runs, on one core | 8.9× | 12× | met |
| Memory for ten times the runs, on one core | 1.4× | 12× | met |
| Time for 100,000 lines of Ren'Py (59 s), against 10,000 | 13.5× | 15× | met |
| Time for 100,000 lines of Yarn (39 s), against 10,000 | 14.1× | 15× | met |
| Memory for that novel in Ren'Py | 517 MB | 1,000 MB | met |
| Memory for that novel in Yarn | 524 MB | 1,000 MB | met |
| Memory for that novel in ink | 521 MB | 1,000 MB | met |
| Time for a loop's rates, with ten times the states | 10.0× | 13× | met |
| Memory for a loop's rates, with ten times the states | 5.1× | 12× | met |
| Time for a loop's mean wait, with ten times the states | 9.4× | 13× | met |
| Memory for a loop's mean wait, with ten times the states | 4.9× | 12× | met |

| The Intercept | Playthroughs per CPU-second | Against inkjs | At least 1× |
| --- | --- | --- | --- |
| inkjs | 399 |  |  |
| Ours, with no tracking | 492 | 1.23× | met |
| Ours, tracking coverage | 479 | 1.20× | met |

Tracking coverage adds 3% to the time of a playthrough.

| Too large to search whole | Choices reached | Proved dead | Undecided | Width of the bounds | Seconds | MB |
| --- | --- | --- | --- | --- | --- | --- |
| crime-scene | 51 | 0 | 0 | 756‰ | 20 | 209 |
| heresy2 | 94 | 298 | 1 | 500‰ | 21 | 126 |
