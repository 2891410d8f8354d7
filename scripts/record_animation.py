"""Record the README's animation from the running app: `python scripts/record_animation.py`.

It needs what the browser tests need. The page's clock is advanced by hand, so every frame is the
same however slow the machine is.
"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from browser.driver import LAPTOP, Student, launch_chromium, running_server  # noqa: E402

FRAME_MS = 90
SIZE = (1024, 576)
LARGEST_BYTES = 1_500_000

# Animations run on this clock alone. Everything else in the page keeps the real one.
CLOCK = """{
    const real = requestAnimationFrame, waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) =>
        new Error().stack.includes("scenes.js") ? -waiting.push(callback) : real(callback);
    window.advance = (by) => { now += by; for (const each of waiting.splice(0)) each(now); };
}"""


class Film:
    def __init__(self, student: Student) -> None:
        self.student = student
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def take(self, milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(self.student.page.screenshot())).convert("RGB")
        self.frames.append(picture.resize(SIZE, Image.Resampling.LANCZOS))
        self.durations.append(milliseconds)

    def play(self, frames: int, *, speed: float = 1, hold: int = 0) -> None:
        for _ in range(frames):
            self.student.page.evaluate("by => advance(by)", speed * FRAME_MS)
            self.take(FRAME_MS)
        self.durations[-1] += hold


def record(film: Film) -> None:
    student = film.student
    student.open("?page=tour&scene=1")
    film.play(16)
    student.click("Tilt it for me")
    film.play(12, speed=2)  # long enough for the dip to fade out
    student.go("?page=tour&scene=4&step=3")
    student.page.evaluate("() => { advance(0); advance(1200); }")
    film.play(12, speed=3.6, hold=1500)
    student.go("?page=tour&scene=6")
    film.play(1, hold=900)
    student.click("Add the missed planets")
    film.play(7, speed=7, hold=1500)
    student.go("?page=lab")
    film.take(900)
    for _ in range(5):
        student.nudge("Detector noise", "ArrowLeft", times=4)
        film.take(260)
    film.durations[-1] += 1500


def main() -> None:
    with running_server() as server, sync_playwright() as playwright:
        size = {"width": LAPTOP[0], "height": LAPTOP[1]}
        page = launch_chromium(playwright).new_page(viewport=size)
        page.add_init_script(CLOCK)
        film = Film(Student(page, server.url))
        record(film)
    first, *rest = film.frames
    file = io.BytesIO()
    first.save(
        file, "WEBP", save_all=True, append_images=rest, duration=film.durations, quality=72, loop=0
    )
    if file.tell() > LARGEST_BYTES:
        sys.exit(f"The animation takes {file.tell():,} bytes, and {LARGEST_BYTES:,} are allowed.")
    (ROOT / "docs" / "app.webp").write_bytes(file.getvalue())


if __name__ == "__main__":
    main()
