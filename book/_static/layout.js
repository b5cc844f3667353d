// Marks what has to scroll sideways, for book.css to say so, and prints in the light theme.
addEventListener("load", () => {
  const scrollers = document.querySelectorAll(
    ".bd-article :is(.pst-scrollable-table-container, div.math, div.cell_output:has(> img))");
  const mark = () => {
    for (const box of scrollers) box.classList.toggle("book-wide", box.scrollWidth > box.offsetWidth);
  };
  // In the next frame, because the mark itself changes the size of what is observed.
  const observer = new ResizeObserver(() => requestAnimationFrame(mark));
  for (const box of scrollers) observer.observe(box);

  const page = document.documentElement.dataset;
  const printing = (now) => {
    const dark = page.mode === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : page.mode === "dark";
    page.theme = dark && !now ? "dark" : "light";
  };
  addEventListener("beforeprint", () => printing(true));
  addEventListener("afterprint", () => printing(false));
  matchMedia("print").addEventListener("change", (query) => printing(query.matches));
});
