"""The Ashfall rules: one number a model, and one move and one action in each activation."""
