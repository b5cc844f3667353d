"""Offer each executed section as a notebook, and say what that notebook needs."""

import json
import posixpath
import re

import nbformat

from .running import executed, is_notebook

GUIDE, GUIDE_SECTION = "book/reference/editing", "run-a-section-elsewhere"
PREFACE = """\
**Before you run this notebook.** It is a page of the book *Ludometry*, and needs Python 3.11 or \
later and the book's library. In a clone of the book's repository, run:

```text
python -m pip install {target} jupyterlab jupyterlab-myst
```

Then open it in JupyterLab and choose *Run All Cells*. `jupyterlab-myst` puts the numbers into the \
sentences, which otherwise show the expressions behind them.\
"""
#: A link to a page. Code is matched too, so that nothing inside it is taken for one.
LINK = re.compile(
    r"(?<!`)(`+)(?!(?<=```)\{)[^`]+\1"
    r"|\[(?P<words>(?:`[^`]*`|[^][`])+)\]\((?P<page>[\w./-]+)\.md(?P<heading>#[^()\s]*)?\)"
)


def plays_ink(notebook):
    return any("load_ink" in cell.source for cell in notebook.cells if cell.cell_type == "code")


def without_links(markdown, page, titles):
    """The other pages are not beside a download, so name each where it was linked."""

    def unlink(link):
        if not link["page"]:
            return link[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link["page"]))
        words = link["words"]
        if target == page:
            return f"[{words}]({link['heading'] or '#'})"
        if target not in titles:  # Sphinx warns of this
            return words
        title = titles[target].astext()
        number = re.match(r"(\d+)\. ", title)
        name = number[1] if number else title
        if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", " ".join(["the", *words.split()])):
            return words
        return f"{words} (see section {name})" if number else f"{words} (see “{name}” in the book)"

    return LINK.sub(unlink, markdown)


def standalone(notebook, page, titles):
    for key in ("jupytext", "source_map"):
        notebook.metadata.pop(key, None)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = without_links(cell.source, page, titles)
    preface = PREFACE.format(target='".[ink]"' if plays_ink(notebook) else ".")
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(preface, id="before-you-run"))
    return notebook


def offer_notebook(app, page, template, context, doctree):
    if not is_notebook(app, page):
        return
    name = f"{page}.ipynb"
    target = app.outdir / "_sources" / name
    target.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.writes(standalone(executed(app, page), page, app.env.titles)) + "\n"
    target.write_text(text, "utf-8")
    script = f"saveNotebook({json.dumps(target.name)}, {json.dumps(text)});\n"  # see download.js
    target.with_suffix(".ipynb.js").write_text(script, "utf-8")
    context["ipynb_source"] = name


def explain_button(app, page, template, context, doctree):
    if not is_notebook(app, page) or GUIDE not in app.env.found_docs:
        return
    [menu] = [b["buttons"] for b in context["header_buttons"] if b["label"] == "download-buttons"]
    extra = " with its ink extra" if plays_ink(executed(app, page)) else ""
    needs = f"Needs the book’s library{extra}, JupyterLab and jupyterlab-myst."
    menu[0] |= {"text": "Notebook (.ipynb)", "tooltip": None}
    note = {
        "type": "link",
        "url": f"{context['pathto'](GUIDE)}#{GUIDE_SECTION}",
        "text": f"{needs} <u>How to install them</u>",
        "label": "notebook-needs",
    }
    menu.insert(1, note)


def setup(app):
    app.add_js_file("download.js")
    # The theme makes its download menu between these two.
    app.connect("html-page-context", offer_notebook, priority=400)
    app.connect("html-page-context", explain_button, priority=600)
