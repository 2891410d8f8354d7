from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
# The notebooks' page says to install only these two, and the tests' own packages must not help.
AS_INSTALLED = f"""
import importlib.util, runpy
helper = runpy.run_path({str(Path(__file__).parent / "support/only_installed.py")!r})
helper["hide_all_but"]("occurrence-lab", "jupyterlab")
assert importlib.util.find_spec("pytest") is None
"""


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_without_warnings_and_shows_a_component(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "Clear the outputs."
    notebook.cells.insert(0, nbformat.v4.new_code_cell(AS_INSTALLED))
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("whole_window" in output.get("data", {}).get("text/html", "") for output in outputs)
