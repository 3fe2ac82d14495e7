// Conveniences only: every page works without this file.
"use strict";

const POLL_MS = 1500;
const all = (selector) => [...document.querySelectorAll(selector)];
const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

function guessZoneAndUnits(form) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone && zone !== "Etc/Unknown") form.elements.timezone.value ||= zone;
  // Many phones outside America speak American English.
  const imperial = navigator.language === "en-US" && /^(America|US)\/|Honolulu/.test(zone);
  form.elements.units.value ||= imperial ? "imperial" : "metric";
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(source); // plain http has no clipboard
    button.textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected text";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
}

function offerToPasswordManager(form) {
  if (!window.PasswordCredential) return;
  const { username, account_key } = form.elements;
  navigator.credentials.store(new PasswordCredential({ id: username.value, password: account_key.value })).catch(() => {});
}

// Keeps a part of the page current, and moves on once the server no longer shows that part.
async function poll(part) {
  while ("poll" in part.dataset) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    const response = document.hidden ? null : await fetch(part.dataset.poll || location.pathname).catch(() => null);
    if (!response || response.status >= 500) continue;
    const fresh = (await parsed(response)).getElementById(part.id);
    if (!fresh) return location.replace(response.url);
    if (fresh.textContent !== part.textContent) part.replaceChildren(...fresh.childNodes);
    if (!("poll" in fresh.dataset)) delete part.dataset.poll;
  }
}

// A server cannot fill a file field in again, so the upload is sent from here and the field is carried over.
async function upload(form) {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (response?.redirected) return location.assign(response.url);
  const answer = response && (await parsed(response));
  if (!answer?.querySelector("main")) return form.submit();
  answer.getElementById("file")?.replaceWith(form.elements.file);
  document.title = answer.title;
  document.querySelector("main").replaceWith(answer.querySelector("main"));
  const news = document.querySelector("[role=alert]") ?? document.querySelector("h1");
  news.tabIndex = -1;
  news.focus();
}

function checkSize(input) {
  const most = Number(input.dataset.maxBytes);
  const tooLarge = [...input.files].reduce((sum, file) => sum + file.size, 0) > most;
  input.setCustomValidity(tooLarge ? `This is more than ${most / 2 ** 20} MiB. Upload it in parts.` : "");
  if (tooLarge) input.reportValidity();
}

document.addEventListener("click", ({ target }) => target.dataset?.copy && copy(target));
document.addEventListener("change", ({ target }) => target.dataset.maxBytes && checkSize(target));

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  // A second tap would spend an invitation or a code again, and hide the first answer.
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  if (button?.dataset.busy) [button.dataset.label, button.textContent] = [button.textContent, button.dataset.busy];
  if (form.querySelector("[data-offer]")) offerToPasswordManager(form);
  if (form.enctype === "multipart/form-data") {
    event.preventDefault();
    upload(form);
  }
});

// The back button can bring a page back as it was left.
addEventListener("pageshow", () => {
  for (const form of all("form[aria-busy]")) form.ariaBusy = null;
  for (const button of all("[data-busy][data-label]")) button.textContent = button.dataset.label;
});

for (const button of all("[data-copy]")) button.hidden = false;
for (const list of all("#zones")) list.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
all("#pairing").forEach(guessZoneAndUnits);
all("[data-poll]").forEach(poll);
