"""`drypull import`: other programs' data as a TOML pack to edit."""
