"""Make the network that tells voices apart."""
