"""The training of Blacktop's `strong` bot. See docs/blacktop-bots.md."""

import os

# The matrices are small: more threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
