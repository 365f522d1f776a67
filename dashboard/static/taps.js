// Shows HTML from Python and reports taps on its [data-tap] elements. Every report repeats the taps that
// Python has not yet acknowledged, so none is lost when Streamlit merges or drops reruns, or restarts.

const surfaces = new WeakMap();
const BOUNCE = 100; // ms. No finger means two passes that close together.
const PATIENCE = 1500; // ms. A tap repeated after this long with no answer is another try, not another move.
const TYPING = 900; // ms, for a card's second digit
const GROUPS = ".card-grid, .coins, .places, .pots";
const GRACE = 400; // ms. A tap this soon after another phone's move was aimed at the table before it.

// Changes the page in place: replacing a button under a finger would swallow the tap and lose the focus.
// An element is replaced when its data-fresh changes, which starts its animation again.
function morph(old, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, index) => {
    const present = old.childNodes[index];
    if (!present) old.append(child);
    else if (present.nodeName !== child.nodeName || present.dataset?.fresh !== child.dataset?.fresh) present.replaceWith(child);
    else if (child.nodeType === Node.TEXT_NODE) present.data = child.data;
    else {
      for (const name of present.getAttributeNames()) if (!child.hasAttribute(name) && name !== "open") present.removeAttribute(name);
      for (const { name, value } of child.attributes) present.setAttribute(name, value);
      if (child.nodeName === "INPUT" && !present.typing) present.value = child.value;
      morph(present, child);
    }
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

function show({ root }, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morph(root, template.content);
  for (const group of root.querySelectorAll(GROUPS)) makeOneStop(group);
}

// A grid or a row of like buttons is one stop for Tab, within which the arrow keys move.
function makeOneStop(group) {
  const buttons = [...group.querySelectorAll("button")];
  const able = buttons.filter((each) => !each.disabled);
  const stop = able.find((each) => each === document.activeElement) ?? able.find((each) => each.ariaPressed === "true") ?? able[0];
  for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
}

function moveWithin(group, { key, target }) {
  const buttons = [...group.querySelectorAll("button")];
  const columns = buttons.filter((each) => each.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (!step) return false;
  let at = buttons.indexOf(target) + step;
  while (buttons[at]?.disabled) at += Math.sign(step);
  buttons[at]?.focus();
  makeOneStop(group);
  return true;
}

// Digits tap the card of that number. A lone 3 waits a moment, as it may be the start of 30 to 35.
function typeCard(surface, digit) {
  const find = (number) => surface.root.querySelector(`.card-grid [data-tap$=" ${number}"]`);
  const number = (surface.typed ?? "") + digit;
  const enter = () => {
    surface.typed = "";
    const card = find(number);
    if (card && !card.disabled) card.focus(), press(surface, card, false);
  };
  clearTimeout(surface.typing);
  surface.typed = number;
  if (number.length === 1 && find(`${number}0`)) surface.typing = setTimeout(enter, TYPING);
  else enter();
}

const plyOf = ({ root }) => root.querySelector("[data-ply]")?.dataset.ply;

// Shows each frame for its time, and then the surface's own picture.
function replay(surface, [frame, ...rest]) {
  const { root } = surface;
  clearTimeout(surface.replaying);
  root.toggleAttribute("data-replaying", Boolean(frame));
  show(surface, frame ? frame[0] : surface.html);
  if (frame) surface.replaying = setTimeout(() => replay(surface, rest), frame[1]);
  // A finger on its way to skip ahead must not land on a move.
  else root.animate({ pointerEvents: ["none", "none"] }, 300);
}

const isReconnecting = () => document.body.classList.contains("reconnecting");

function showWaiting(surface) {
  const { root, waiting } = surface;
  const stalled = waiting.length > 0 && (isReconnecting() || performance.now() - waiting.at(-1).time >= PATIENCE);
  root.setAttribute("aria-busy", waiting.some((each) => each.once));
  root.toggleAttribute("data-stalled", stalled);
  root.toggleAttribute("data-waiting", waiting.length > 0);
  for (const button of root.querySelectorAll("button[data-tap]")) {
    if (stalled && button.dataset.tap === waiting.at(-1).tap) button.setAttribute("aria-disabled", true);
    else button.removeAttribute("aria-disabled");
  }
}

function send(surface) {
  const { id, screen, waiting } = surface;
  surface.trigger("taps", { id, screen, waiting: waiting.map(({ number, tap, ply }) => (ply ? [number, tap, Number(ply)] : [number, tap])) });
}

function watch(surface) {
  clearTimeout(surface.timer);
  showWaiting(surface);
  if (!surface.waiting.length || !surface.root.isConnected) return;
  surface.timer = setTimeout(() => {
    if (!document.querySelector('[data-test-script-state="running"]')) send(surface);
    watch(surface);
  }, PATIENCE + 20);
}

// Resolves once Python has acknowledged the tap, and the surface shows what came of it.
function report(surface, tap, once) {
  return new Promise((answered) => {
    const time = performance.now();
    const ply = time - surface.overtaken?.time < GRACE ? surface.overtaken.ply : plyOf(surface);
    surface.waiting.push({ number: ++surface.count, tap, ply, once, answered, time, link: location.search });
    send(surface);
    watch(surface);
  });
}

function save(text, file) {
  const type = { csv: "text/csv", html: "text/html" }[file.split(".").pop()] ?? "application/json";
  const href = URL.createObjectURL(new Blob([type === "text/csv" ? "\ufeff" : "", text], { type }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

function copy(later) {
  // Safari wants the clipboard claimed during the tap. A phone on plain http has only the older command.
  const blob = later.then((text) => new Blob([text], { type: "text/plain" }));
  if (navigator.clipboard) return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  return later.then((text) => {
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill, { once: true });
    if (!document.execCommand("copy")) throw new Error("Not copied");
  });
}

function press(surface, button, once) {
  if (button.matches(':disabled, [aria-disabled="true"], [aria-busy="true"] *')) return;
  if (document.activeElement?.matches("input, textarea")) document.activeElement.blur(); // which enters its text
  button.classList.add("tapped");
  const answered = report(surface, button.dataset.tap, once);
  const holder = button.closest("[data-text]");
  if (!holder) return;
  const later = answered.then(() => (button.disabled ? Promise.reject() : holder.dataset.text));
  const done = holder.dataset.file ? later.then((text) => save(text, holder.dataset.file)) : copy(later);
  done.then(
    () => button.classList.add("done"),
    () => (button.classList.add("failed"), holder.dataset.file || button.disabled || showSelected(surface, holder.dataset.text)),
  );
}

// WebKit copies only during a gesture, so over plain HTTP the visitor has to do it.
function showSelected({ root }, text) {
  const box = root.parentNode.querySelector(".to-copy") ?? root.parentNode.appendChild(document.createElement("textarea"));
  Object.assign(box, { className: "to-copy", readOnly: true, value: text, ariaLabel: "Copy this by hand" });
  box.focus();
  box.setSelectionRange(0, text.length);
}

// A drag from one card to another gives the run between them to the seat that is being entered.
function followDrags(surface) {
  const { root } = surface;
  const cards = () => [...root.querySelectorAll('.picker[class*="seat-"] [data-tap^="card "]')];
  const at = ({ clientX, clientY }) => cards().indexOf(document.elementFromPoint(clientX, clientY)?.closest("button"));
  let [from, to] = [-1, -1];
  const mark = () => cards().forEach((card, index) => card.classList.toggle("tapped", from !== to && (index - from) * (index - to) <= 0));
  root.onpointerdown = (event) => {
    from = to = at(event);
    surface.dragged = false;
  };
  root.onpointermove = (event) => {
    if (from < 0 || !event.buttons || [to, -1].includes(at(event))) return;
    to = at(event);
    mark();
  };
  root.onpointerup = () => {
    surface.dragged = from !== to;
    if (surface.dragged) report(surface, `run ${[from, to].map((index) => cards()[index].dataset.tap.slice(5)).join(" ")}`, false);
    from = to = -1;
  };
}

function newSurface(root) {
  const surface = { root, id: Math.random().toString(36).slice(2), count: 0, waiting: [] };
  root.onclick = ({ target, detail, timeStamp }) => {
    if (root.hasAttribute("data-replaying")) return replay(surface, []);
    if (detail && surface.dragged) return;
    const button = target.closest("button[data-tap]");
    if (detail && button?.matches(".move.pass")) {
      if (timeStamp - surface.passed < BOUNCE) return;
      surface.passed = timeStamp;
    }
    if (button) press(surface, button, !button.closest("[data-quick]"));
  };
  followDrags(surface);
  root.oninput = ({ target }) => (target.typing = true);
  root.onchange = ({ target }) => {
    target.typing = false;
    report(surface, `${target.dataset.tap} ${target.value}`, false);
  };
  root.addEventListener("focusout", ({ target }) => (target.typing = false));
  root.addEventListener("focusin", ({ target }) => target.select?.());
  surface.onkeydown = (event) => {
    const key = event.key === " " ? "Space" : event.key;
    const buttons = [...root.querySelectorAll("button[aria-keyshortcuts]")];
    const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(key));
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("input, textarea, [role=radiogroup], [role=slider], [role=menu]")) return; // it is theirs
    const group = event.target.closest(GROUPS);
    if (group && root.contains(group) && moveWithin(group, event)) return event.preventDefault();
    if (/^[0-9]$/.test(key) && root.querySelector(".card-grid")) return typeCard(surface, key);
    if (!button || (group && key.startsWith("Arrow"))) return;
    event.preventDefault();
    if (key === "Space") document.activeElement.blur(); // or its release would press that too
    press(surface, button, false);
  };
  return surface;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".surface");
  if (!surfaces.has(root)) surfaces.set(root, newSurface(root));
  const surface = Object.assign(surfaces.get(root), { trigger: setTriggerValue });
  const [ply, frames] = [plyOf(surface), JSON.stringify(data.frames)];
  const isNew = frames !== surface.frames && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  Object.assign(surface, { frames, html: data.html });
  if (isNew && (data.frames.length || root.hasAttribute("data-replaying"))) replay(surface, data.frames);
  else if (!root.hasAttribute("data-replaying")) show(surface, data.html);
  if (ply && ply !== plyOf(surface) && !surface.waiting.length && root.querySelector("[data-contested]"))
    surface.overtaken = { ply, time: performance.now() };

  const seen = data.seen[0] === surface.id ? data.seen[1] : 0;
  for (const each of surface.waiting) if (each.number <= seen) each.answered();
  surface.waiting = surface.waiting.filter(({ number }) => number > seen);
  if (surface.screen !== data.screen) {
    // The server starts again from the link. If that has changed since a tap, the tap may be in it already.
    surface.screen = data.screen;
    surface.waiting = surface.waiting.filter(({ link }) => link === location.search);
    if (surface.waiting.length) send(surface);
  }
  watch(surface);
  document.addEventListener("keydown", surface.onkeydown);
  return () => document.removeEventListener("keydown", surface.onkeydown);
}
