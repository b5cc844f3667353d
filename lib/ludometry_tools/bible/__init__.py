"""A bible beside a story: runtime monitoring of its ranges, rules and lore."""
