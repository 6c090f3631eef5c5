"""The Retinue rules: bands of a dozen fighters, and pools of Might and Skill dice."""
