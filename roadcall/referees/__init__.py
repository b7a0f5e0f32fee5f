"""Names that programs written for an earlier release rely on. Roadcall's own code uses none of them."""
