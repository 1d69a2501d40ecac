"""One page of the wizard each."""
