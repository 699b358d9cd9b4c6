"""`python -m drypull`"""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the current folder first, where a user's `socket.py` would hide the real one.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():  # noqa: PTH109
        del sys.path[0]

    from drypull.cli import main

    main()
