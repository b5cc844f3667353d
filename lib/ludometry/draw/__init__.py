"""Charts: frozen values, drawn as SVG with `xml.etree` or previewed with matplotlib."""

from .charts import Chart
from .svg.figure import figure

Chart._writer = figure
