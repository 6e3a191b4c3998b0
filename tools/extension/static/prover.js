// The prover's field. Nothing is loaded before the first question, and Python runs in a worker,
// which can be ended at any time. tools/extension/prover/ has the form and the worker.
/* global fitToPage */

const STARTING_STEPS = 3; // that the worker reports: Python, NumPy and SymPy
const FIELDS = ["formula", "domain", "where"];
const KEPT_ANSWER = history.state; // read at once: Sphinx's scripts will wipe it

/** The file that one of bundle.py's scripts holds. */
async function loadFile(address) {
  const script = Object.assign(document.createElement("script"), { src: address });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${address.split("?")[0]} did not load.`));
    document.head.append(script);
  }).finally(() => script.remove());
  const packed = await fetch(`data:application/gzip;base64,${script.packed}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** Python in a worker. `onStep` is told how many of the `steps` of starting it are done. */
class Python {
  #scripts;
  #onStep;
  #files = {}; // kept, so that a new start loads nothing again
  #starting = null;
  #worker = null;
  #rejectAwaited = null;

  constructor(scripts, onStep) {
    this.#scripts = Object.entries(scripts);
    this.#onStep = onStep;
    this.steps = this.#scripts.length + STARTING_STEPS + 1; // the last is to get ready
    this.isSearching = false;
  }

  start() {
    this.#starting ??= this.#start();
    return this.#starting;
  }

  async answer(question) {
    this.isSearching = true;
    const reply = await this.#send({ question });
    this.isSearching = false;
    return reply;
  }

  /** Whoever awaits a start or an answer gets an error. */
  end() {
    this.#worker?.terminate();
    this.#rejectAwaited?.(new Error("It was stopped."));
    this.#starting = null;
    this.isSearching = false;
  }

  async #start() {
    let done = 0;
    for (const [name, address] of this.#scripts) {
      this.#onStep(done++);
      this.#files[name] ??= await this.#untilEnded(loadFile(address));
    }
    const source = await this.#untilEnded(this.#files["worker.js"].text());
    // From disk, a worker may not come from a file.
    const address = `data:text/javascript,${encodeURIComponent(source)}`;
    this.#worker = new Worker(address, { type: "module" });
    this.#onStep(done);
    await this.#send({ files: this.#files }, () => this.#onStep(++done));
  }

  #send(message, onStep) {
    const reply = new Promise((resolve, reject) => {
      this.#worker.onerror = (event) => reject(new Error(event.message ?? "Python did not start."));
      this.#worker.onmessage = ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if (data.step) onStep();
        else resolve(data);
      };
    });
    this.#worker.postMessage(message);
    return this.#untilEnded(reply);
  }

  #untilEnded(promise) {
    return new Promise((resolve, reject) => {
      this.#rejectAwaited = reject;
      promise.then(resolve, reject);
    });
  }
}

class ProverField {
  #latest = null; // the question that waits for its answer

  constructor(root) {
    this.form = root.querySelector("form");
    this.working = root.querySelector(".kc-working");
    this.verdict = root.querySelector("#your-verdict");
    this.share = root.querySelector(".kc-share");
    this.anchor = root.closest("section").id;
    this.python = new Python(JSON.parse(root.dataset.scripts), (done) => {
      this.#showProgress("Starting Python in your browser…", done / this.python.steps);
    });

    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask();
    });
    root.querySelector(".kc-examples").addEventListener("click", (event) => {
      const example = event.target.closest("a");
      if (!example || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.fill(example.search);
      this.ask();
    });
    this.form.elements.domain.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.form.requestSubmit();
    });
    this.working.querySelector("button").addEventListener("click", () => this.stop());
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.stop();
    });
    this.share.querySelector("button").addEventListener("click", async ({ target }) => {
      await navigator.clipboard.writeText(this.share.querySelector("a").href);
      target.textContent = "Copied";
    });
  }

  /** Answer the question in the page's address, if it has one. Back finds its answer kept. */
  followAddress() {
    if (!new URLSearchParams(location.search).get("formula")) return;
    this.fill(location.search);
    if (!this.form.elements.domain.value) this.#say("refused", "This address has no known domain.");
    else if (KEPT_ANSWER?.html) this.#showVerdict(KEPT_ANSWER);
    else this.ask();
  }

  fill(search) {
    const given = new URLSearchParams(search);
    this.form.reset();
    for (const name of FIELDS) {
      if (given.get(name)) this.form.elements[name].value = given.get(name);
    }
  }

  async ask() {
    const question = Object.fromEntries(FIELDS.map((name) => [name, this.form.elements[name].value]));
    const address = `?${new URLSearchParams(question)}#${this.anchor}`;
    this.#latest = question;
    if (this.python.isSearching) this.python.end();
    history.replaceState(null, "", address);
    this.#say("", "");
    this.working.hidden = false;
    this.working.scrollIntoView({ block: "nearest" });
    try {
      await this.python.start();
      if (this.#latest !== question) return;
      this.#showProgress("Looking for a proof or a counterexample…");
      const reply = await this.python.answer(question);
      history.replaceState(null, "", address); // the reader may have followed a link meanwhile
      this.#finish();
      await this.#showVerdict(reply);
    } catch (error) {
      if (this.#latest !== question) return;
      this.python.end();
      this.#finish();
      this.#say("failed", `The prover gave no answer. ${error.message}`);
    }
  }

  stop() {
    if (!this.#latest) return;
    this.#finish();
    this.python.end();
    this.#say("stopped", "Stopped, with no answer.");
  }

  #finish() {
    this.#latest = null;
    if (this.working.contains(document.activeElement)) this.form.elements.formula.focus();
    this.working.hidden = true;
  }

  /** Without a share, the bar only shows that work goes on. */
  #showProgress(words, share) {
    const [bar, label] = this.working.children;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    if (label.textContent !== words) label.textContent = words;
  }

  #say(status, words) {
    MathJax.typesetClear([this.verdict]);
    this.verdict.dataset.status = status;
    this.verdict.textContent = words;
    this.share.hidden = true;
  }

  /** The package has escaped what was typed, and has written the TeX from its own reading. */
  async #showVerdict({ status, html }) {
    history.replaceState({ status, html }, "");
    this.#say(status, "");
    this.verdict.innerHTML = html;
    this.share.querySelector("a").href = location.href;
    this.share.querySelector("button").textContent = "Copy the link";
    this.share.querySelector("button").hidden = !navigator.clipboard; // plain http has none
    this.share.hidden = status === "refused";
    await MathJax.typesetPromise([...this.verdict.querySelectorAll(".math")]);
    fitToPage();
  }
}

document.addEventListener("DOMContentLoaded", () => {
  new ProverField(document.querySelector(".kc-prover")).followAddress();
});
