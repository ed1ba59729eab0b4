"use strict";
// Plays what Tempera has recorded. It computes nothing. Html is text that Tempera has escaped.

/**
 * @typedef {string} Html
 * @typedef {{label: string, pictures: number[]}} Frame
 * @typedef {{label: string, settings: string, seconds: number, frames: Frame[], isDone?: boolean,
 *   explanation?: Html, questions: Html[], solutions: Html[]}} Take A run with some settings.
 * @typedef {{isPrediction: boolean, text?: Html, right?: number,
 *   choices: {value: string, words: string}[]}} Question
 * @typedef {{title: string, heading: string, part: string, text: Html, isFree: boolean,
 *   panels: {title: string, help: string}[], questions?: Question[], takes: Take[]}} Step
 * @typedef {{title: string, lesson?: string, summary: Html, afresh: boolean, pictures: string[],
 *   glossary: Record<string, {name: string, meaning: Html}>,
 *   editions: {seed: number, steps: Step[]}[]}} Content A run has no `lesson`.
 * @typedef {{answers: string[], take: number, hasRun: boolean}} StepWork
 * @typedef {{student: string, lot: number, steps: Record<string, StepWork>}} Work
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Content} */
const content = JSON.parse(String(part("content").textContent));
const storeKey = `tempera ${content.lesson}`;
const isKept = content.lesson !== undefined && !content.afresh;

/** @returns {Work} */
function keptWork() {
  const fresh = { student: "", lot: Math.random(), steps: {} };
  try {
    return isKept ? { ...fresh, ...JSON.parse(localStorage.getItem(storeKey) || "{}") } : fresh;
  } catch (refusal) {
    return fresh;
  }
}

const work = keptWork();
const { seed, steps } = content.editions[Math.floor(work.lot * content.editions.length)];
let place = 0; // One past the last step is the hand-in.
let frame = 0;
let timer = 0;

function keep() {
  try {
    if (isKept) localStorage.setItem(storeKey, JSON.stringify(work));
  } catch (refusal) {
    window.onbeforeunload = () => true; // The answers would go with the page.
  }
}

/** @param {Step} step */
function workOn(step) {
  const key = `step ${step.title}`;
  return (work.steps[key] = work.steps[key] || { answers: [], take: 0, hasRun: false });
}

/** @param {Step} step */
const takeOf = (step) => step.takes[workOn(step).take] || step.takes[0];
/** @param {Step} step */
const hasArrived = (step) => step.isFree || workOn(step).hasRun;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @param {number} index */
function showFrame(index) {
  const { frames } = takeOf(steps[place]);
  frame = index;
  part("scrub").max = String(frames.length - 1);
  part("scrub").value = String(frame);
  part("moment").textContent = frames[frame].label;
  part("panels").querySelectorAll("img").forEach((image, panel) => {
    image.src = content.pictures[frames[frame].pictures[panel]];
  });
  if (frame < frames.length - 1 || frames.length === 1) return;
  pause();
  if (!workOn(steps[place]).hasRun) arrive();
}

function arrive() {
  workOn(steps[place]).hasRun = true;
  keep();
  if (!steps[place].isFree) showWords();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  showButtons();
}

function play() {
  const { frames, seconds } = takeOf(steps[place]);
  pause();
  if (frames.length === 1) return arrive();
  if (frame === frames.length - 1) showFrame(0);
  timer = setInterval(() => showFrame(frame + 1), Math.min(1000, (1000 * seconds) / frames.length));
  part("stage").scrollIntoView({ block: "nearest", behavior: "smooth" });
  return showButtons();
}

function showButtons() {
  const isLast = place === steps.length - 1;
  part("play").textContent = timer ? "Pause" : "Play";
  part("back").hidden = place === 0;
  part("forward").hidden = place === steps.length;
  if (place === steps.length) return;
  part("forward").textContent = hasArrived(steps[place])
    ? (isLast ? "Finish" : "Next") : (timer ? "Skip ahead" : "Run");
}

/**
 * @param {Element} parent
 * @param {Step} step
 * @param {Question} question
 * @param {number} index
 */
