"""Playing stories: the turn loop, prompts, models, the store and playtests."""
