import os
import re

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

import ratings
import sim
from tests.paths import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the notebooks, so that numba is loaded once."""
    manager = KernelManager(ip="127.0.0.1")
    folder = tmp_path_factory.mktemp("notebooks")
    manager.start_kernel(cwd=str(folder), env=os.environ | {"PYTHONPATH": str(ROOT)})
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_runs_on_the_public_api_and_draws_its_plots(file, kernel):
    notebook = nbformat.read(file, as_version=4)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    for package in (sim, ratings):
        assert set(re.findall(rf"\b{package.__name__}\.(\w+)", code)) <= set(package.__all__)
    (size,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    size.source = "SIMS = 20"
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))

    client = NotebookClient(notebook, km=kernel, timeout=600)
    client.kc = kernel.client()
    client.kc.start_channels()
    try:
        client.kc.wait_for_ready(timeout=120)
        client.execute()
    finally:
        client.kc.stop_channels()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("image/png" in data for data in shown) == code.count("sim.plot_") > 0
