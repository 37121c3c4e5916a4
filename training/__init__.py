"""The training of Blacktop's `strong` bot. See docs/developers/blacktop-bots.md."""

import os

# One thread for JAX: the matrices are small, and a sum shared among threads would depend on their number.
os.environ["PJRT_NPROC"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
