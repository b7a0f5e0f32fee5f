"""The network behind the learned reader: MiniLM as fetched, with the shipped adapters and head."""
