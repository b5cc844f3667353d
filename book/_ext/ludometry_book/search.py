"""The text of the built book, section by section, for the scripts in `_static/search/`.

Sphinx's own index has no numbers, Chinese or word order, and its excerpts need a server.
"""

import json
import re
from itertools import groupby
from pathlib import Path

from bs4 import BeautifulSoup
from sphinx.util.parallel import ParallelTasks, SerialTasks

#: How a page divides. `arrive.js` is given these, to find a passage again in the open page.
SELECTORS = {
    "section": "section, dl.py",
    "passage": "h1, h2, h3, h4, h5, h6, p, li, dt, dd, pre, figcaption, caption, div",
    "term": "strong, dl:not(.py) > dt, table.table td:first-child",  # where one is defined
    "unread": "svg, style, script, summary, label, button, [hidden], div.math, mjx-container,"
    " .headerlink, .viewcode-link, .toctree-wrapper, .api-index, .lm-maker,"
    " .lm-frames > :not(.lm-start)",
}
PASSAGES = {"tr", *SELECTORS["passage"].split(", ")}
#: Drawings and bare highlighting are most of a page's elements, and slow to parse.
DRAWING = re.compile(r"(?s)<svg\b.*?</svg>")
HIGHLIGHTING = re.compile(r'<span class="(?:\w\w?|pre)">([^<]*)</span>')
#: What a flag takes, such as the N of `--tau N`, is no part of its name.
VALUE = re.compile(r"(?<=[a-z]) [A-Z=]+$")


def plain(text):
    return " ".join(text.split()).strip("· ")


def passage_of(part):
    around = [parent for parent in part.parents if parent.name in PASSAGES]
    return next((row for row in around if row.name == "tr"), around[0] if around else part.parent)


def passages(section):
    """Each paragraph, table row and block of code, the heading first."""
    defined = section.select(SELECTORS["term"])
    found = []
    for _, group in groupby(section.strings, lambda string: id(passage_of(string))):
        strings = list(group)
        if text := plain("".join(strings)):
            block = passage_of(strings[0])
            terms = [VALUE.sub("", plain(t.text)) for t in defined if passage_of(t) is block]
            found.append({"tag": block.name, "text": text, "terms": terms})
    return found


def sections(path):
    page = path.read_text("utf-8")
    markup = HIGHLIGHTING.sub(r"\1", DRAWING.sub("", page[page.index("<article") :]))
    article = BeautifulSoup(markup, "html.parser").article
    for element in article.select(SELECTORS["unread"]):
        element.extract()
    for formula in article.find_all(class_="math"):
        formula.string = re.sub(r"\\[()]|[\\{}]", "", formula.text)
    for cell in article.find_all(["td", "th"]):
        cell.append(" · ")
    # Taken apart, so that none holds the text of those inside it.
    for section in [s.extract() for s in article.select(SELECTORS["section"])]:
        found, entry = passages(section), section.name == "dl"
        name = entry and "".join(part.text for part in section.dt.select(".sig-prename, .sig-name"))
        yield {
            "id": (section.dt if entry else section)["id"],
            "title": name or found[0]["text"],
            "passages": found,
        }


def write_index(app):
    index = [
        {"page": app.env.titles[page].astext(), "url": app.builder.get_target_uri(page), **section}
        for page in app.env.collect_relations()  # in the book's order
        for section in sections(Path(app.builder.get_outfilename(page)))
    ]
    # A script, because a page on disk may not fetch a file.
    target = app.outdir / "_static" / "search" / "sections.js"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(f"const SECTIONS = {json.dumps(index, ensure_ascii=False)};\n", "utf-8")


def start_index(app):
    """With a core to spare, the index is written while Sphinx writes the pages of source code."""
    tasks = ParallelTasks(1) if app.parallel > 1 else SerialTasks()
    tasks.add_task(write_index, app)
    app.connect("build-finished", lambda *_: tasks.join())
    return ()  # no further pages


def add_scripts(app, page, template, context, doctree):
    for name in ("language_data.js", "search/match.js"):  # the first has Sphinx's stemmer
        app.add_js_file(name, loading_method="defer")
    if page == "search":
        for name in ("search/sections.js", "search/results.js"):
            app.add_js_file(name, loading_method="defer")
    else:
        data = {f"data-{key}": selector for key, selector in SELECTORS.items()}
        app.add_js_file("search/arrive.js", loading_method="defer", **data)


def add_templates(app, config):
    config.templates_path.append(str(Path(__file__).with_name("templates")))


def skip_sphinx_index(app, env):
    for page in env.found_docs:
        env.metadata[page]["no-search"] = ""


def setup(app):
    app.connect("env-updated", skip_sphinx_index)
    app.connect("config-inited", add_templates)
    app.connect("html-page-context", add_scripts)
    app.connect("html-collect-pages", start_index, priority=100)  # straight after the pages
