// Where a query occurs in a text. Both are read as tokens: a word, a whole number or one Chinese
// character. So 470 is not in 14700, 20000 is 20,000, and Chinese needs no spaces.
const Match = (() => {
  const NUMBER = /(?:\d{1,3}(?:[,_]\d{3})+(?!\d)|\d+)(?:\.\d+)*[‰%]?/u;
  const WORD = /(?:(?<![\p{L}\d-])--?)?(?!\p{sc=Han})\p{L}(?:(?!\p{sc=Han})[\p{L}\d])*/u; // or flag
  const TOKEN = new RegExp(`${NUMBER.source}|${WORD.source}|[\\p{sc=Han}‰%·]`, "gu");
  const stemmer = new Stemmer();
  const read = new Map();
  const plain = (text) => text.toLowerCase().replace(/(?<=\d)[,_‰%]/g, "");

  function tokens(text) {
    return Array.from(text.matchAll(TOKEN), ({ 0: written, index: start }) => {
      if (!read.has(written)) {
        const word = plain(written);
        read.set(written, [word, stemmer.stemWord(word.replace(/^-+/, ""))]);
      }
      const [word, stem] = read.get(written);
      return { word, stem, start, end: start + written.length };
    });
  }

  // A term is what stands between spaces or in quotes, and its tokens must occur together.
  // Loosely, each token is a term, and the start of a word will do.
  function query(typed, loose = false) {
    const text = typed
      .normalize("NFKC")
      .replace(/(?<!\S)[–—](?=\p{L})/gu, "--") // a phone turns two hyphens into a dash
      .replace(/\bludometry\.(notebook\.)?(?=\w)/g, (_, notebook) => (notebook ? "nb." : "lm."))
      .trim()
      .replace(/^(what (is|are) (an? |the )?|how (do|can) I |how to )/i, "");
    const phrase = tokens(text);
    const parts = text.match(/["“][^"”]+["”]|\S+/g) ?? [];
    const all = loose ? phrase.map((token) => [token]) : parts.map(tokens).filter((t) => t.length);
    const telling = all.filter((term) => term.length > 1 || !stopwords.includes(term[0].word));
    const literal = plain(text).replace(/["“”?]/g, "");
    return { text, literal, phrase, terms: telling.length ? telling : all, loose };
  }

  function same(wanted, token, loose) {
    if (loose && /^-*\p{L}{3}/u.test(wanted.word) && token.word.startsWith(wanted.word)) return true;
    return wanted.word[0] === "-" ? token.word === wanted.word : token.stem === wanted.stem;
  }

  // [start, end] of each place where a run of tokens occurs.
  function places(run, passage, loose) {
    const all = (passage.tokens ??= tokens(passage.text));
    const found = [];
    for (let at = 0; run.length && at + run.length <= all.length; at++) {
      if (run.every((wanted, i) => same(wanted, all[at + i], loose))) {
        found.push([all[at].start, all[at + run.length - 1].end]);
        at += run.length - 1;
      }
    }
    return found;
  }

  // How much of a heading or a defined term the query is, from 0 to 1.
  function naming({ phrase, loose }, text) {
    const name = { text };
    const size = (run) => run.filter(({ word }) => word !== "lm" && word !== "nb").length;
    return places(phrase, name, loose).length ? size(phrase) / (size(name.tokens) || 1) : 0;
  }

  // What to mark in a passage, and how well it answers: a definition beats a mention, the very
  // letters beat an inflection, and a sentence beats a table, which beats code.
  function inPassage(query, passage) {
    const { literal, phrase, terms, loose } = query;
    const each = terms.map((term) => places(term, passage, loose));
    const has = each.map((found) => found.length > 0);
    if (!has.includes(true)) return null;
    const whole = places(phrase, passage, loose);
    const exact = whole.some((place) => plain(passage.text.slice(...place)) === literal);
    const worth = { pre: 0.3, tr: 0.8 }[passage.tag] ?? 1;
    const share = has.filter(Boolean).length / terms.length;
    const marks = (whole.length ? whole : each.flat())
      .sort((a, b) => a[0] - b[0])
      .filter((place, i, all) => !i || place[0] >= all[i - 1][1]);
    const defines = Math.max(0, ...(passage.terms ?? []).map((term) => naming(query, term)));
    const score = worth * (exact ? 1.5 : share ** 2) + 2 * defines;
    return { passage, has, marks, score, whole: whole.length > 0 };
  }

  // The whole phrase beats any scattering of its terms.
  const better = (a, b) => b.whole - a.whole || b.score - a.score;

  // The passages that hold any of the query, best first.
  function among(query, passages) {
    const found = passages.map((passage) => inPassage(query, passage)).filter(Boolean);
    return found.sort(better);
  }

  return { query, naming, among, better };
})();
