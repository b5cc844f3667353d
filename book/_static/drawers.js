// On a narrow screen the theme shows each sidebar in a dialog, which only Escape or a tap outside
// it closes. A reader also expects a link, a close button and room for the sidebar to do so.
for (const [side, roomy] of [["primary", 960], ["secondary", 1200]]) {
  const drawer = document.getElementById(`pst-${side}-sidebar-modal`);
  if (!drawer) continue;
  const button = document.createElement("button");
  Object.assign(button, { className: "drawer-close", textContent: "×" });
  button.setAttribute("aria-label", "Close the contents");
  document.getElementById(`pst-${side}-sidebar`).prepend(button); // the theme moves it across

  drawer.addEventListener("click", (event) => {
    if (event.target.closest("a[href], .drawer-close, .search-button__button")) drawer.close();
  });
  matchMedia(`(min-width: ${roomy}px)`).addEventListener("change", () => drawer.close());
}
