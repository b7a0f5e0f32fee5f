"""Training the learned reader's heads from the files in grammars/examples."""
