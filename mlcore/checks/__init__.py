"""The checks behind the verdict."""
