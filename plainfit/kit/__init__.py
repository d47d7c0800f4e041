"""The one kit of controls, charts and text that every page is built from."""
