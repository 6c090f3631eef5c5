"""What a model can do. `game.rules.trench.combat` lists them."""
