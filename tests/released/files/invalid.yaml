# It starts at a node that does not exist, and so cannot be loaded.
format: 1
start: nowhere
dialogue: [{id: town, ending: town}]
endings: [{id: town}]
