"""The Trench rules: risky rolls, Blood and Blessing markers, morale. Their scenario is in `bloody_fog`."""
