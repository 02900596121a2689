"""KenKen through one constraint model."""
