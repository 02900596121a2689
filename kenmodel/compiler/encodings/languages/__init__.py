"""Other solvers' file formats: how to write an encoded model, and how to read the answer."""
