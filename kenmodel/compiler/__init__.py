"""Takes a model only as far down as its backend or export needs. Start at `pipeline.py`."""
