// Run in a loaded page. Each check returns what is wrong with the page as it stands, by kind.
(() => {
  const LEAST_LABEL = 9;
  const all = (selector, root = document.querySelector("main") || document.body) => [...root.querySelectorAll(selector)];
  const name = (element) =>
    (element.getAttribute("aria-label") || element.alt || element.textContent.trim() || element.outerHTML)
      .replace(/\s+/g, " ").slice(0, 90);
  const lists = {};
  const content = (selector) => lists[selector] ??= all(selector).filter((element) =>
    (element.closest("article") || !document.querySelector("article.bd-article")) &&
    !element.closest("mjx-container *, button, summary, .admonition-title"));
  const charts = () => content("svg").filter((svg) => !svg.closest("a"));
  const shown = (element) => element.checkVisibility();
  const page = document.documentElement;
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  // Scripts that watch the layout act in the frame after they see it change.
  const settled = async () => {
    await frame();
    const timed = document.getAnimations().filter((a) => a.timeline === document.timeline);
    await Promise.allSettled(timed.map((a) => a.finished));
    await frame();
  };

  const outside = (svg) => {
    const canvas = svg.getBoundingClientRect();
    return all("text", svg)
      .filter((text) => {
        const box = text.getBoundingClientRect();
        const over = Math.max(
          canvas.left - box.left, box.right - canvas.right, canvas.top - box.top, box.bottom - canvas.bottom);
        return box.width > 0 && over > 0.5;
      })
      .map((text) => `${text.textContent} in ${name(svg)}`);
  };

  const smallest = (svg) => Math.min(...all("text", svg).map((text) => {
    const { a, b } = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
  }));
  // `labels` gives each image's smallest label as a share of its width.
  const small = (labels) => [
    ...charts().filter(shown).map((svg) => [svg, smallest(svg)]),
    ...content("img").map((image, n) => [image, (labels[n] ?? Infinity) * image.width]).filter(([i]) => shown(i)),
  ].filter(([, size]) => size < LEAST_LABEL).map(([figure, size]) => `${size.toFixed(1)} px in ${name(figure)}`);

  const cut = () => content(":not(svg, svg *)").filter((box) => {
    const style = getComputedStyle(box);
    return style.overflowX !== "visible" && box.scrollWidth > box.clientWidth + 1 ||
      style.overflowY !== "visible" && box.scrollHeight > box.clientHeight + 8;
  }).filter((box) => box.clientWidth > 1);
  const says = (box) => {
    const cue = getComputedStyle(box, "::before");
    return /scroll/i.test(cue.content) && cue.display !== "none" && /auto|scroll/.test(getComputedStyle(box).overflowX);
  };
  const beyond = () => content("table, pre, svg, img, mjx-math")
    .filter((box) => box.getBoundingClientRect().right > page.clientWidth + 1);
  const pale = (element) => {
    const [red, green, blue] = getComputedStyle(element)[element instanceof SVGElement ? "fill" : "color"].match(/[\d.]+/g) ?? [];
    return Math.min(red, green, blue) > 170;
  };
  const alt = (image) => image.getAttribute(image.tagName === "IMG" ? "alt" : "aria-label") || "";

  // Looks at a slider in each of its positions, and puts it back.
  const slid = (form, look) => {
    const handle = form.querySelector("[type=range]");
    const move = (position) => {
      handle.value = position;
      handle.dispatchEvent(new Event("input"));
    };
    const seen = Array.from({ length: Number(handle.max) + 1 }, (_, n) => (move(n), look(form, handle)));
    move(handle.defaultValue);
    return seen;
  };
  // Where the page ends, and where the last label of the chart on show is.
  const layout = (form) => {
    const label = all(".lm-now svg text", form).filter(shown).at(-1);
    const top = label && label.getBoundingClientRect().top - form.getBoundingClientRect().top;
    return `${page.scrollHeight} ${Math.round(top)}`;
  };
  const asPublished = (form, handle) => all(".lm-frames", form).every((stack) => [...stack.children]
    .every((part, n) => part.checkVisibility({ visibilityProperty: true }) === (n == handle.defaultValue)));

  return {
    images: () => content("img").map((image) => image.src),

    async paper() {
      await settled();
      const folded = content("details:not([open]) > *").filter((part) => !shown(part) && part.textContent.trim());
      return {
        "lost in print": [...cut(), ...beyond(), ...folded.filter((part) => part.tagName !== "STYLE")].map(name),
        "pale in print": [...content("p, td, pre"), ...charts()].filter(shown).filter(pale).slice(0, 3).map(name),
        "sliders not printed as published": all(".lm-slider").filter((form) => slid(form, asPublished).includes(false)).map(name),
      };
    },

    sliders() {
      const [repeating, jumping] = [[], []];
      for (const form of all(".lm-slider")) {
        const seen = slid(form, () => [form.innerText, layout(form)]);
        if (new Set(seen.map(([text]) => text)).size < seen.length) repeating.push(name(form));
        if (new Set(seen.map(([, place]) => place)).size > 1) jumping.push(name(form));
      }
      return { "sliders that repeat a frame": repeating, "sliders that move the page": jumping };
    },

    async screen(labels) {
      all("details").forEach((details) => (details.open = true));
      all(".toggle-hidden").forEach((note) => note.classList.remove("toggle-hidden"));
      await settled();
      const found = {
        "broken images": content("img").filter((image) => !(image.complete && image.naturalWidth)).map(name),
        "figures without alt text": [...content("img"), ...charts()]
          .filter((image) => !alt(image).trim() || /\.(svg|png)$/.test(alt(image)))
          .map(name),
        "formulas that did not render": content(".math")
          .filter((math) => !math.querySelector("mjx-container") || math.querySelector("mjx-merror, [data-mjx-error]"))
          .map((math) => math.textContent),
        "labels outside their chart": charts().filter(shown).flatMap(outside),
        "labels too small": small(labels),
        "hidden with no cue": cut().filter((box) => !says(box)).map(name),
        "sideways scrolling": page.scrollWidth > page.clientWidth ? [`${page.scrollWidth} px`] : [],
      };
      const [chosen, others] = [":checked", ":not(:checked)"].map((state) => all(`[type=radio]${state}`));
      others.forEach((tab) => (tab.checked = true));
      found["labels too small"].push(...small(labels));
      chosen.forEach((tab) => (tab.checked = true));
      return found;
    },

    // Sets out every figure, whatever hid it, as a row of tiles for one screenshot. It spoils the page.
    tiles(size) {
      const across = Math.floor(page.clientWidth / size);
      return [...charts(), ...content("img").filter((image) => image.naturalWidth)].map((figure, n) => {
        for (let box = figure; box; box = box.parentElement) {
          if (getComputedStyle(box).display === "none") box.style.setProperty("display", "block", "important");
          box.style.containerType = "normal";
        }
        const [left, top] = [(n % across) * size, Math.floor(n / across) * size];
        const rules = `position:fixed; z-index:9999; margin:0; left:${left}px; top:${top}px; width:${size}px; height:${size}px`;
        figure.style.cssText += rules.replaceAll(";", "!important;") + "!important";
        figure.setAttribute("preserveAspectRatio", "none");
        if (figure.tagName === "IMG") figure.style.objectFit = "cover";
        return [name(figure), left, top];
      });
    },
  };
})()