function addQuestion(parent, step, question, index) {
  const { answers } = workOn(step);
  const take = takeOf(step);
  const isClosed = question.isPrediction && hasArrived(step);
  const isSolved = question.isPrediction ? isClosed : Boolean(answers[index]);
  add(parent, "h3", { textContent: question.isPrediction ? "Predict" : "Question" });
  add(parent, "div", { innerHTML: question.text || take.questions[index] });
  question.choices.forEach(({ value, words }, choice) => {
    const button = add(parent, "button", { className: "choice", textContent: words, disabled: isClosed });
    const isChosen = answers[index] === value;
    button.setAttribute("aria-pressed", String(isChosen));
    if (isSolved && question.right !== undefined && (isChosen || choice === question.right))
      button.classList.add(choice === question.right ? "right" : "wrong");
    button.onclick = () => {
      answers[index] = value;
      keep();
      showWords();
    };
  });
  if (question.choices.length === 0) {
    const box = add(parent, "textarea", {
      rows: 4, maxLength: 10000, placeholder: "Your answer", value: answers[index] || "", readOnly: isClosed,
    });
    box.setAttribute("aria-label", "Your answer");
    box.oninput = () => {
      answers[index] = box.value;
      keep();
    };
  }
  if (!take.solutions[index] || (question.isPrediction && !isClosed)) return;
  const solution = add(parent, "details", { open: question.choices.length > 0 && isSolved });
  add(solution, "summary", { className: "link", textContent: "A solution" });
  add(solution, "div", { innerHTML: take.solutions[index] });
}

/**
 * @param {Element} parent
 * @param {Step} step
 */
function addTakes(parent, step) {
  add(parent, "h3", { textContent: "Try" });
  step.takes.forEach((take, index) => {
    const button = add(parent, "button", { className: "take", textContent: take.label });
    button.setAttribute("aria-pressed", String(take === takeOf(step)));
    button.onclick = () => {
      Object.assign(workOn(step), { take: index, hasRun: false });
      keep();
      showWords();
      showFrame(0);
      play();
    };
  });
}

function showWords() {
  const step = steps[place];
  const take = takeOf(step);
  const [before, after] = [part("before"), part("after")];
  showButtons();
  if (!step.questions) return;
  before.textContent = after.textContent = "";
  if (place === 0) add(before, "div", { className: "muted", innerHTML: content.summary });
  if (step.part) add(before, "h3", { textContent: step.part });
  add(before, "h2", { textContent: step.heading });
  add(before, "div", { innerHTML: step.text });
  if (step.takes.length > 1) addTakes(before, step);
  if (hasArrived(step) && take.isDone !== undefined) {
    add(after, "p", {
      className: take.isDone ? "right" : "wrong",
      textContent: take.isDone ? "The task is done." : "Not yet. Try other settings.",
    });
  }
  if (hasArrived(step) && take.explanation) {
    if (!step.isFree) add(after, "h3", { textContent: "What happened" });
    add(after, "div", { innerHTML: take.explanation });
  }
  step.questions.forEach((question, index) => {
    if (question.isPrediction || hasArrived(step))
      addQuestion(question.isPrediction ? before : after, step, question, index);
  });
  // A caption could give the outcome away.
  const isPredicting = !hasArrived(step) && step.questions.some((each) => each.isPrediction);
  part("panels").querySelectorAll("span").forEach((help) => {
    help.style.visibility = isPredicting ? "hidden" : "";
  });
}

/** @param {Step} step */
const answersTo = (step) => (step.questions || []).map((_, index) => workOn(step).answers[index] || "");
/** @param {Step} step */
const isDone = (step) => hasArrived(step) && takeOf(step).isDone === true;

function showGaps() {
  /** @param {(step: Step) => boolean} lacks */
  const numbers = (lacks) => steps.flatMap((step, index) => (lacks(step) ? [index + 1] : [])).join(", ");
  const blank = numbers((step) => answersTo(step).some((answer) => !answer.trim()));
  const undone = numbers((step) => takeOf(step).isDone !== undefined && !isDone(step));
  part("gaps").className = blank || undone ? "wrong" : "right";
  part("gaps").textContent = [
    blank && `An answer is blank in step ${blank}.`, undone && `The task is not done in step ${undone}.`,
  ].join(" ").trim() || "Everything is answered.";
}

