# The shipped checkpoint, fine-tuned on iSignos.
extends: finetune
data:
  config: isignos
model:
  dropout: 0.2
training:
  learning_rate: 0.001
  batch_size: 512
