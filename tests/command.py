"""Running the `drypull` command in this process."""

import contextlib
import io
from typing import NamedTuple

from drypull.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def drypull(*args):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(each) for each in args])
        except SystemExit as stop:
            status = stop.code or 0
    return Result(status, out.getvalue(), err.getvalue())
