"""`plainfit fit`: its options, and its report in plain sentences."""
