# The shipped checkpoint, fine-tuned on iSignos.
extends: finetune
data:
  config: isignos
training:
  batch_size: 512
