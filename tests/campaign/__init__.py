"""The differential campaign: `native` against every other backend and encoding."""
