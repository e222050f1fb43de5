# The shipped checkpoint, fine-tuned on the authors' train and extra pairs.
# The `rulse-best` recipes do better, after pre-training on more text.
extends: finetune
data:
  config: rulse
  splits: [train, extra]
augment:
  rare_words: 0.4
training:
  learning_rate: 0.002
  select: loss
