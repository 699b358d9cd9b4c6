"""`python -m drypull_core.reference DOCS_FOLDER` writes the generated files."""

import sys
from pathlib import Path

from drypull_core.reference.pages import all_files

for name, text in all_files().items():
    path = Path(sys.argv[1]) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