/**
 * A TOML string, which cannot hold DEL or half a surrogate pair as JSON writes them.
 * @param {string} text
 */
const quoted = (text) => JSON.stringify(text.replace(/[\x7f\ud800-\udfff]/gu, "\ufffd"));

function saveHandIn() {
  const student = work.student.trim();
  part("saved").textContent = "A hand-in needs your name.";
  if (!student) return;
  const text = [
    `format = 1\nhand_in = true\nlesson = ${quoted(content.lesson || "")}`,
    `student = ${quoted(student)}\nseed = ${seed}`,
    ...steps.map((step) => `\n[[step]]\ntitle = ${quoted(step.title)}
answers = [${answersTo(step).map(quoted).join(", ")}]
settings = ${quoted(hasArrived(step) ? takeOf(step).settings : "")}\ndone = ${isDone(step)}`),
    "\n[end]\n",
  ].join("\n");
  const stem = `${student} ${content.title}`.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 80);
  const link = add(part("saved"), "a", {
    href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })),
    download: `${stem.replace(/ /g, "-")}.handin`,
  });
  link.click();
  part("saved").textContent = `Look for ${link.download} among your downloads, and send it to your teacher.`;
}

/** @param {number} index */
function goTo(index) {
  place = index;
  pause();
  window.scrollTo(0, 0);
  part("step").hidden = place === steps.length;
  part("hand-in").hidden = place < steps.length;
  [...part("marks").children].forEach((mark, step) => mark.classList.toggle("reached", step <= place));
  if (place === steps.length) return showGaps();
  const step = steps[place];
  part("panels").textContent = "";
  part("panels").classList.toggle("single", step.panels.length === 1);
  for (const { title, help } of step.panels) {
    const figure = add(part("panels"), "figure");
    const caption = add(figure, "figcaption");
    add(caption, "b", { textContent: title });
    add(caption, "span", { className: "muted", textContent: help });
    add(figure, "img", { alt: title, decoding: "sync" });
  }
  showWords();
  return showFrame(workOn(step).hasRun ? takeOf(step).frames.length - 1 : 0);
}

function forward() {
  if (place === steps.length) return;
  if (hasArrived(steps[place])) goTo(place + 1);
  else if (timer) showFrame(takeOf(steps[place]).frames.length - 1);
  else play();
}

/** @param {string[]} keys */
function explain(keys) {
  part("meanings").textContent = "";
  for (const key of keys) {
    add(part("meanings"), "h2", { textContent: content.glossary[key].name });
    add(part("meanings"), "div", { innerHTML: content.glossary[key].meaning });
  }
  /** @type {HTMLDialogElement} */ (document.querySelector("dialog")).showModal();
  part("terms").scrollTop = 0;
}

part("play").onclick = () => (timer ? pause() : play());
part("scrub").oninput = () => {
  pause();
  showFrame(Number(part("scrub").value));
};
part("forward").onclick = forward;
part("back").onclick = () => goTo(place - 1);
part("save").onclick = saveHandIn;
part("glossary").onclick = () => explain(Object.keys(content.glossary).sort((a, b) => Number(a) - Number(b)));
part("student").value = work.student;
part("student").oninput = () => {
  work.student = part("student").value;
  keep();
};
document.onclick = ({ target }) => {
  const term = target instanceof Element && target.closest("[data-term]");
  if (term) explain([String(term.getAttribute("data-term"))]);
};

if (content.lesson === undefined) {
  part("step").className = "run";
  for (const each of document.querySelectorAll("footer, #glossary")) each.setAttribute("hidden", "");
} else {
  steps.forEach((step, index) => {
    add(part("marks"), "button", { title: `${index + 1}. ${step.heading}`, onclick: () => goTo(index) });
  });
  document.onkeydown = (event) => {
    if (event.target instanceof HTMLTextAreaElement || !["PageDown", "PageUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "PageDown") forward();
    else goTo(Math.max(0, place - 1));
  };
}
keep();
goTo(0);
