"""Files as a class hands them in."""

import io
import json
import zipfile

NOISE, GAPS = "change_the_detector/noise", "change_the_detector/gaps"


def hand_in(name, *responses, minute=0, after_reveal=False, keys=(NOISE,)):
    answers = [
        {
            "prompt": "What now?",
            "response": response,
            "correct": response == "Right",
            "time": f"2027-01-05T10:{minute:02}:{second:02}+00:00",
            "after_reveal": after_reveal,
        }
        for second, response in enumerate(responses)
    ]
    entry = {"format": 1, "done": True, "attempt": None, "answers": answers}
    document = {"occurrence_lab_progress": 1, "entries": dict.fromkeys(keys, entry), "name": name}
    return json.dumps(document).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
