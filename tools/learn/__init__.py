"""Trains the network that gives the chance of winning."""
