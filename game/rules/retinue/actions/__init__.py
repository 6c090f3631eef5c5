"""What a fighter can do. `game.rules.retinue.combat` lists them."""
