"""Many battles and expeditions at once, on arrays."""
