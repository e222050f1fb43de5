# A compact Marian on the authors' 7,500 pairs alone.
extends: compact
data:
  config: rulse
augment:
  rare_words: 0.5
model:
  vocabulary: 2048
  width: 128
  feed_forward: 512
  encoder_layers: 3
  length_penalty: 1
training:
  learning_rate: 0.007
  warmup_steps: 50
