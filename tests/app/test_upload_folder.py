import os
import subprocess
import sys
import tempfile

from occurrence_app.components.upload_folder import clear_abandoned_uploads

UPLOADING = """
from occurrence_app.components.arrival import Arrival
arrival = Arrival("planets", "planets.csv", 1_000_000)
arrival.add(b"private")
print(flush=True)
input()
"""


def test_only_the_uploads_of_a_dead_server_are_cleared(tmp_path, monkeypatch):
    def stored():
        clear_abandoned_uploads()
        return [path for path in tmp_path.glob("*/*") if path.read_bytes() == b"private"]

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (saved := tmp_path / "occurrence-lab-uploads-notes.txt").touch()
    with subprocess.Popen(
        [sys.executable, "-c", UPLOADING],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as server:
        server.stdout.readline()
        assert len(stored()) == 1
        server.kill()
    assert stored() == []
    assert list(tmp_path.iterdir()) == [saved]
