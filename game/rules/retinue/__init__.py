"""The Retinue rules: bands of a dozen fighters, pools of Might and Skill dice, and four scenarios."""
