"""Links to the Lab's questions, some of which the default settings do not raise."""

RAISED_BY = {
    "close-the-gaps": "preset=repeated-gaps",
    "assume-the-wrong-shape": "preset=true-radius-valley",
    "upper-limit": "rate=0",
    "which-bank": "preset=valley-starlight",
    "tilt-the-valley": "valley_strength=0.6&noise_ppm=600",
    "another-real-universe": "preset=plato",
}


def asking(key):
    return f"?question={key}&{RAISED_BY.get(key, '')}"
