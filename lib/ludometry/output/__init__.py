"""Results as JSON, as saved JSON, CSV and SVG files, and as HTML."""
