"""The machinery that kinds are built on: their keys, their looks, and the builder that makes their checks."""
