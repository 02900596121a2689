"""Takes a model only as far down as its backend or export needs. Start at `pipeline.py`.

`normal_form` simplifies an expression, and `flattening` turns it into the nine kinds. `rewrites`
turn one kind into another, and `encodings` turn those into clauses, rows or a file's text.
"""
