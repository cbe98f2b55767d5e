// @ts-check
// The keys of the marking page, its requests, and the box that types into a student's program.

/** @typedef {{ change: number, link: string }} Saved */
/** @typedef {{ trial: number, screen: string, ending: string | null }} Shown */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

const form = document.getElementById("mark");
/** Set from a request until the next page, so that a key pressed twice marks once. */
let isBusy = false;
let reused = 0;

/**
 * What this tab keeps across pages. Each server has its own.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
function recall(name, otherwise) {
  return JSON.parse(sessionStorage.getItem(location.pathname + name) ?? "null") ?? otherwise;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function remember(name, value) {
  sessionStorage.setItem(location.pathname + name, JSON.stringify(value));
}

/**
 * @template T
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<T>}
 */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Start grader review again, and open its new address.");
  });
  if (!response.ok) {
    throw new Error((await response.text()).replaceAll("`", ""));
  }
  return response.json();
}

/** @param {() => Promise<string>} request Gives the page to show next. */
async function change(request) {
  if (isBusy) {
    return;
  }
  isBusy = true;
  try {
    location.assign(await request());
  } catch (error) {
    element("error").textContent = /** @type {Error} */ (error).message;
    isBusy = false;
  }
}

/**
 * @param {string} points
 * @param {string} comment
 * @param {boolean} forAll
 */
function save(points, comment, forAll = field("for-all")?.checked ?? false) {
  const { student, group, item, version, link = "" } = form?.dataset ?? {};
  change(async () => {
    /** @type {{ change: number, next: string, said: string, is_outdated?: true }} */
    const reply = await post("mark", { student, group, item, version, points, comment, for_all: forAll });
    if (reply.is_outdated) {
      remember("unsaved", { points, comment });
      return link;
    }
    remember("saved", [...recall("saved", /** @type {Saved[]} */ ([])), { change: reply.change, link }]);
    remember("said", reply.said);
    return reply.next;
  });
}

function undo() {
  change(async () => {
    const saved = recall("saved", /** @type {Saved[]} */ ([]));
    const last = saved.pop();
    if (!last) {
      throw new Error("There is nothing to undo in this tab.");
    }
    remember("saved", saved);
    await post("undo", last.change);
    remember("said", "Undone.");
    return last.link;
  });
}

function showTotal() {
  const total = /** @type {HTMLOutputElement | null} */ (document.getElementById("total"));
  const typed = field("points").value.trim().replace(",", ".");
  const points = typed.endsWith("%") ? (Number(typed.slice(0, -1)) * Number(form?.dataset.max)) / 100 : Number(typed);
  if (total) {
    const sum = Math.max(0, Number(total.dataset.rest) + Number(total.dataset.factor) * points);
    const isNew = typed !== "" && typed !== field("points").defaultValue && !Number.isNaN(sum);
    total.value = isNew ? ` → ${Math.round(sum * 100) / 100}` : "";
  }
}

/** Goes round the comments given on this item, each with its points. */
function reuse() {
  const options = element("comments").querySelectorAll("option");
  const option = options[reused++ % options.length];
  element("error").textContent = option ? "" : "No comment has been given on this item yet.";
  if (option) {
    field("comment").value = option.value;
    field("points").value = option.dataset.points ?? "";
    field("points").select();
    showTotal();
  }
}

/** The lines for the running program, each sent when the one before is answered. */
let trial = Promise.resolve(0);

/** @param {() => Promise<Shown>} request */
async function showProgram(request) {
  try {
    const shown = await request();
    const terminal = element("terminal");
    terminal.hidden = false;
    // The server has escaped the program's text.
    terminal.innerHTML = shown.screen;
    terminal.scrollTop = terminal.scrollHeight;
    element("ending").textContent = shown.ending ?? "";
    element("line").scrollIntoView({ block: "nearest" });
    return shown.trial;
  } catch (error) {
    element("ending").textContent = /** @type {Error} */ (error).message;
    return 0;
  }
}

function startProgram() {
  element("ending").textContent = "Building…";
  element("line").hidden = false;
  element("line").focus();
  trial = showProgram(() => post("start", { student: form?.dataset.student, case: field("case")?.value ?? "" }));
}

/** @param {string | null} line */
function typeLine(line) {
  field("line").value = "";
  trial = trial.then((number) => number && showProgram(() => post("type", { trial: number, line })));
}

/** @type {Record<string, () => void>} */
const buttons = {
  f: () => save("full", field("comment").value),
  n: () => save("0", field("comment").value),
  x: () => save("", "", false),
  r: reuse,
  t: startProgram,
  u: undo,
};

/** @param {KeyboardEvent} event */
function press(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.id === "line" && event.ctrlKey && event.key === "d") {
    event.preventDefault();
    typeLine(null);
  }
  if (event.key === "Escape") {
    target.blur();
  }
  // Points hold no letters, so the keys work in that field too.
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#comment, #line, #find, select")) {
    return;
  }
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  const text = document.getElementById({ c: "comment", "/": "find" }[event.key] ?? "");
  if (control instanceof HTMLElement || text) {
    event.preventDefault();
    text?.focus();
    // A key that is held down must not mark the whole queue.
    if (control instanceof HTMLElement && !event.repeat) {
      control.click();
    }
  } else if (form && target.id !== "points" && /^[\d.,+-]$/.test(event.key)) {
    field("points").focus();
    field("points").select();
  } else if (form instanceof HTMLFormElement && event.key === "Enter" && !target.matches("a, button, input, summary")) {
    form.requestSubmit();
  }
}

document.addEventListener("keydown", press);
for (const button of document.querySelectorAll("button[data-key]")) {
  button.addEventListener("click", buttons[button.getAttribute("data-key") ?? ""]);
}
form?.addEventListener("input", showTotal);
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (field("points").value.trim() || field("comment").value.trim()) {
    save(field("points").value, field("comment").value);
  } else {
    element("error").textContent = "Type the points first.";
  }
});
document.getElementById("trial")?.addEventListener("submit", (event) => {
  event.preventDefault();
  typeLine(field("line").value);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

element("said").textContent = recall("said", "");
remember("said", "");
const unsaved = recall("unsaved", /** @type {{ points: string, comment: string } | null} */ (null));
remember("unsaved", null);
if (form) {
  // A reload then stays on this decision.
  history.replaceState(null, "", form.dataset.link);
  if (unsaved) {
    [field("points").value, field("comment").value] = [unsaved.points, unsaved.comment];
    element("error").textContent = "Not saved: the mark or the submission changed while this page was open. Save again to replace it.";
  }
}
const place = document.querySelector(".focus");
if (place instanceof HTMLElement) {
  element("source").scrollTop = place.offsetTop - element("source").clientHeight / 4;
}
