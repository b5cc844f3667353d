"""Link each `lm.name` and `nb.name`, in prose and in code, to its entry on the API page."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging

ALIASES = {"ludometry": "lm", "ludometry.notebook": "nb"}
WRITTEN = re.compile(r"(?<![\w./-])(?:lm|nb)\.\w+")
HIGHLIGHTED = re.compile(
    r'(?<!<span class="o">\.</span>)'  # not an attribute of something else
    r'<span class="n">(lm|nb)</span><span class="o">\.</span><span class="\w+">(\w+)</span>'
)


def entries(app, page):
    """The address of each entry from `page`, by the name that a reader writes."""
    found = {}
    for dotted, entry in app.env.get_domain("py").objects.items():
        module, _, name = dotted.rpartition(".")
        if module in ALIASES:
            address = app.builder.get_relative_uri(page, entry.docname)
            found[f"{ALIASES[module]}.{name}"] = f"{address}#{entry.node_id}"
    return found


def head_entries(app, doctree):
    """Head each entry with its name as a reader writes it, and so searches for it."""
    for signature in doctree.findall(addnodes.desc_signature):
        if alias := ALIASES.get(signature.get("module")):
            place = signature.first_child_matching_class(addnodes.desc_name)
            signature.insert(place, addnodes.desc_addname(text=f"{alias}."))


def link_prose(app, doctree, page):
    if not (addresses := entries(app, page)):  # a book without the API page
        return
    for code in list(doctree.findall(nodes.literal)):
        for name in WRITTEN.findall(code.astext()):
            if name not in addresses:
                logging.getLogger(__name__).warning(
                    "`%s` is not a name on the library's page", name, location=code
                )
        first = WRITTEN.match(code.astext())
        if first and first[0] in addresses and not is_linked(code):
            link = nodes.reference(refuri=addresses[first[0]], internal=True, classes=["api-name"])
            code.parent.replace(code, link)
            link += code


def is_linked(node):
    return node is not None and (isinstance(node, nodes.reference) or is_linked(node.parent))


def link_code(app, page, template, context, doctree):
    """Code is highlighted only as the page is written, so its links go into the HTML."""
    if doctree is None:
        return
    addresses = entries(app, page)

    def link(name):
        address = addresses.get(f"{name[1]}.{name[2]}")
        return f'<a class="api-name" href="{address}">{name[0]}</a>' if address else name[0]

    context["body"] = HIGHLIGHTED.sub(link, context["body"])


def setup(app):
    app.connect("doctree-read", head_entries)
    app.connect("doctree-resolved", link_prose)
    app.connect("html-page-context", link_code)
