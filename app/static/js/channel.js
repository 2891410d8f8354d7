// One request is in flight at a time. While it is, a slider's newer value replaces its waiting
// one, so a drag leaves no backlog.
const PING_EVERY = 10_000;
const PATIENCE = 12_000;
const SLOWEST_UPLOAD = 100; // characters per millisecond

export class Channel {
  #waiting = [];
  #inFlight = null;
  #whenSettled = new Set();
  // Several views can show one page, and each hears every reply.
  #sent = Math.floor(Math.random() * 1e6) * 1e6;
  #early = new Map();
  #nextTurn = null;
  #showing = 0;
  #watchdog;

  constructor(model, { top, show, onSilence }) {
    Object.assign(this, { model, top, show, onSilence });
    model.on("msg:custom", (text) => this.#receive(JSON.parse(text)));
  }

  get isSettled() {
    return !this.#inFlight && !this.#waiting.length;
  }

  // `args` may be a function, which is called when the request leaves.
  send(action, args = {}, options = {}) {
    const send = (id) => {
      const text = JSON.stringify({ id, action, arguments: args instanceof Function ? args() : args });
      this.model.send_msg(text);
      return text.length;
    };
    this.queue({ action, send, ...options });
  }

  // A widget sends its own message, when its turn comes.
  queue(request) {
    if (request.merge && this.#waiting.at(-1)?.merge === request.merge) this.#waiting.pop();
    this.#waiting.push(request);
    this.onQueued?.(request);
    if (request.done) this.#whenSettled.add(request.done);
    if (request.action !== "ping") this.top.toggleAttribute("data-busy", true);
    this.#sendNext();
  }

  keepWatch() {
    const ping = () => this.isSettled && this.send("ping");
    setInterval(ping, PING_EVERY);
    addEventListener("online", ping);
    document.addEventListener("visibilitychange", () => document.hidden || ping());
  }

  #sendNext() {
    if (this.#inFlight || !this.#waiting.length) return;
    this.#inFlight = { ...this.#waiting.shift(), id: ++this.#sent };
    // A request with a `delay` keeps its place, so it cannot reach a page that was opened after it.
    if (this.#inFlight.delay) setTimeout(() => this.#transmit(), this.#inFlight.delay);
    else this.#transmit();
  }

  #transmit() {
    const length = this.#inFlight.send(this.#sent) ?? 0;
    // After a Wi-Fi drop or a sleep, a socket can look open and carry nothing.
    this.#watchdog = setTimeout(this.onSilence, PATIENCE + length / SLOWEST_UPLOAD);
  }

  // Panel may deliver a job's reply late. Each builds on the one before, so they are shown in turn.
  #receive(reply) {
    this.#early.set(reply.turn, reply);
    if (reply.id === this.#inFlight?.id) this.#nextTurn ??= reply.turn;
    while (this.#early.has(this.#nextTurn)) {
      const next = this.#early.get(this.#nextTurn);
      this.#early.delete(this.#nextTurn++);
      this.#take(next);
    }
  }

  async #take(reply) {
    const request = reply.id === this.#inFlight?.id ? this.#inFlight : null;
    if (request) {
      clearTimeout(this.#watchdog);
      this.#inFlight = null;
      this.#sendNext();
    }
    if (this.isSettled) {
      for (const done of this.#whenSettled) done();
      this.#whenSettled.clear();
    }
    this.#showing += 1;
    try {
      await this.show(reply, request);
    } finally {
      this.#showing -= 1;
    }
    if (this.isSettled && !this.#showing) this.top.removeAttribute("data-busy");
  }
}
