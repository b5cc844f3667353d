// On arriving from a search result: marks the matches in its section, and shows the best one.
(() => {
  const selectors = document.currentScript.dataset; // from search.py
  const asked = new URLSearchParams(location.search);
  if (!asked.has("find")) return;
  document.documentElement.style.scrollBehavior = "auto"; // a glide to the section would undo ours

  // As search.py divides a section, but with the place of each text node.
  function passages(section) {
    const found = [];
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement;
      if (parent.closest(selectors.unread) || parent.closest(selectors.section) !== section) continue;
      const block = parent.closest("tr") ?? parent.closest(selectors.passage);
      const cell = parent.closest("td, th");
      if (found.at(-1)?.block !== block) {
        const terms = Array.from(block.querySelectorAll(selectors.term), (term) => term.textContent);
        found.push({ block, tag: block.localName, terms, text: "", nodes: [] });
      }
      const passage = found.at(-1);
      if (cell && cell !== passage.cell) Object.assign(passage, { cell, text: `${passage.text} · ` });
      passage.nodes.push([node, passage.text.length]);
      passage.text += node.data;
    }
    return found;
  }

  // Backwards, so that splitting a node moves no place that is still to be marked.
  function mark({ passage, marks }) {
    for (const [start, end] of [...marks].reverse()) {
      for (const [node, at] of passage.nodes) {
        if (start >= at + node.length || end <= at) continue;
        const range = new Range();
        range.setStart(node, Math.max(start - at, 0));
        range.setEnd(node, Math.min(end - at, node.length));
        range.surroundContents(Object.assign(document.createElement("mark"), { className: "found" }));
      }
    }
  }

  function unfold(element) {
    for (let around = element; around; around = around.parentElement) {
      if (around.matches("details")) around.open = true;
      if (around.matches(".toggle-hidden")) around.querySelector(".toggle-button").click();
    }
  }

  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // formulas move the text below them
    history.replaceState(null, "", location.pathname + location.hash); // Back must not jump again
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const section = target?.closest(selectors.section);
    if (!section) return;
    const found = Match.among(Match.query(asked.get("find"), asked.has("loose")), passages(section));
    if (!found.length) return;
    found.filter((match) => match.whole === found[0].whole).forEach(mark);
    // A heading or signature that matches is the answer, and the browser has gone there already.
    const heading = section.querySelector(":scope > :is(h1, h2, h3, h4, h5, h6, dt)");
    const headed = found.some((match) => match.whole && match.passage.block === heading);
    const best = (headed ? heading : found[0].passage.block).querySelector("mark.found");
    unfold(best);
    if (!headed) best.scrollIntoView({ block: "center", inline: "center" });
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const mark of document.querySelectorAll("mark.found")) mark.replaceWith(...mark.childNodes);
  });
})();
