"""The screens round a battle. They open each other through `app.router`."""
