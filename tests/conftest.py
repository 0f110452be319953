import gc
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

gc.set_threshold(50_000)  # With every library loaded, frequent collections slow all the tests.
