// The course system, through SCORM 1.2. It says who the student is, and keeps their score and record.
const RETRY = 20_000; // milliseconds
const NOT_FOUND = "This page is not connected to a course system. Open it from your course.";

function findApi() {
  for (let frame of [window, window.top.opener]) {
    while (frame) {
      try {
        if (frame.API) return frame.API;
      } catch {
        // That frame belongs to another site.
      }
      frame = frame.parent === frame ? null : frame.parent;
    }
  }
}

export class Course {
  #api = findApi();
  #began = performance.now();
  #saved = "";
  #retry;

  constructor() {
    if (String(this.#api?.LMSInitialize("")) !== "true") this.#api = null;
    const read = (name) => String(this.#api?.LMSGetValue(`cmi.${name}`) ?? "");
    this.student = { student: read("core.student_id"), name: read("core.student_name"), record: read("suspend_data") };
    this.preview = ["browse", "review"].includes(read("core.lesson_mode")) || read("core.credit") === "no-credit";
    addEventListener("pagehide", () => this.#finish());
    // A page that comes back from the browser's history has already said goodbye.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  // `onOutcome` is given why the report was not saved, or "" if it was.
  save(report, onOutcome) {
    if (JSON.stringify(report) === this.#saved) return;
    clearTimeout(this.#retry);
    const obstacle = report.problem ?? (!this.#api ? NOT_FOUND : this.preview ? "The course system has opened this as a preview." : "");
    const problem = obstacle || (this.#write(report) ? "" : "The course system did not take it. Check your connection; this page keeps trying.");
    this.#saved = problem ? "" : JSON.stringify(report);
    if (problem && !obstacle) this.#retry = setTimeout(() => this.save(report, onOutcome), RETRY);
    onOutcome(problem);
  }

  #write({ record, score, status }) {
    const api = this.#api;
    const values = {
      suspend_data: record,
      "core.score.min": "0",
      "core.score.max": "100",
      "core.score.raw": score,
      "core.lesson_status": status,
      "core.exit": "suspend", // or the next visit would start afresh
    };
    try {
      const taken = Object.entries(values).every(([name, value]) => String(api.LMSSetValue(`cmi.${name}`, value)) === "true");
      // Some systems cut a long record short without saying so.
      return taken && api.LMSGetValue("cmi.suspend_data") === record && String(api.LMSCommit("")) === "true";
    } catch {
      return false;
    }
  }

  #finish() {
    const seconds = Math.round((performance.now() - this.#began) / 1000);
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, "0"));
    this.#api?.LMSSetValue("cmi.core.session_time", time.join(":"));
    this.#api?.LMSFinish("");
  }
}

// Keeps the course system up to date with each reply, and tells the student when that fails.
export function reportTo(course, page) {
  const warning = document.getElementById("unsaved");
  warning.querySelector("button").onclick = () => page.send("download_answers");
  page.onReply = ({ report }) =>
    report &&
    course.save(report, (problem) => {
      warning.hidden = !problem;
      warning.querySelector("span").textContent = problem;
    });
}
