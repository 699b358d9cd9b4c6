"""What every other package uses: errors, limits, files, text and dotted keys."""
