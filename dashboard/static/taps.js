// Shows HTML from Python and reports taps on its [data-tap] elements. Every report repeats the taps that
// Python has not yet acknowledged, so none is lost when Streamlit merges or drops reruns.

const surfaces = new WeakMap();

// Changes the page in place: replacing a button under a finger would swallow the tap and lose the focus.
function morph(old, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, index) => {
    const present = old.childNodes[index];
    if (!present) old.append(child);
    else if (present.nodeName !== child.nodeName) present.replaceWith(child);
    else if (child.nodeType === Node.TEXT_NODE) present.data = child.data;
    else {
      for (const name of present.getAttributeNames()) if (!child.hasAttribute(name)) present.removeAttribute(name);
      for (const { name, value } of child.attributes) present.setAttribute(name, value);
      if (child.nodeName === "INPUT" && !present.typing) present.value = child.value;
      morph(present, child);
    }
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".surface");
  if (!surfaces.has(root)) surfaces.set(root, { id: Math.random().toString(36).slice(2), count: 0, waiting: [] });
  const surface = surfaces.get(root);
  if (data.seen[0] === surface.id) surface.waiting = surface.waiting.filter(([number]) => number > data.seen[1]);
  const template = document.createElement("template");
  template.innerHTML = data.html;
  morph(root, template.content);

  const report = (tap) => {
    surface.waiting = [...surface.waiting, [++surface.count, tap]];
    setStateValue("taps", { id: surface.id, waiting: surface.waiting });
  };
  root.onclick = (event) => {
    const button = event.target.closest("button[data-tap]");
    if (!button) return;
    button.classList.add("tapped");
    report(button.dataset.tap);
  };
  root.oninput = (event) => (event.target.typing = true);
  root.onchange = ({ target }) => {
    target.typing = false;
    report(`${target.dataset.tap} ${target.value}`);
  };
  root.addEventListener("focusin", (surface.select ??= (event) => event.target.select?.()));
  surface.press ??= (event) => {
    const buttons = [...root.querySelectorAll("button[aria-keyshortcuts]")];
    const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(event.key));
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    button.click();
  };
  document.addEventListener("keydown", surface.press);
  return () => document.removeEventListener("keydown", surface.press);
}
