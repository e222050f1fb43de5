"""Running a checkpoint on tokens, by CTranslate2 or by transformers."""
