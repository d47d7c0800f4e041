"""The checks that need a design matrix. Those beside this folder need only cases and predictions."""
