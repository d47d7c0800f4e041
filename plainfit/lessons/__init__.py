"""One package a lesson. Each exports `LESSON`: its parts, controls and facts."""
