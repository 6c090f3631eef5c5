"""The panels that only a battle has."""
