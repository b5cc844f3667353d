"""A plugin that pytest loads before nbval, to spare each of its processes a slow import."""

import sys

# jsonschema does without this module, which spends a second on a grammar of addresses.
sys.modules["rfc3987_syntax"] = None
