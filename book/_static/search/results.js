// The search page: ranks the sections that search.py wrote down, and lists them with excerpts.
(() => {
  const [BEFORE, AFTER] = [70, 150]; // characters of an excerpt, on each side of its match
  const field = document.querySelector(".bd-search-container input");

  // The sections that hold every term, in their text or in their page's title, best first.
  function ranked(query) {
    const results = [];
    const usesOnPage = {};
    for (const section of SECTIONS) {
      const found = Match.among(query, section.passages);
      const known = [...found, ...Match.among(query, [{ text: section.page }])];
      if (!found.length || !query.terms.every((_, i) => known.some((match) => match.has[i]))) continue;
      const uses = found.filter((match) => match.whole).reduce((sum, match) => sum + match.score, 0);
      const named = 4 * Match.naming(query, section.title) + 2 * Match.naming(query, section.page);
      const [titled] = Match.among(query, [{ text: `${section.page} · ${section.title}` }]);
      const spelt = ["", "lm.", "nb."].some((alias) => alias + query.text === section.title);
      const score = found[0].score + named + (titled?.score ?? 0) / 2 + spelt + 0.3 * Math.log1p(uses);
      results.push({ section, found, score, whole: found[0].whole });
      usesOnPage[section.url] = (usesOnPage[section.url] ?? 0) + uses;
    }
    // A page that keeps coming back to something is likely to be the one about it.
    for (const result of results) result.score += 0.3 * Math.log1p(usesOnPage[result.section.url]);
    return results.sort(Match.better);
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children); // strings go in as text
    return made;
  }

  function marked(text, marks, from = 0, to = text.length) {
    const parts = [];
    for (const [start, end] of marks.filter(([, end]) => end <= to)) {
      parts.push(text.slice(from, start), element("mark", {}, text.slice(start, end)));
      from = end;
    }
    return [...parts, text.slice(from, to)];
  }

  function excerpt({ passage: { tag, text }, marks }) {
    const [start, end] = marks[0] ?? [0, 0];
    const from = start > BEFORE ? text.lastIndexOf(" ", start - BEFORE) + 1 : 0;
    const to = `${text} `.indexOf(" ", Math.min(end + AFTER, text.length));
    const parts = [from ? "… " : "", ...marked(text, marks, from, to), to < text.length ? "\u00a0…" : ""];
    return element("p", { className: tag === "pre" ? "code" : "" }, ...parts);
  }

  function result(query, { section, found }) {
    const [title] = Match.among(query, [{ text: section.title }]);
    // A match in the title shows there, so the excerpt is then of the sentences under it.
    const [head, next = head] = section.passages;
    const adds = ({ passage }) =>
      title?.whole ? passage !== head && passage.tag !== "pre" : passage.text !== section.title;
    let shown = found.find(adds) ?? { passage: next, marks: [] };
    if (shown.passage.tag === "dt") { // a term says little without its definition
      const { text = "" } = section.passages[section.passages.indexOf(shown.passage) + 1] ?? {};
      shown = { ...shown, passage: { text: `${shown.passage.text}: ${text}` } };
    }
    const find = new URLSearchParams({ find: field.value, ...(query.loose && { loose: 1 }) });
    const href = `${section.url}?${find}#${section.id}`;
    return element(
      "li",
      {},
      element("a", { href }, ...marked(section.title, title?.marks ?? [])),
      section.page === section.title ? "" : element("small", {}, section.page),
      excerpt(shown),
    );
  }

  function search(loose) {
    const query = Match.query(field.value, loose);
    return ranked(query).map((found) => result(query, found));
  }

  function show() {
    const typed = `“${field.value.trim()}”`;
    const exact = search(false);
    const results = exact.length ? exact : search(true);
    const count = results.length === 1 ? "1 place" : `${results.length} places`;
    let status = `Nothing found for ${typed}.`;
    if (!field.value.trim()) status = "Search for words, a number, a library name or a flag.";
    else if (exact.length) status = `${count} for ${typed}.`;
    else if (results.length) status = `No exact match for ${typed}. ${count} with parts of it:`;
    document.getElementById("search-status").textContent = status;
    document.getElementById("search-found").replaceChildren(...results);
  }

  let pause;
  field.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`);
      show();
    }, 200);
  });
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!field.value) field.focus(); // otherwise a phone's keyboard would cover the results
  show();
})();
