// What holds on every page: Back undoes one action, a double tap acts once, and a lost connection comes back ready.

const DOUBLE_TAP = 450; // ms

// Streamlit adds a history entry for each change to the link, and a change of page makes two.
function keepOneEntryAnAction(page) {
  let acted = false;
  for (const type of ["pointerup", "click", "keydown", "input", "drop"]) addEventListener(type, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false), true);
  const essence = (address) => {
    const url = new URL(address, location);
    for (const field of page.quiet) url.searchParams.delete(field);
    url.searchParams.sort();
    return url.href;
  };
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    if (!acted || essence(address) === essence(location)) return history.replaceState(state, title, address);
    acted = false;
    push(state, title, address);
  };
}

// The second tap would land on whatever the first has put under the finger.
function shieldDoubleTaps() {
  const shield = ({ target, detail, clientX, clientY }) => {
    const button = target.closest(".surface button, .stButton button");
    if (!button || !detail || button.closest("[data-quick], [class*=st-key-quick]")) return;
    const cover = Object.assign(document.createElement("div"), { className: "shield" });
    Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
    cover.onmousedown = (event) => event.preventDefault();
    document.body.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP);
  };
  addEventListener("click", shield, true);
}

// A server that has forgotten the tab knows none of its widgets until the page has run once, so ask for that run.
function wakeOnReconnecting(page) {
  const app = document.querySelector("[data-test-connection-state]");
  const check = () => {
    const { testConnectionState, testScriptState } = app.dataset;
    if (testConnectionState !== "CONNECTED") document.body.classList.add("reconnecting");
    else if (document.body.classList.contains("reconnecting") && testScriptState !== "running") page.wake();
  };
  if (app) new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });
}

function install() {
  const page = {};
  keepOneEntryAnAction(page);
  shieldDoubleTaps();
  wakeOnReconnecting(page);
  addEventListener("animationstart", ({ animationName, target }) => {
    if (animationName === "into-view") target.scrollIntoView({ block: "nearest" });
  });
  return page;
}

export default function ({ data, setTriggerValue }) {
  const page = (window.noThanksPage ??= install());
  if (page.run !== data.run) document.body.classList.remove("reconnecting");
  if (data.cookie) document.cookie = `${data.cookie}; path=/; max-age=86400; samesite=lax`;
  Object.assign(page, data, { wake: () => setTriggerValue("wake", true) });
}
