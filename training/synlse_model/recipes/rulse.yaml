# The shipped checkpoint, fine-tuned on the authors' train and extra pairs.
# For more, gloss any text with their rule file and add it: --set 'data.extra_files=[pairs.tsv]'
extends: finetune
data:
  config: rulse
  splits: [train, extra]
augment:
  rare_words: 0.4
training:
  learning_rate: 0.002
  select: loss
