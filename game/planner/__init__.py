"""What a model could do in one activation, and what would come of it, from the rules' own actions."""
