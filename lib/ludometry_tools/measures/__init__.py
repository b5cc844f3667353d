"""The measures of the later sections: reach, choices, length, skill and the worth of cards."""
