// What holds on every page: Back agrees with Undo, a double tap acts once, and a lost connection comes back ready.

const DOUBLE_TAP = 450; // ms
const TOKEN = "nothanks ";

// Python says what each link is to the history, in its field "as": "same", "view", or "edit", "undo" or "redo" and a
// page. An entry notes the page of the edit that made it, and of the next one, so Undo and Redo can move with Back.
function followPython() {
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  const waiting = [];
  let arrive = null; // set while the browser is moving for us
  const write = (url, turnsPage) => {
    const [kind, page] = (url.searchParams.get("as") ?? "").split(" ");
    const here = history.state ?? {};
    const step = { undo: here.edit === page && -1, redo: here.next === page && 1 }[kind];
    url.searchParams.delete("as");
    if (!turnsPage) url.pathname = location.pathname;
    if (step && !turnsPage) {
      const timer = setTimeout(() => arrive(), 2000); // a browser keeps only so many entries
      arrive = () => {
        clearTimeout(timer);
        arrive = null;
        replace(history.state, "", url);
        while (waiting.length && !arrive) write(...waiting.shift());
      };
      history.go(step);
    } else if (turnsPage || (kind && kind !== "same")) {
      const edit = !turnsPage && kind !== "undo" && page;
      replace({ ...here, next: edit }, "");
      push({ edit }, "", url);
    } else if (kind) replace(here, "", url);
  };
  history.pushState = history.replaceState = (state, title, address) => {
    const url = new URL(address, location);
    const link = [url, url.pathname !== location.pathname];
    arrive ? waiting.push(link) : write(...link);
  };
  // Python made that move itself, so Streamlit must not report it as the visitor's.
  addEventListener("popstate", (event) => arrive && (event.stopImmediatePropagation(), arrive()), true);
  const first = new URL(location);
  if (first.searchParams.has("as")) write((first.searchParams.set("as", "same"), first), false);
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

// Python hears of a box only once it is left, so what is being typed goes round it through a reload.
function keepTyping() {
  try {
    sessionStorage.length;
  } catch {
    return; // the browser blocks site data
  }
  let typing = null;
  addEventListener("input", ({ target }) => (typing = target.matches(".stTextArea textarea, .stTextInput input") && target), true);
  addEventListener("pagehide", () => {
    if (typing === document.activeElement) sessionStorage.typing = JSON.stringify([location.href, typing.ariaLabel, typing.value]);
  });
  const [address, label, text] = JSON.parse(sessionStorage.typing ?? "[]");
  sessionStorage.removeItem("typing");
  if (address !== location.href) return;
  const restore = () => {
    const box = [...document.querySelectorAll("textarea, input")].find((each) => each.ariaLabel === label);
    if (!box) return;
    watcher.disconnect();
    box.closest("details:not([open])")?.querySelector("summary").click();
    Object.getOwnPropertyDescriptor(box.constructor.prototype, "value").set.call(box, text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    setTimeout(() => box.focus(), 300); // once its panel is open
  };
  const watcher = new MutationObserver(restore);
  watcher.observe(document.body, { childList: true, subtree: true });
  restore();
}

const randomToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function offerHomeScreen() {
  for (const [rel, href] of [["manifest", "manifest.webmanifest"], ["apple-touch-icon", "icon-192.png"]])
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
}

// The browser lets go of the lock whenever the tab is hidden, and offers none over plain HTTP.
function keepAwakeInGames(page) {
  let asked = null;
  page.keepAwake = () => {
    const wanted = page.staysAwake && document.visibilityState === "visible";
    if (wanted) asked ??= navigator.wakeLock?.request("screen").catch(() => null);
    else asked = (asked?.then((lock) => lock?.release()), null);
  };
  document.addEventListener("visibilitychange", page.keepAwake);
}

// Waits at the server until the page's room changes, and then asks for a run. Under plain `streamlit run` no such
// route answers, which makes that a run every second.
async function followRoom(page) {
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const isOffline = () => document.body.classList.contains("reconnecting");
  while (page.room) {
    if (document.hidden || isOffline()) {
      await pause(200);
      continue;
    }
    const { ticket, stamp } = page.room;
    page.leaveWait = new AbortController();
    const answer = await fetch(`changes/${ticket}?seen=${stamp}`, { signal: page.leaveWait.signal })
      .then((response) => response.text())
      .catch(({ name }) => (name === "AbortError" ? stamp : pause(1000)));
    // A tap of this tab's own brings its own run, which a second one would cut short.
    while (document.querySelector("[data-waiting]")) await pause(30);
    if (answer === stamp || page.room?.stamp !== stamp || isOffline()) continue;
    page.wake();
    for (let looks = 0; looks < 20 && page.room?.stamp === stamp; looks++) await pause(50);
  }
  page.isFollowing = false;
}

function install() {
  const page = {};
  keepAwakeInGames(page);
  followPython();
  shieldDoubleTaps();
  keepTyping();
  wakeOnReconnecting(page);
  addEventListener("animationstart", ({ animationName, target }) => {
    if (animationName === "into-view") target.scrollIntoView({ block: "nearest" });
    if (animationName === "to-top") document.querySelector(".st-key-answer")?.scrollIntoView({ block: "nearest" });
  });
  return page;
}

export default function ({ data, setTriggerValue }) {
  const page = (window.noThanksPage ??= install());
  if (page.run !== data.run) document.body.classList.remove("reconnecting");
  for (const [name, value] of Object.entries(data.lasting))
    document.cookie = `${name}=${value}; path=/; max-age=${value ? 31536000 : 0}; samesite=lax`;
  // A tab's name outlasts a reload even where all site data is blocked, and no link carries it.
  if (data.token) window.name = TOKEN + data.token;
  if (data.asksToken) setTriggerValue("token", window.name.startsWith(TOKEN) ? window.name.slice(TOKEN.length) : randomToken());
  if (data.hasManifest && !page.hasManifest) offerHomeScreen();
  if (data.room?.ticket !== page.room?.ticket) page.leaveWait?.abort();
  Object.assign(page, data, { wake: () => setTriggerValue("wake", true) });
  page.keepAwake();
  if (page.room && !page.isFollowing) (page.isFollowing = true), followRoom(page);
}
