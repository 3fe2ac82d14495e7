// The view's half of the MCP Apps protocol. It shows a result, and asks for nothing but that result once more.
"use strict";

const TALLEST = 500; // px, as Claude advises
const FEWEST_ROWS = 3;
const root = document.documentElement;
const main = document.querySelector("main");
const waiting = new Map();
let nextId = 1;
let mayCall = false;
let toolArguments = null;

function send(message) {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

// Resolves to the result, or to nothing if the chat refuses.
function request(method, params) {
  return new Promise((resolve) => {
    waiting.set(nextId, resolve);
    send({ id: nextId++, method, params });
  });
}

function follow(context) {
  if (context?.theme) root.dataset.theme = context.theme;
}

function say(text) {
  main.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

function height() {
  return Math.ceil(root.getBoundingClientRect().height);
}

// Only the view knows how lines wrap. A chart that is too tall is set tighter, and then loses the end of its list.
function fit() {
  const rows = [...main.querySelectorAll(".bars li")];
  const cut = main.querySelector("#cut");
  main.classList.remove("tight");
  for (const row of rows) row.hidden = false;
  if (cut) cut.hidden = true;
  main.classList.toggle("tight", height() > TALLEST);
  while (height() > TALLEST && rows.length > FEWEST_ROWS) {
    rows.pop().hidden = true;
    cut.hidden = false;
  }
}

// The markup is Spotter's own, in which people's names are already escaped.
function draw(result) {
  const html = result?._meta?.["spotter/chart"]?.html;
  if (html) main.innerHTML = html;
  fit();
  return Boolean(html);
}

function wordsOf(result) {
  const text = result.content?.find((block) => block.type === "text")?.text;
  try {
    const { note, summary, findings } = JSON.parse(text);
    return note ?? summary ?? findings.map((each) => `${each.item}: ${each.message} ${each.fix}`).join(" ");
  } catch {
    return text; // most errors are plain text
  }
}

// Some chats strip `_meta` from the notification, but not from the reply to the view's own call.
async function show(result) {
  if (draw(result)) return;
  const words = wordsOf(result);
  if (words) say(words);
  if (result.isError || !mayCall || !toolArguments) return;
  mayCall = false;
  draw(await request("tools/call", { name: "show_chart", arguments: toolArguments }));
}

const notifications = new Map([
  ["ui/notifications/tool-input", (params) => (toolArguments = params.arguments)],
  ["ui/notifications/tool-result", show],
  ["ui/notifications/tool-cancelled", () => say("This chart was cancelled.")],
  ["ui/notifications/host-context-changed", follow],
]);

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result } = data;
  if (!method) waiting.get(id)?.(result);
  else if (id === undefined) notifications.get(method)?.(params ?? {});
  else if (method === "ping" || method === "ui/resource-teardown") send({ id, result: {} });
  else send({ id, error: { code: -32601, message: "Method not found" } });
});

addEventListener("resize", fit);

request("ui/initialize", {
  protocolVersion: "2026-01-26",
  appInfo: { name: "Spotter", version: root.dataset.version },
  appCapabilities: {},
}).then((host) => {
  mayCall = Boolean(host?.hostCapabilities?.serverTools);
  follow(host?.hostContext);
  send({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(() => {
    send({ method: "ui/notifications/size-changed", params: { height: height() } });
  }).observe(root);
});
