"""The Trench rules: risky rolls, Blood and Blessing markers, and morale."""
