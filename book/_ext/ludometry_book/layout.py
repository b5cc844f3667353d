"""Numbered exercises, folded solutions, code and tables that fit, one copy of outputs' styles."""

import re

from bs4 import BeautifulSoup
from docutils import nodes

from ludometry.draw.svg import figure
from ludometry.output.html import markup
from ludometry.output.html.columns import Column

STYLE = re.compile(r"<style data-ludometry>.*?</style>\s*", re.DOTALL)
CODE = re.compile(r'(?<=<div class="highlight"><pre>).*?(?=</pre>)', re.DOTALL)
TABLE = re.compile(r'<table class="[^"]*(?<![\w-])table\b.*?</table>', re.DOTALL)
FORMULA = re.compile(r'class="[^"]*\bmath\b')
#: A word of inline code that holds a flag, and is short enough for a line of a phone.
FLAG = re.compile(r'<span class="pre">(?=[\[(]?--?\w[^<]{0,28}<)')


def html(source):
    return nodes.raw("", source, format="html")


def sections(parent, title):
    return [s for s in parent.findall(nodes.section) if s[0].astext() == title]


def fold_solutions(app, doctree):
    for exercises in sections(doctree, "Exercises"):
        exercises["classes"].append("exercises")
        for solution in sections(exercises, "Solution"):
            opening = html('<details class="solution"><summary>Solution</summary>')
            solution.parent.replace(solution, [opening, *solution[1:], html("</details>")])


def drop_styles(app, doctree):
    for raw in list(doctree.findall(nodes.raw)):
        if STYLE.search(raw.astext()):
            raw[:] = [nodes.Text(STYLE.sub("", raw.astext()))]


def write_styles(app):
    static = app.outdir / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "outputs.css").write_text(figure.stylesheet() + markup.stylesheet(), "utf-8")


def hanging(line):
    """A line of highlighted code in an element that knows its indentation."""
    words = re.sub("<[^>]*>", "", line)
    whole = line.count("<") == 2 * line.count("</")  # no element runs on to another line
    if not words.strip() or not whole:
        return line
    indent = min(len(words) - len(words.lstrip(" ")), 16)
    style = f' style="--indent:{indent}"' if indent else ""
    return f'<span class="book-line"{style}>{line}</span>'


def hang_code(app, pagename, templatename, context, doctree):
    if "body" in context:
        context["body"] = CODE.sub(
            lambda code: "\n".join(map(hanging, code[0].split("\n"))), context["body"]
        )


def labelled(source):
    """A Markdown table. If it holds prose, its cells name their columns, to stack on a phone."""
    table = BeautifulSoup(source, "html.parser").table
    names = [head.text.strip() for head in table.select("thead th")]
    rows = [row.find_all("td") for row in table.select("tbody tr")]
    if not rows or any(len(row) != len(names) for row in rows):
        return source
    columns = (Column(name, [row[n].text for row in rows]) for n, name in enumerate(names))
    if not any(column.prose for column in columns):
        return source
    table["class"].append("book-stacks")
    for row in rows:
        for name, cell in zip(names, row, strict=True):
            if cell.text.strip():
                cell["data-name"] = name
    return str(table)


def fit_phones(app, pagename, templatename, context, doctree):
    if "body" in context:
        body = TABLE.sub(lambda table: labelled(table[0]), context["body"])
        context["body"] = FLAG.sub('<span class="pre book-flag">', body)


def drop_scripts(app, pagename, templatename, context, doctree):
    """Jupyter Book gives every page scripts for live code, and a megabyte more for formulas."""
    idle = "thebe" if FORMULA.search(context.get("body", "")) else "thebe|mathjax"
    scripts = context["script_files"]
    scripts[:] = [
        s for s in scripts if not re.search(f"(?i){idle}", f"{s.filename} {s.attributes}")
    ]


def setup(app):
    app.connect("html-page-context", drop_scripts, priority=900)
    app.connect("html-page-context", hang_code, priority=900)
    app.connect("html-page-context", fit_phones, priority=900)
    # Before Sphinx collects the page's contents, which should not list the solutions.
    app.connect("doctree-read", fold_solutions, priority=100)
    app.connect("doctree-read", drop_styles)
    app.connect("builder-inited", write_styles)
    app.add_css_file("outputs.css")
    app.add_js_file("layout.js")
