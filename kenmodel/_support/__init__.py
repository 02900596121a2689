"""What every layer uses: time limits, files, text, late imports. Nothing here knows a puzzle."""
