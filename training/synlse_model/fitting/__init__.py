"""Training: from a recipe to a checkpoint. `train.train` is the way in."""
