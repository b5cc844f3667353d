Measured on Linux x86_64 with 2 cores, Python 3.11.7 and numpy 2.4.6.

| Work | Ours (s) | Against | Theirs (s) | Ratio | Target |  |
| --- | --- | --- | --- | --- | --- | --- |
| Count the states | 0.19 | plain search | 10.72 | 56.7× | 20× | met |
| Count the states | 0.19 | SPIN | 18.40 | 97.3× |  |  |
| `ludometry endings`, start to finish | 1.12 | plain search | 10.72 | 9.6× | 10× | **missed** |
| Exact odds | 0.32 | Storm | 62.37 | 193.9× | 200× | **missed** |
| Seven revisions, with witnesses | 0.33 | two of our counts | 0.38 | 1.1× | 1× | met |
| Tune Truth to 50‰ | 21.20 | 100 of our exact odds | 32.17 | 1.5× | 1× | met |
| 20,000 walks | 0.19 | plain interpreter | 2.98 | 15.4× | 10× | met |
| The long story's odds and declarations | 1.18 | plain search of Fog Harbour | 10.72 | 9.1× | 1× | met |
| A hub, as a spec | 0.19 | counting Fog Harbour | 0.18 | 0.9× | 1× | **missed** |
| The Intercept's odds and dead choices | 1.28 | 1,000 walks | 2.06 | 1.6× | 1× | met |
| A hub, as ink | 7.75 | 10,000 walks of The Intercept | 20.58 | 2.7× | 1× | met |
| `check`, at its worst: days-12 | 17.34 | three times `endings` | 21.80 | 1.3× | 1× | met |
| 10,000 expeditions, `first-affordable` | 0.16 | plain loop | 2.39 | 14.9× | 10× | met |
| 10,000 expeditions, `highest-damage` | 0.17 | plain loop | 2.53 | 15.0× | 10× | met |
| 10,000 expeditions, `block-when-threatened` | 0.23 | plain loop | 4.10 | 17.6× | 10× | met |
| 10,000 expeditions, `random` | 0.20 | plain loop | 3.53 | 17.6× | 10× | met |
| Best play, Ash Deck | 0.16 | plain expectimax | 27.73 | 168.7× | 4× | met |
| Best play, the starter fight | 0.08 | plain expectimax | 1.91 | 22.5× | 4× | met |
| 20,000 runs of format 2 | 0.59 | plain reading | 38.75 | 65.9× | 5× | met |
| Ten times the runs | 3.44 | one core | 5.51 | 1.6× |  |  |
| A report on the starter run | 0.96 | Fog Harbour's | 5.23 | 5.4× | 1× | met |
| 3,000 walks of The Question | 0.15 | Ren'Py | 3.73 | 25.2× | 2× | met |
| 3,000 walks of a script full of Python | 1.27 | Ren'Py | 4.53 | 3.6× | 2× | met |
| A novel of four scores, in Ren'Py | 2.17 | three times its spec | 3.02 | 1.4× | 1× | met |
| A novel of four scores, in Yarn | 2.07 | three times its spec | 3.02 | 1.5× | 1× | met |
| A novel of four scores, in ink | 3.08 | three times its spec | 3.02 | 1.0× | 1× | **missed** |
| Exact odds of Fog Harbour in ink | 1.18 | ten times its spec | 3.33 | 2.8× | 1× | met |
| The rates of a loop of a million states | 4.25 | three plain listings | 4.08 | 1.0× | 1× | **missed** |
| The mean wait of a loop of a million states | 3.87 | three plain listings | 4.08 | 1.1× | 1× | met |

| Size | Measured | At most |  |
| --- | --- | --- | --- |
| Memory to count the states | 101 MB | 350 MB | met |
| Time for ten times the states | 8.4× | 13× | met |
| Memory for ten times the states | 5.4× | 10× | met |
| Memory for exact odds | 189 MB |  |  |
| Memory of the plain search | 803 MB |  |  |
| Memory of SPIN | 453 MB |  |  |
| Memory of Storm | 1539 MB |  |  |
| Time for ten times the runs, on one core | 9.4× | 12× | met |
| Memory for ten times the runs, on one core | 1.4× | 12× | met |
| Time for 100,000 lines of Ren'Py (59 s), against 10,000 | 15.0× | 15× | **missed** |
| Time for 100,000 lines of Yarn (39 s), against 10,000 | 14.0× | 15× | met |
| Memory for that novel in Ren'Py | 524 MB | 1,000 MB | met |
| Memory for that novel in Yarn | 525 MB | 1,000 MB | met |
| Memory for that novel in ink | 521 MB | 1,000 MB | met |
| Time for a loop's rates, with ten times the states | 9.7× | 13× | met |
| Memory for a loop's rates, with ten times the states | 5.0× | 12× | met |
| Time for a loop's mean wait, with ten times the states | 9.7× | 13× | met |
| Memory for a loop's mean wait, with ten times the states | 4.8× | 12× | met |

| The Intercept | Playthroughs per CPU-second | Against inkjs | At least 1× |
| --- | --- | --- | --- |
| inkjs | 407 |  |  |
| Ours, with no tracking | 501 | 1.23× | met |
| Ours, tracking coverage | 482 | 1.18× | met |

Tracking coverage adds 4% to the time of a playthrough.

| Too large to search whole | Choices reached | Proved dead | Undecided | Width of the bounds | Seconds | MB |
| --- | --- | --- | --- | --- | --- | --- |
| crime-scene | 51 | 0 | 0 | 756‰ | 20 | 209 |
| heresy2 | 94 | 298 | 1 | 500‰ | 21 | 125 |
