"""Learns the correction to the AI's judgement from its games against itself."""
