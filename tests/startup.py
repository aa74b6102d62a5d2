"""What each Python of a test run can do without. pytest loads this before any library."""

import gc
import os
import sys
from pathlib import Path

if sys.dont_write_bytecode:
    # Each of about a hundred processes would otherwise spend seconds compiling the libraries.
    sys.dont_write_bytecode = False
    sys.pycache_prefix = str(Path(__file__).parents[1] / ".bytecode_cache")
    os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=sys.pycache_prefix)

# Importing NumPy starts threads for BLAS, and importing aiohttp reads every root certificate.
os.environ.update(OPENBLAS_NUM_THREADS="1", SSL_CERT_FILE=os.devnull)

if os.access("/dev/shm", os.W_OK):
    # Every change to a database waits for the disk, unless `tmp_path` is in memory.
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

gc.set_threshold(50_000)


def pytest_collection_finish():
    """Libraries and tests live to the end, so there is no garbage to look for among them."""
    gc.freeze()
