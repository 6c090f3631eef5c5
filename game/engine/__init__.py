"""What every scenario is made of: orders, dice, the referee, events and what is shown."""
